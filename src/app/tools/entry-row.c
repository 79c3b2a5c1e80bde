#include "app/tools/entry-row.h"

#include "app/tools/entry.h"

struct _StudioEntryRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *title, *subtitle, *value;
};

G_DEFINE_FINAL_TYPE (StudioEntryRow, studio_entry_row, GTK_TYPE_BOX)

static const struct
{
  EntryFlags flag;
  const char *css_class;
} styles[] = {
  { ENTRY_HEADING, "group" }, { ENTRY_NESTED, "nested" }, { ENTRY_FIRST, "first" },
  { ENTRY_LAST, "last" },     { ENTRY_FAILED, "failed" },
};

static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, g_object_new (STUDIO_TYPE_ENTRY_ROW, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *widget = gtk_list_item_get_child (item);
  StudioEntryRow *self = STUDIO_ENTRY_ROW (widget);
  const StudioEntry *entry = gtk_list_item_get_item (item);

  show_text (self->title, entry->title);
  show_text (self->subtitle, entry->subtitle);
  show_text (self->value, entry->value);
  gtk_image_set_from_icon_name (self->icon, entry->icon_name);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), entry->icon_name != NULL);
  gtk_widget_set_tooltip_text (widget, entry->tooltip);
  gtk_box_set_homogeneous (GTK_BOX (self), entry->value != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (entry->flags & styles[i].flag)
      gtk_widget_add_css_class (widget, styles[i].css_class);
    else
      gtk_widget_remove_css_class (widget, styles[i].css_class);

  /* The list's own row has the focus, so that is what a screen reader names. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (widget)), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (entry->value ? self->value : self->subtitle), -1);
}

void
studio_entry_row_use_in (GtkListView *list)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  gtk_list_view_set_factory (list, factory);
}

static void
studio_entry_row_class_init (StudioEntryRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_css_name (widget_class, "entryrow");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/entry-row.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, title);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, value);
}

static void
studio_entry_row_init (StudioEntryRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
