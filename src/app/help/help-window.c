#include "app/help/help-window.h"

#include "app/widgets/markdown.h"

static const char *const pages[] = { "app", "experiments", "command", "teaching", "troubleshooting" };

struct _StudioHelpWindow
{
  StudioDialogWindow parent_instance;

  GtkListBox *contents;
  GtkWidget *text;
  GtkAdjustment *scroll;

  GPtrArray *sections; /* the Markdown of each row */
};

G_DEFINE_FINAL_TYPE (StudioHelpWindow, studio_help_window, STUDIO_TYPE_DIALOG_WINDOW)

static void
add_page (StudioHelpWindow *self, const char *name)
{
  g_autofree char *path = g_strdup_printf ("/org/opcl/Studio/docs/%s.md", name);
  g_autoptr (GBytes) page = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_auto (GStrv) sections = g_regex_split_simple ("\n(?=## )", g_bytes_get_data (page, NULL), 0, 0);

  for (char **section = sections; *section; section++)
    {
      const char *heading = *section + strspn (*section, "# ");
      g_autofree char *title = g_strndup (heading, strcspn (heading, "\n"));
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "margin-start",
                                       section == sections ? 0 : 12, NULL);
      GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, NULL);

      if (section == sections)
        gtk_widget_add_css_class (label, "heading");
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
      g_ptr_array_add (self->sections, g_strdup (*section));
      gtk_list_box_append (self->contents, row);
    }
}

static void
on_selected (StudioHelpWindow *self, GtkListBoxRow *row)
{
  if (row == NULL)
    return;
  studio_markdown_set_text (self->text, self->sections->pdata[gtk_list_box_row_get_index (row)]);
  gtk_adjustment_set_value (self->scroll, 0);
}

static void
studio_help_window_finalize (GObject *object)
{
  g_ptr_array_unref (STUDIO_HELP_WINDOW (object)->sections);
  G_OBJECT_CLASS (studio_help_window_parent_class)->finalize (object);
}

static void
studio_help_window_class_init (StudioHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_help_window_finalize;
  g_type_ensure (STUDIO_TYPE_MARKDOWN);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/help/help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioHelpWindow, contents);
  gtk_widget_class_bind_template_child (widget_class, StudioHelpWindow, text);
  gtk_widget_class_bind_template_child (widget_class, StudioHelpWindow, scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
studio_help_window_init (StudioHelpWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->sections = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    add_page (self, pages[i]);
  gtk_list_box_select_row (self->contents, gtk_list_box_get_row_at_index (self->contents, 0));
}

void
studio_help_window_present (GtkWindow *parent)
{
  static GtkWindow *window; /* weak */

  if (window == NULL)
    g_set_weak_pointer (&window, g_object_new (STUDIO_TYPE_HELP_WINDOW, "transient-for", parent, NULL));
  gtk_window_present (window);
}
