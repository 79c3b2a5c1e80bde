#include "app/tools/compare-page.h"

#include <glib/gi18n.h>

#include "app/widgets/rows.h"
#include "engine/report/device-table.h"

/* How many of a report's devices are shown before the user chooses. */
#define N_CHOSEN_AT_FIRST 3

typedef struct
{
  char *key, *title;
  char *path; /* NULL for a machine */
  PlatformReport *report;
  const Properties *properties;
  gboolean is_early; /* in its report */
} Column;

struct _StudioComparePage
{
  AdwBin parent_instance;

  StudioEntryList *list;
  GtkWidget *controls, *choices, *open_button;
  GtkCheckButton *differences_only;

  GPtrArray *columns;
  GHashTable *toggled; /* the keys of the columns that the user has switched from their first state */
};

G_DEFINE_FINAL_TYPE (StudioComparePage, studio_compare_page, ADW_TYPE_BIN)

static void
column_free (gpointer data)
{
  g_autofree Column *column = data;

  g_free (column->key);
  g_free (column->title);
  g_free (column->path);
  platform_report_unref (column->report);
}

static Column *
column_new (const char *path, const char *origin, PlatformReport *report, guint number)
{
  Column *column = g_new0 (Column, 1);

  column->path = g_strdup (path);
  column->report = platform_report_ref (report);
  column->properties = &g_array_index (report->devices, Properties, number);

  g_autofree char *name = properties_dup_name (column->properties, "CL_DEVICE_NAME");
  g_autofree char *platform = properties_dup_name (&report->platform, "CL_PLATFORM_NAME");
  column->title = g_strjoin ("\n", name, platform, origin, NULL);
  column->key = g_strdup_printf ("%s\n%s\n%u\n%s", path ? path : "", report->driver, number, column->title);
  return column;
}

static gboolean
is_chosen (StudioComparePage *self, const Column *column)
{
  return column->is_early != g_hash_table_contains (self->toggled, column->key);
}

static void
add_row (GPtrArray *entries, const DeviceTableRow *row, gboolean differences_only)
{
  StudioEntry *entry = studio_entry_add_to_group (entries, row->group, row->name, row->cl_name);

  entry->tooltip = *row->meaning ? g_strdup (row->meaning) : NULL;
  entry->flags |= row->differs && !differences_only ? ENTRY_DIFFERS : 0;
  entry->cells = g_new0 (char *, row->n_cells + 1);
  for (guint i = 0; i < row->n_cells; i++)
    entry->cells[i] = g_strdup (!row->cells[i] ? "—" : differences_only ? row->distinct[i] : row->cells[i]->text);
}

static void
update_table (StudioComparePage *self)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autoptr (GStrvBuilder) titles = g_strv_builder_new ();
  g_autoptr (StudioEntry) header = g_object_new (STUDIO_TYPE_ENTRY, NULL);

  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = self->columns->pdata[i];

      if (!is_chosen (self, column))
        continue;
      g_ptr_array_add (devices, (gpointer) column->properties);
      g_strv_builder_add (titles, column->title);
    }
  if (devices->len < 2)
    {
      studio_entry_list_show_status (self->list, "view-dual-symbolic", _ ("Nothing to Compare"),
                                     _ ("Choose two or more devices, or open a report from another machine."),
                                     self->open_button);
      return;
    }

  g_autoptr (DeviceTable) table = device_table_new ((const Properties *const *) devices->pdata, devices->len);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean differences_only = gtk_check_button_get_active (self->differences_only);
  const char *query = studio_entry_list_get_query (self->list);

  for (guint i = 0; i < table->rows->len; i++)
    {
      const DeviceTableRow *row = table->rows->pdata[i];

      if ((row->differs || !differences_only) && device_table_row_matches (row, query))
        add_row (entries, row, differences_only);
    }

  header->title = g_strdup (_ ("Attribute"));
  header->subtitle =
      g_strdup (differences_only ? _ ("Lists show what another device lacks") : _ ("Differences are in colour"));
  header->cells = g_strv_builder_end (titles);
  header->flags = ENTRY_HEADER;
  if (entries->len == 0 && *query == '\0')
    studio_entry_list_show_status (self->list, "object-select-symbolic", _ ("No Differences"),
                                   _ ("These devices agree in every attribute."), NULL);
  else
    studio_entry_list_show (self->list, differences_only ? "differences" : "all", header, entries);
}

static void
on_choice_toggled (StudioComparePage *self, GtkWidget *choice)
{
  const char *key = gtk_widget_get_name (choice);

  if (!g_hash_table_remove (self->toggled, key))
    g_hash_table_add (self->toggled, g_strdup (key));
  update_table (self);
}

static void
update (StudioComparePage *self)
{
  rows_clear_box (GTK_BOX (self->choices));
  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = self->columns->pdata[i];
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", column->title, "xalign", 0.0, "ellipsize",
                                       PANGO_ELLIPSIZE_END, "max-width-chars", 60, NULL);
      GtkWidget *choice = g_object_new (GTK_TYPE_CHECK_BUTTON, "name", column->key, "child", label, "active",
                                        is_chosen (self, column), NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (choice), GTK_ACCESSIBLE_PROPERTY_LABEL, column->title, -1);
      g_signal_connect_swapped (choice, "toggled", G_CALLBACK (on_choice_toggled), self);
      gtk_box_append (GTK_BOX (self->choices), choice);
    }
  update_table (self);
}

static void
remove_columns (StudioComparePage *self, const char *path)
{
  for (guint i = self->columns->len; i-- > 0;)
    if (g_strcmp0 (((Column *) self->columns->pdata[i])->path, path) == 0)
      g_ptr_array_remove_index (self->columns, i);
}

/* @origin names the file or the other machine. Returns how many were inserted at @start. */
static guint
insert_columns (StudioComparePage *self, guint start, const char *path, const char *origin, GPtrArray *platforms)
{
  guint count = 0;

  for (guint i = 0; i < platforms->len; i++)
    for (guint number = 0; number < ((PlatformReport *) platforms->pdata[i])->devices->len; number++)
      {
        Column *column = column_new (path, origin, platforms->pdata[i], number);

        column->is_early = count < N_CHOSEN_AT_FIRST;
        g_ptr_array_insert (self->columns, start + count++, column);
      }
  return count;
}

void
studio_compare_page_add_report (StudioComparePage *self, const char *path, GPtrArray *platforms)
{
  g_autofree char *file = g_filename_display_basename (path);

  remove_columns (self, path);
  insert_columns (self, self->columns->len, path, file, platforms);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

void
studio_compare_page_show_machines (StudioComparePage *self, GPtrArray *machines, StudioInventory *inventory)
{
  remove_columns (self, NULL);
  for (guint i = 0, start = 0; i < machines->len; i++)
    {
      g_autoptr (GPtrArray) platforms = studio_inventory_list_reports (inventory, machines->pdata[i]);
      start += insert_columns (self, start, NULL, machine_get_name (machines->pdata[i]), platforms);
    }
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

StudioEntryList *
studio_compare_page_get_list (StudioComparePage *self)
{
  return self->list;
}

static void
studio_compare_page_finalize (GObject *object)
{
  StudioComparePage *self = STUDIO_COMPARE_PAGE (object);

  g_ptr_array_unref (self->columns);
  g_hash_table_unref (self->toggled);
  G_OBJECT_CLASS (studio_compare_page_parent_class)->finalize (object);
}

static void
studio_compare_page_class_init (StudioComparePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = studio_compare_page_finalize;
  g_type_ensure (STUDIO_TYPE_ENTRY_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/compare-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioComparePage, list);
  gtk_widget_class_bind_template_child (widget_class, StudioComparePage, controls);
  gtk_widget_class_bind_template_child (widget_class, StudioComparePage, choices);
  gtk_widget_class_bind_template_child (widget_class, StudioComparePage, open_button);
  gtk_widget_class_bind_template_child (widget_class, StudioComparePage, differences_only);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, update_table);
}

static void
studio_compare_page_init (StudioComparePage *self)
{
  self->columns = g_ptr_array_new_with_free_func (column_free);
  self->toggled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_entry_list_add_control (self->list, self->controls);
}
