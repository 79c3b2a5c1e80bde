#include "app/compare/compare-results.h"

#include <glib/gi18n.h>

#include "app/widgets/labels.h"
#include "app/widgets/rows.h"
#include "app/widgets/wrap-box.h"

static const struct
{
  RowMark mark;
  const char *label;
} verdicts[] = {
  [COMPARE_REFERENCE] = { MARK_NEUTRAL, N_ ("The others are compared with this one.") },
  [COMPARE_AGREES] = { MARK_PASSED, N_ ("Agrees with the reference.") },
  [COMPARE_DIFFERS] = { MARK_FAILED, N_ ("Differs from the reference.") },
  [COMPARE_INCOMPARABLE] = { MARK_FAILED, N_ ("Cannot be compared with the reference.") },
  [COMPARE_FAILED] = { MARK_FAILED, N_ ("Did not run.") },
};

static void
add_link (GtkWidget *links, const char *label, guint row, guint buffer, gsize index)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_widget_set_tooltip_text (button, _ ("Show This Element in the Viewer"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), COMPARE_SHOW_TYPE, row, buffer, (guint64) index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), COMPARE_SHOW_ACTION);
  gtk_label_set_justify (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), GTK_JUSTIFY_CENTER);
  gtk_widget_add_css_class (button, "caption");
  gtk_widget_set_parent (button, links);
}

static GtkWidget *
make_links (const Comparison *found, guint row, guint buffer)
{
  GtkWidget *links = g_object_new (STUDIO_TYPE_WRAP_BOX, "homogeneous", TRUE, NULL);
  g_autofree char *first = g_strdup_printf (_ ("First difference\nat %zu"), found->first);
  g_autofree char *absolute =
      g_strdup_printf (_ ("Largest absolute\n%.3g at %zu"), found->absolute.amount, found->absolute.index);
  g_autofree char *relative =
      g_strdup_printf (_ ("Largest relative\n%.3g%% at %zu"), found->relative.amount * 100, found->relative.index);
  g_autofree char *ulp = g_strdup_printf (_ ("Largest in ULP\n%.7g at %zu"), found->ulp.amount, found->ulp.index);

  if (found->n_different > 0)
    add_link (links, first, row, buffer, found->first);
  add_link (links, absolute, row, buffer, found->absolute.index);
  add_link (links, relative, row, buffer, found->relative.index);
  add_link (links, ulp, row, buffer, found->ulp.index);
  return links;
}

static GtkWidget *
make_buffer_row (const CompareBuffer *compared, guint row, guint buffer)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "margin-top", 8,
                                 "margin-bottom", 8, "margin-start", 12, "margin-end", 12, NULL);
  g_autofree char *sentence = compare_buffer_describe (compared);

  gtk_box_append (GTK_BOX (box), label_new_wrapped (compared->buffer->name, "heading"));
  gtk_box_append (GTK_BOX (box), label_new_wrapped (sentence, "caption"));
  if (compared->obstacle == NULL && (compared->comparison.n_different > 0 || compared->comparison.ulp.amount > 0))
    gtk_box_append (GTK_BOX (box), make_links (&compared->comparison, row, buffer));
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, "focusable", FALSE, NULL);
}

static char *
describe_row (const CompareRow *row)
{
  GString *text = g_string_new (_ (verdicts[row->verdict].label));
  const Build *build = row->result->build;

  if (row->result->error)
    g_string_append_printf (text, "\n%s", row->result->error->message);
  for (guint i = 0; build && !build->ok && i < build->diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = build->diagnostics->pdata[i];
      if (diagnostic->severity != SEVERITY_ERROR)
        continue;

      g_autofree char *line = diagnostic_to_string (diagnostic);
      g_string_append_printf (text, "\n%s", line);
      break;
    }
  for (guint i = 0; i < row->notes->len; i++)
    g_string_append_printf (text, "\n%s", (char *) row->notes->pdata[i]);
  return g_string_free (text, FALSE);
}

static GtkWidget *
make_card (const CompareRow *row, guint place)
{
  GtkListBox *card = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  g_autofree char *description = describe_row (row);
  AdwActionRow *head = rows_new_marked (verdicts[row->verdict].mark, row->label, description);

  gtk_widget_add_css_class (GTK_WIDGET (card), "boxed-list");
  if (row->verdict != COMPARE_FAILED)
    rows_add_time (head, row->ms);
  gtk_list_box_append (card, GTK_WIDGET (head));
  for (guint i = 0; i < row->buffers->len; i++)
    gtk_list_box_append (card, make_buffer_row (&g_array_index (row->buffers, CompareBuffer, i), place, i));
  return GTK_WIDGET (card);
}

GtkWidget *
compare_results_new (const Compare *compare)
{
  GtkWidget *cards = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);

  for (guint i = 0; i < compare->rows->len; i++)
    gtk_box_append (GTK_BOX (cards), make_card (&g_array_index (compare->rows, CompareRow, i), i));
  return cards;
}
