#include "engine/report/device-table.h"

#include <glib/gi18n.h>

static void
row_free (gpointer data)
{
  DeviceTableRow *self = data;
  for (guint i = 0; i < self->n_cells; i++)
    g_free (self->distinct[i]);
  g_free (self->distinct);
  g_free (self->cells);
  g_free (self);
}

static gboolean
is_list_of_names (const ReportRow *cell)
{
  return cell && cell->value && cell->attribute
         && (cell->attribute->kind == ATTRIBUTE_KIND_WORDS || cell->attribute->kind == ATTRIBUTE_KIND_NAME_VERSIONS);
}

/* The items of a list, once each. */
static GPtrArray *
split_list (const ReportRow *cell)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (const char *start = *cell->raw ? cell->text : "", *end; *start; start = end + strspn (end, ", "))
    {
      for (end = start; *end && *end != ','; end++)
        continue;
      g_autofree char *item = g_strndup (start, end - start);
      if (!g_hash_table_contains (seen, item))
        {
          g_hash_table_add (seen, item);
          g_ptr_array_add (items, g_steal_pointer (&item));
        }
    }
  return items;
}

static void
compare_lists (DeviceTableRow *row)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < row->n_cells; i++)
    {
      GPtrArray *items = split_list (row->cells[i]);
      g_ptr_array_add (lists, items);
      for (guint k = 0; k < items->len; k++)
        g_hash_table_insert (counts, items->pdata[k],
                             GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, items->pdata[k])) + 1));
    }

  for (guint i = 0; i < row->n_cells; i++)
    {
      GPtrArray *items = lists->pdata[i];
      GString *text = g_string_new (NULL);
      for (guint k = 0; k < items->len; k++)
        if (GPOINTER_TO_UINT (g_hash_table_lookup (counts, items->pdata[k])) < row->n_cells)
          g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", (char *) items->pdata[k]);

      row->differs |= text->len > 0;
      if (text->len == 0)
        g_string_assign (text, items->len > 0 ? _ ("only what all have") : row->cells[i]->text);
      row->distinct[i] = g_string_free (text, FALSE);
    }
}

static gboolean
cells_are_equal (const ReportRow *a, const ReportRow *b)
{
  return a && b ? g_strcmp0 (a->raw, b->raw) == 0 && g_str_equal (a->text, b->text) : a == b;
}

/* Rounding can make two values read the same. */
static gboolean
hides_difference (const DeviceTableRow *row, const ReportRow *cell)
{
  for (guint i = 0; cell->raw && i < row->n_cells; i++)
    if (row->cells[i] && g_str_equal (row->cells[i]->text, cell->text) && !cells_are_equal (row->cells[i], cell))
      return TRUE;
  return FALSE;
}

static void
compare_cells (DeviceTableRow *row)
{
  gboolean all_lists = TRUE;
  for (guint i = 0; i < row->n_cells; i++)
    all_lists &= is_list_of_names (row->cells[i]);
  if (all_lists)
    {
      compare_lists (row);
      return;
    }

  for (guint i = 0; i < row->n_cells; i++)
    {
      const ReportRow *cell = row->cells[i];
      row->differs |= !cells_are_equal (row->cells[0], cell);
      if (cell && cell->attribute && cell->attribute->kind == ATTRIBUTE_KIND_BYTES && hides_difference (row, cell))
        row->distinct[i] = g_strdup_printf ("%s (%s)", cell->text, cell->raw);
      else
        row->distinct[i] = cell ? g_strdup (cell->text) : NULL;
    }
}

static DeviceTableRow *
row_new (const ReportRow *model, guint n_cells)
{
  DeviceTableRow *self = g_new (DeviceTableRow, 1);
  *self = (DeviceTableRow){
    model->cl_name,           model->name, model->group, model->meaning, g_new0 (const ReportRow *, n_cells),
    g_new0 (char *, n_cells), n_cells,
  };
  return self;
}

DeviceTable *
device_table_new (const Properties *const *devices, guint n_devices)
{
  DeviceTable *self = g_new0 (DeviceTable, 1);
  self->rows = g_ptr_array_new_with_free_func (row_free);
  self->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) unknown_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();
  for (guint i = 0; i < n_devices; i++)
    {
      GPtrArray *column = properties_list_rows (devices[i]);
      g_ptr_array_extend_and_steal (column, properties_list_image_rows (devices[i]));
      g_ptr_array_add (self->columns, column);
      for (guint k = 0; k < column->len; k++)
        {
          const ReportRow *cell = column->pdata[k];
          GHashTable *index = cell->attribute ? by_name : unknown_by_name;
          DeviceTableRow *row = g_hash_table_lookup (index, cell->cl_name);
          if (row == NULL)
            {
              row = row_new (cell, n_devices);
              g_hash_table_insert (index, cell->cl_name, row);
              if (cell->attribute == NULL)
                g_ptr_array_add (unknown, row);
            }
          row->cells[i] = cell;
        }
    }

  for (guint i = 0; i < attribute_count (); i++)
    {
      DeviceTableRow *row = g_hash_table_lookup (by_name, attribute_at (i)->cl_name);
      if (row)
        g_ptr_array_add (self->rows, row);
    }
  g_ptr_array_extend (self->rows, unknown, NULL, NULL);

  for (guint i = 0; i < self->rows->len; i++)
    compare_cells (self->rows->pdata[i]);
  return self;
}

void
device_table_free (DeviceTable *self)
{
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->columns);
  g_free (self);
}

gboolean
device_table_row_matches (const DeviceTableRow *self, const char *query)
{
  for (guint i = 0; i < self->n_cells; i++)
    if (self->cells[i] && report_row_matches (self->cells[i], query))
      return TRUE;
  return FALSE;
}
