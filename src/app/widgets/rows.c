#include "app/widgets/rows.h"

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

void
rows_clear_box (GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box)));)
    gtk_box_remove (box, child);
}

void
rows_show_status (AdwStatusPage *page, const char *title, const char *description)
{
  g_autofree char *markup = rows_escape (description);

  if (title)
    adw_status_page_set_title (page, title);
  adw_status_page_set_description (page, markup);
  gtk_stack_set_visible_child (GTK_STACK (gtk_widget_get_parent (GTK_WIDGET (page))), GTK_WIDGET (page));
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

static gboolean
leave (GtkWidget *list, GVariant *unused, gpointer direction)
{
  gtk_widget_set_can_focus (list, FALSE);
  g_signal_emit_by_name (gtk_widget_get_root (list), "move-focus", GPOINTER_TO_INT (direction));
  gtk_widget_set_can_focus (list, TRUE);
  return TRUE;
}

static void
add_way_out (GtkShortcutController *keys, const char *trigger, GtkDirectionType direction)
{
  gtk_shortcut_controller_add_shortcut (
      keys, gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                              gtk_callback_action_new (leave, GINT_TO_POINTER (direction), NULL)));
}

void
rows_leave_on_tab (GtkWidget *list)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  add_way_out (GTK_SHORTCUT_CONTROLLER (keys), "Tab", GTK_DIR_TAB_FORWARD);
  add_way_out (GTK_SHORTCUT_CONTROLLER (keys), "<Shift>Tab", GTK_DIR_TAB_BACKWARD);
  gtk_widget_add_controller (list, keys);
}
