#include "app/common/rows.h"

#include <glib/gi18n.h>

static const struct
{
  const char *icon_name, *css_class;
} marks[] = {
  [MARK_NEUTRAL] = { "dialog-information-symbolic", "dim-label" },
  [MARK_PASSED] = { "emblem-ok-symbolic", "success" },
  [MARK_DOUBTFUL] = { "dialog-warning-symbolic", "warning" },
  [MARK_FAILED] = { "dialog-error-symbolic", "error" },
};

void
rows_set_mark (GtkImage *icon, RowMark mark)
{
  gtk_image_set_from_icon_name (icon, marks[mark].icon_name);
  gtk_widget_set_css_classes (GTK_WIDGET (icon), (const char *[]){ marks[mark].css_class, NULL });
}

char *
rows_escape (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  return g_markup_escape_text (valid, -1);
}

AdwActionRow *
rows_new (const char *title, const char *subtitle)
{
  g_autofree char *above = rows_escape (title);
  g_autofree char *below = rows_escape (subtitle);
  return g_object_new (ADW_TYPE_ACTION_ROW, "title", above, "subtitle", below, "subtitle-lines", 8, NULL);
}

AdwActionRow *
rows_new_marked (RowMark mark, const char *title, const char *subtitle)
{
  AdwActionRow *row = rows_new (title, subtitle);
  GtkWidget *icon = gtk_image_new ();

  rows_set_mark (GTK_IMAGE (icon), mark);
  adw_action_row_add_prefix (row, icon);
  return row;
}

void
rows_add_time (AdwActionRow *row, double ms)
{
  g_autofree char *text = g_strdup_printf (_ ("%.*f ms"), ms < 1 ? 3 : 1, ms);
  GtkWidget *label = gtk_label_new (text);

  gtk_widget_add_css_class (label, "numeric");
  adw_action_row_add_suffix (row, label);
}

void
rows_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0));)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

gboolean
rows_fill_choices (GtkStringList *list, GStrv names)
{
  guint count = g_list_model_get_n_items (G_LIST_MODEL (list));
  gboolean same = count == g_strv_length (names);

  for (guint i = 0; same && i < count; i++)
    same = g_str_equal (gtk_string_list_get_string (list, i), names[i]);
  if (!same)
    gtk_string_list_splice (list, 0, count, (const char *const *) names);
  return !same;
}
