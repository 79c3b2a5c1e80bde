#include "app/tools/entry-row.h"

#include "app/tools/summary-card.h"
#include "app/widgets/labels.h"
#include "app/widgets/rows.h"

struct _StudioEntryRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkBox *columns, *names, *values;
  GtkLabel *title, *subtitle, *value, *raw, *meaning;
  AdwBin *summary;
  StudioEntry *entry;
};

G_DEFINE_FINAL_TYPE (StudioEntryRow, studio_entry_row, GTK_TYPE_BOX)

static const struct
{
  EntryFlags flag;
  const char *css_class;
} styles[] = {
  { ENTRY_HEADING, "group" },   { ENTRY_NESTED, "nested" },   { ENTRY_FIRST, "first" }, { ENTRY_LAST, "last" },
  { ENTRY_FAILED, "failed" },   { ENTRY_ITEMS, "items" },     { ENTRY_TABLE, "table" }, { ENTRY_HEADER, "header" },
  { ENTRY_DIFFERS, "differs" }, { ENTRY_MACHINE, "machine" },
};

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, g_object_new (STUDIO_TYPE_ENTRY_ROW, NULL));
}

static void
show_cells (StudioEntryRow *self, GStrv cells)
{
  for (GtkWidget *old; (old = gtk_widget_get_next_sibling (GTK_WIDGET (self->values)));)
    gtk_box_remove (self->columns, old);
  for (; cells && *cells; cells++)
    {
      GtkWidget *label =
          g_object_new (GTK_TYPE_LABEL, "label", *cells, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "attributes", gtk_label_get_attributes (self->value), NULL);

      gtk_widget_add_css_class (label, "cell");
      gtk_box_append (self->columns, label);
    }
}

StudioEntry *
studio_entry_row_get_entry (StudioEntryRow *self)
{
  return self->entry;
}

void
studio_entry_row_show (StudioEntryRow *self, StudioEntry *entry)
{
  GtkWidget *widget = GTK_WIDGET (self);

  g_set_object (&self->entry, entry);
  label_show_text (self->title, entry->title);
  label_show_text (self->subtitle, entry->subtitle);
  label_show_text (self->value, entry->value);
  label_show_text (self->raw, entry->raw);
  label_show_text (self->meaning, entry->meaning);
  show_cells (self, entry->cells);
  adw_bin_set_child (self->summary, entry->summary ? summary_card_new (entry) : NULL);
  gtk_image_set_from_icon_name (self->icon, entry->icon_name);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), entry->icon_name != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->names), entry->title != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->values), entry->value != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->columns), entry->summary == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), entry->summary != NULL);
  /* Even clearing a tooltip asks the display server where the pointer is. */
  if (g_strcmp0 (entry->tooltip, gtk_widget_get_tooltip_text (widget)) != 0)
    gtk_widget_set_tooltip_text (widget, entry->tooltip);
  gtk_box_set_homogeneous (self->columns, (entry->value || entry->cells) && !(entry->flags & ENTRY_TABLE));
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (entry->flags & styles[i].flag)
      gtk_widget_add_css_class (widget, styles[i].css_class);
    else
      gtk_widget_remove_css_class (widget, styles[i].css_class);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);
  StudioEntry *entry = gtk_list_item_get_item (item);
  g_autofree char *cells = entry->cells ? g_strjoinv (", ", entry->cells) : NULL;
  const char *detail = entry->value ? entry->value : cells ? cells : entry->subtitle;

  studio_entry_row_show (STUDIO_ENTRY_ROW (row), entry);

  /* The list's own row has the focus, so that is what a screen reader names. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (row)), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  entry->title ? entry->title : cells, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  detail && entry->title ? detail : "", -1);
}

void
studio_entry_row_use_in (GtkListView *list)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  gtk_list_view_set_factory (list, factory);
  rows_leave_on_tab (GTK_WIDGET (list));
}

static void
studio_entry_row_finalize (GObject *object)
{
  g_clear_object (&STUDIO_ENTRY_ROW (object)->entry);
  G_OBJECT_CLASS (studio_entry_row_parent_class)->finalize (object);
}

static void
studio_entry_row_class_init (StudioEntryRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = studio_entry_row_finalize;
  gtk_widget_class_set_css_name (widget_class, "entryrow");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/entry-row.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, title);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, value);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, raw);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, meaning);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, columns);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, names);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, values);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryRow, summary);
}

static void
studio_entry_row_init (StudioEntryRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
