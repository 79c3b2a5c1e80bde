#include "cli/info-answers.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/terminal.h"
#include "engine/report/report-json.h"

static const ReportRow *
find_row (GPtrArray *rows, const char *name)
{
  static const char *const prefixes[] = { "", "CL_DEVICE_", "CL_", "CL_PLATFORM_", "CL_CONTEXT_" };

  for (gsize p = 0; p < G_N_ELEMENTS (prefixes); p++)
    {
      g_autofree char *cl_name = g_strconcat (prefixes[p], name, NULL);
      for (guint i = 0; i < rows->len; i++)
        if (g_ascii_strcasecmp (((ReportRow *) rows->pdata[i])->cl_name, cl_name) == 0)
          return rows->pdata[i];
    }
  return NULL;
}

static const PlatformReport *
find_platform_with_device (GPtrArray *platforms)
{
  for (guint i = 0; i < platforms->len; i++)
    if (((PlatformReport *) platforms->pdata[i])->devices->len > 0)
      return platforms->pdata[i];
  return NULL;
}

gboolean
info_answer_property (const Invocation *invocation, json_object *document, GPtrArray *platforms, const char *name,
                      GError **error)
{
  const PlatformReport *platform = find_platform_with_device (platforms);
  if (platform == NULL)
    return refuse (error, _ ("The report has no device."));

  const Properties *device = &g_array_index (platform->devices, Properties, 0);
  g_autofree char *device_name = properties_dup_name (device, "CL_DEVICE_NAME");
  g_autoptr (GPtrArray) rows = properties_list_rows (device);
  g_ptr_array_extend_and_steal (rows, properties_list_rows (&platform->platform));
  g_ptr_array_extend_and_steal (rows, properties_list_rows (&platform->context));

  const ReportRow *row = find_row (rows, name);
  if (row == NULL)
    return refuse (error, _ ("%s has no attribute \"%s\". \"opcl info --meanings --search WORD\" shows their names."),
                   device_name, name);
  if (row->value == NULL)
    return refuse (error, _ ("%s gives no value for %s. %s"), device_name, row->cl_name, row->text);

  if (invocation->json)
    {
      json_set_text (document, "property", row->cl_name);
      json_object_object_add (document, "value", json_from_variant (row->value));
    }
  else
    terminal_line (stdout, STYLE_PLAIN, "%s", row->raw);
  return TRUE;
}

/* @source names the file of a saved report; otherwise each title names the driver. */
static void
add_columns (GPtrArray *devices, GPtrArray *titles, GPtrArray *platforms, const char *source)
{
  for (guint i = 0; platforms && i < platforms->len; i++)
    {
      const PlatformReport *platform = platforms->pdata[i];
      for (guint d = 0; d < platform->devices->len; d++)
        {
          Properties *device = &g_array_index (platform->devices, Properties, d);
          g_autofree char *name = properties_dup_name (device, "CL_DEVICE_NAME");
          g_ptr_array_add (devices, device);
          g_ptr_array_add (titles, g_strdup_printf ("%s (%s)", name, source ? source : platform->driver));
        }
    }
}

static void
add_differences (json_object *document, GPtrArray *rows, GPtrArray *titles)
{
  json_add_texts (document, "devices", titles);

  json_object *differences = json_ensure_object (document, "differences");
  for (guint i = 0; i < rows->len; i++)
    {
      const DeviceTableRow *row = rows->pdata[i];
      json_object *values = json_ensure_array (differences, row->cl_name);
      for (guint k = 0; k < row->n_cells; k++)
        json_object_array_add (values,
                               row->cells[k] && row->cells[k]->value ? json_from_variant (row->cells[k]->value) : NULL);
    }
}

gboolean
info_answer_diff (const Invocation *invocation, json_object *document, GPtrArray *platforms, GPtrArray *saved,
                  const char *saved_name, const InfoView *view, GError **error)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  add_columns (devices, titles, platforms, NULL);
  guint n_here = devices->len;
  add_columns (devices, titles, saved, saved_name);

  if (saved && devices->len == n_here)
    return refuse (error, _ ("%s has no device to compare with."), saved_name);
  if (devices->len < 2)
    return refuse (error, _ ("A comparison needs two devices. Give -d twice, or a saved report with --against."));

  g_autoptr (DeviceTable) table = device_table_new ((const Properties **) devices->pdata, devices->len);
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  for (guint i = 0; i < table->rows->len; i++)
    {
      DeviceTableRow *row = table->rows->pdata[i];
      if (row->differs && device_table_row_matches (row, view->search))
        g_ptr_array_add (rows, row);
    }

  if (invocation->json)
    add_differences (document, rows, titles);
  else if (rows->len > 0)
    info_text_print_table (rows, titles, view);
  else
    terminal_line (stderr, STYLE_PLAIN, "%s",
                   view->search ? _ ("No difference matches the search.") : _ ("The devices do not differ."));
  return TRUE;
}

static void
apply_view (json_object *owner, const Properties *properties, const InfoView *view)
{
  static const char *const keys[] = { "properties", "errors", "image_formats" };
  g_autoptr (GPtrArray) rows = properties_list_rows (properties);
  g_ptr_array_extend_and_steal (rows, properties_list_image_rows (properties));

  for (guint i = 0; i < rows->len; i++)
    {
      const ReportRow *row = rows->pdata[i];
      gboolean matches = report_row_matches (row, view->search);

      if (matches && view->meanings && row->attribute)
        json_set_text (json_ensure_object (owner, "meanings"), row->cl_name, row->meaning);
      for (gsize k = 0; !matches && k < G_N_ELEMENTS (keys); k++)
        if (json_object_object_get (owner, keys[k]))
          json_object_object_del (json_object_object_get (owner, keys[k]), row->cl_name);
    }
}

json_object *
info_platform_to_json (const PlatformReport *platform, const InfoView *view)
{
  json_object *json = platform_report_to_json (platform, REPORT_ALL_DEVICES);
  if (view->search == NULL && !view->meanings)
    return json;

  apply_view (json, &platform->platform, view);
  apply_view (json_object_object_get (json, "context"), &platform->context, view);
  for (guint i = 0; i < platform->devices->len; i++)
    apply_view (json_object_array_get_idx (json_object_object_get (json, "devices"), i),
                &g_array_index (platform->devices, Properties, i), view);
  return json;
}
