#include "app/editor/live/hover-card.h"

#include <glib/gi18n.h>

#include "app/editor/marks.h"
#include "engine/explain/hints.h"

#define CARD_WIDTH_CHARS 72

/* One step of undo. */
static void
apply_fix (StudioDocument *document, GArray *edits)
{
  /* The first edit makes the linter drop its problems. */
  g_autoptr (GArray) held = g_array_ref (edits);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);

  gtk_text_buffer_begin_user_action (buffer);
  for (guint i = 0; i < held->len; i++)
    {
      const TextEdit *edit = &g_array_index (held, TextEdit, i);
      GtkTextIter start, end;
      marks_get_span (document, &edit->span, &start, &end);
      gtk_text_buffer_delete (buffer, &start, &end);
      gtk_text_buffer_insert (buffer, &start, edit->text, -1);
    }
  gtk_text_buffer_end_user_action (buffer);
}

static char *
describe_fix (StudioDocument *document, const GArray *edits)
{
  g_autoptr (GString) added = g_string_new (NULL);
  g_autoptr (GString) removed = g_string_new (NULL);

  for (guint i = edits->len; i-- > 0;)
    {
      const TextEdit *edit = &g_array_index (edits, TextEdit, i);
      GtkTextIter start, end;
      marks_get_span (document, &edit->span, &start, &end);
      g_autofree char *old = gtk_text_iter_get_slice (&start, &end);
      g_string_append_printf (added, "%s%s", added->len && *edit->text ? "…" : "", edit->text);
      g_string_append_printf (removed, "%s%s", removed->len && *old ? "…" : "", old);
    }

  if (removed->len == 0)
    return g_strdup_printf (_ ("Insert “%s”"), added->str);
  if (added->len == 0)
    return g_strdup_printf (_ ("Remove “%s”"), removed->str);
  return g_strdup_printf (_ ("Replace “%s” with “%s”"), removed->str, added->str);
}

static void
add_fix (GPtrArray *fixes, const Problem *problem, const char *path)
{
  if (problem->edits->len > 0 && g_strcmp0 (problem->diagnostic->path, path) == 0
      && !g_ptr_array_find (fixes, problem->edits, NULL))
    g_ptr_array_add (fixes, problem->edits);
}

/* Each fix is an array of TextEdit. */
static GPtrArray *
list_fixes (StudioLinter *linter, const GPtrArray *diagnostics)
{
  GPtrArray *fixes = g_ptr_array_new ();
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = diagnostics->pdata[i];
      const Problem *problem =
          diagnostic->severity == SEVERITY_NOTE ? NULL : studio_linter_find_problem (linter, diagnostic);
      if (problem == NULL)
        continue;

      add_fix (fixes, problem, diagnostic->path);
      for (guint j = 0; j < problem->notes->len; j++)
        add_fix (fixes, problem->notes->pdata[j], diagnostic->path);
    }
  return fixes;
}

typedef struct
{
  StudioDocument *document;
  GArray *edits;
} FixAction;

static void
fix_action_free (gpointer data, GClosure *closure)
{
  g_autofree FixAction *self = data;
  g_object_unref (self->document);
  g_array_unref (self->edits);
}

static void
on_fix_clicked (GtkWidget *button, const FixAction *action)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER)));
  apply_fix (action->document, action->edits);
}

static void
disable (GtkWidget *button)
{
  gtk_widget_set_sensitive (button, FALSE);
}

static GtkWidget *
make_fix_button (StudioDocument *document, GArray *edits)
{
  g_autofree char *label = describe_fix (document, edits);
  GtkWidget *button = gtk_button_new_with_label (label);
  GtkLabel *child = GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button)));

  gtk_label_set_ellipsize (child, PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_max_width_chars (child, CARD_WIDTH_CHARS);
  gtk_widget_set_halign (button, GTK_ALIGN_START);
  FixAction action = { g_object_ref (document), g_array_ref (edits) };
  g_signal_connect_data (button, "clicked", G_CALLBACK (on_fix_clicked), g_memdup2 (&action, sizeof action),
                         fix_action_free, 0);
  /* Its places are those of the text as it is now. */
  g_signal_connect_object (document, "changed", G_CALLBACK (disable), button, G_CONNECT_SWAPPED);
  return button;
}

static void
add_label (GtkBox *box, const char *text, const char *css_class)
{
  if (*text == '\0')
    return;

  /* A popover gives a label that wraps its least width, so that is stated. */
  int longest = 0;
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line; line++)
    longest = MAX (longest, (int) g_utf8_strlen (*line, -1));

  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  if (longest > CARD_WIDTH_CHARS)
    g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", CARD_WIDTH_CHARS,
                  "max-width-chars", CARD_WIDTH_CHARS, NULL);
  if (css_class)
    gtk_widget_add_css_class (label, css_class);
  gtk_box_append (box, label);
}

static GtkWidget *
make_message (const Diagnostic *diagnostic)
{
  const SeverityLook *look = &severity_looks[diagnostic->severity];
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *icon = gtk_image_new_from_icon_name (look->icon_name);
  gboolean is_note = diagnostic->severity == SEVERITY_NOTE;
  g_autofree char *text = is_note ? diagnostic_to_string (diagnostic) : hints_append (diagnostic);

  gtk_widget_add_css_class (icon, look->css_class);
  gtk_box_append (box, icon);
  add_label (box, text, is_note ? "dim-label" : NULL);
  return GTK_WIDGET (box);
}

GtkWidget *
hover_card_new (StudioLinter *linter, const GtkTextIter *place, const Hover *hover)
{
  g_autoptr (GPtrArray) diagnostics = studio_linter_list_diagnostics (linter, place);
  g_autoptr (GPtrArray) fixes = list_fixes (linter, diagnostics);
  gboolean has_name = hover && *hover->signature;
  if (diagnostics->len == 0 && !has_name)
    return NULL;

  GtkBox *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "margin-start", 8,
                               "margin-end", 8, "margin-top", 6, "margin-bottom", 6, NULL);
  for (guint i = 0; i < diagnostics->len; i++)
    gtk_box_append (card, make_message (diagnostics->pdata[i]));
  for (guint i = 0; i < fixes->len; i++)
    gtk_box_append (card, make_fix_button (STUDIO_DOCUMENT (gtk_text_iter_get_buffer (place)), fixes->pdata[i]));

  if (has_name && diagnostics->len > 0)
    gtk_box_append (card, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  if (has_name)
    {
      add_label (card, hover->signature, "monospace");
      add_label (card, hover->explanation, NULL);
      add_label (card, hover->layout, "monospace");
    }
  return GTK_WIDGET (card);
}

gboolean
hover_card_apply_only_fix (StudioLinter *linter, const GtkTextIter *place)
{
  g_autoptr (GPtrArray) diagnostics = studio_linter_list_diagnostics (linter, place);
  g_autoptr (GPtrArray) fixes = list_fixes (linter, diagnostics);

  if (fixes->len == 1)
    apply_fix (STUDIO_DOCUMENT (gtk_text_iter_get_buffer (place)), fixes->pdata[0]);
  return fixes->len == 1;
}
