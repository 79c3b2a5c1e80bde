#include "app/widgets/accessible-names.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

/* A screen reader can read the rest from the labels themselves. */
#define MOST_CHARS 300

/* The widgets that name_focus() has named. They are GTK's own, so there is no struct of ours to note that in. */
static GHashTable *named_by_content;

static void
set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
gather_text (GtkWidget *widget, GString *text)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && text->len < MOST_CHARS;
       child = gtk_widget_get_next_sibling (child))
    {
      if (!gtk_widget_get_visible (child) || !gtk_widget_get_child_visible (child) || GTK_IS_POPOVER (child))
        continue;
      if (!GTK_IS_LABEL (child))
        gather_text (child, text);
      else if (*gtk_label_get_text (GTK_LABEL (child)))
        g_string_append_printf (text, "%s%.*s", text->len ? ", " : "", MOST_CHARS,
                                gtk_label_get_text (GTK_LABEL (child)));
    }
}

/* What the labels within @widget say. */
static char *
read_text (GtkWidget *widget)
{
  g_autoptr (GString) text = g_string_new (NULL);

  gather_text (widget, text);
  return g_utf8_make_valid (text->str, -1);
}

/* GTK 4.8 reads a mnemonic's underscore aloud, and GTK 4.22 gives a menu item no name. */
static void
name_by_label (GtkWidget *widget)
{
  g_autofree char *label = NULL, *name = NULL;

  g_object_get (widget, GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) ? "label" : "text", &label, NULL);
  if (label == NULL)
    return;

  g_autofree char *escaped = g_markup_escape_text (label, -1);
  if (pango_parse_markup (escaped, -1, '_', NULL, &name, NULL, NULL))
    set_name (widget, name);
}

static gboolean
has_name (GtkWidget *widget)
{
  return gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL)
         || gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* A list uses a row for one item after another, so a name that comes from the content is made anew each time. */
static void
name_focus (GtkWindow *window)
{
  GtkWidget *widget = gtk_window_get_focus (window);

  if (widget == NULL || GTK_IS_EDITABLE (widget) || GTK_IS_TEXT_VIEW (widget))
    return;

  GtkWidget *parent = gtk_widget_get_parent (widget);
  gboolean is_drop_down = GTK_IS_DROP_DOWN (parent);
  if (!is_drop_down && has_name (widget) && !g_hash_table_contains (named_by_content, widget))
    return;

  g_autofree char *text = GTK_IS_PANED (widget) ? g_strdup (_ ("Divider")) : read_text (widget);
  if (is_drop_down)
    {
      gtk_accessible_update_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY, parent, NULL, -1);
      gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
    }
  else if (*text)
    {
      set_name (widget, text);
      if (g_hash_table_add (named_by_content, widget))
        g_signal_connect_swapped (widget, "destroy", G_CALLBACK (g_hash_table_remove), named_by_content);
    }
}

static void
follow (GtkWidget *widget, const char *signal, GCallback mend)
{
  g_signal_handlers_disconnect_by_func (widget, mend, NULL);
  g_signal_connect (widget, signal, mend, NULL);
  ((void (*) (GtkWidget *)) mend) (widget);
}

static gboolean
on_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_WINDOW (widget))
    follow (widget, "notify::focus-widget", G_CALLBACK (name_focus));
  else if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    follow (widget, "notify::text", G_CALLBACK (name_by_label));
  else if ((GTK_IS_BUTTON (widget) && gtk_button_get_use_underline (GTK_BUTTON (widget)))
           || (GTK_IS_CHECK_BUTTON (widget) && gtk_check_button_get_use_underline (GTK_CHECK_BUTTON (widget))))
    follow (widget, "notify::label", G_CALLBACK (name_by_label));
  return TRUE;
}

void
accessible_names_install (void)
{
  /* The signal exists once its class does. */
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  named_by_content = g_hash_table_new (NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (widget_class)), 0, on_map, NULL, NULL);
}
