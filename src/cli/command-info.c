#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "engine/report/report-json.h"
#include "opcl/attributes/attributes.h"

/* The text for one attribute, or NULL where the object does not have it. */
static char *
describe (const Properties *properties, const Attribute *attribute)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (properties->values, attribute->cl_name, NULL);
  const char *status;

  if (value)
    return attribute_format (attribute, value);
  if (g_variant_lookup (properties->errors, attribute->cl_name, "&s", &status))
    return g_strdup_printf (_("The driver answered %s."), status);
  return NULL;
}

static void
print_properties (const Properties *properties)
{
  int width = 0;
  for (guint i = 0; i < attribute_count (); i++)
    width = terminal_widen (width, attribute_get_name (attribute_at (i)));

  AttributeGroup group = ATTRIBUTE_N_GROUPS;
  for (guint i = 0; i < attribute_count (); i++)
    {
      const Attribute *attribute = attribute_at (i);
      g_autofree char *text = describe (properties, attribute);
      if (text == NULL)
        continue;

      if (attribute->group != group && attribute_group_get_owner (attribute->group) == ATTRIBUTE_OWNER_DEVICE)
        terminal_line (stdout, STYLE_STRONG, "  %s", attribute_group_get_name (attribute->group));
      group = attribute->group;

      terminal_print (stdout, STYLE_PLAIN, "    ");
      terminal_cell (stdout, STYLE_DIM, attribute_get_name (attribute), width + 2);
      terminal_line (stdout, STYLE_PLAIN, "%s", text);
    }
  terminal_write ("\n", 1);
}

static const char *
get_name (const Properties *properties, const char *cl_name)
{
  const char *name;
  return g_variant_lookup (properties->values, cl_name, "&s", &name) ? name : _("(no name)");
}

static void
print_platform (const PlatformReport *report, int only_device)
{
  terminal_line (stdout, STYLE_STRONG,
                 _("Platform %s, from %s"), get_name (&report->platform, "CL_PLATFORM_NAME"), report->library);
  print_properties (&report->platform);

  if (report->devices->len == 0)
    {
      terminal_line (stdout, STYLE_PLAIN, "%s\n", _("This platform has no device."));
      return;
    }

  terminal_line (stdout, STYLE_STRONG, "%s", attribute_group_get_name (ATTRIBUTE_GROUP_CONTEXT));
  if (report->context_error)
    terminal_line (stdout, STYLE_WARNING, "    %s", report->context_error);
  print_properties (&report->context);

  for (int i = 0; i < (int) report->devices->len; i++)
    if (only_device == REPORT_ALL_DEVICES || only_device == i)
      {
        const Properties *device = &g_array_index (report->devices, Properties, i);
        terminal_line (stdout, STYLE_STRONG, _("Device %s"), get_name (device, "CL_DEVICE_NAME"));
        print_properties (device);
      }
}

static int
get_place_in_platform (Driver *driver, const Device *device)
{
  g_autoptr (GPtrArray) devices = driver_list_devices (driver);
  int place = 0;

  for (guint i = 0; i < devices->len; i++)
    {
      const Device *other = devices->pdata[i];
      place += other->platform_number == device->platform_number && other->number < device->number;
    }
  return place;
}

/* With @only, that device and its platform alone. */
static gboolean
show_driver (Invocation *invocation, json_object *document, Driver *driver, const Device *only, GError **error)
{
  g_autoptr (GPtrArray) reports = driver_describe (driver, invocation->cancellable, error);
  if (reports == NULL)
    return FALSE;

  int only_device = only ? get_place_in_platform (driver, only) : REPORT_ALL_DEVICES;
  for (guint i = 0; i < reports->len; i++)
    {
      if (only && only->platform_number != i)
        continue;
      if (invocation->json)
        json_object_array_add (json_ensure_array (document, "platforms"),
                               platform_report_to_json (reports->pdata[i], only_device));
      else
        print_platform (reports->pdata[i], only_device);
    }
  return TRUE;
}

static gboolean
show_device (Invocation *invocation, json_object *document, const char *query, GError **error)
{
  g_autoptr (Device) device = engine_find_device (invocation->engine, query, invocation->cancellable, error);
  if (device == NULL)
    return FALSE;

  g_autoptr (Driver) driver = engine_get_driver (invocation->engine, device);
  return show_driver (invocation, document, driver, device, error);
}

static gboolean
show_all (Invocation *invocation, json_object *document, GError **error)
{
  if (!engine_settle (invocation->engine, invocation->cancellable, error))
    return FALSE;

  g_autoptr (GPtrArray) drivers = engine_list_drivers (invocation->engine);
  if (drivers->len == 0)
    terminal_line (stderr, STYLE_WARNING, "%s",
                   _("There is no OpenCL driver. Install your GPU's, or PoCL to run on the processor."));

  for (guint i = 0; i < drivers->len; i++)
    {
      Driver *driver = drivers->pdata[i];
      g_autoptr (GError) failure = NULL;

      if (driver_get_state (driver) == DRIVER_FAILED)
        report_failed_driver (invocation, document, driver, driver_get_failure (driver));
      else if (!show_driver (invocation, document, driver, NULL, &failure))
        {
          if (g_cancellable_set_error_if_cancelled (invocation->cancellable, error))
            return FALSE;
          report_failed_driver (invocation, document, driver, failure->message);
        }
    }
  return TRUE;
}

int
command_info (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE);
  int status;
  if (!invocation_parse (invocation, &status))
    return status;

  g_autoptr (json_object) document = json_object_new_object ();
  json_ensure_array (document, "platforms");
  json_ensure_array (document, "failed");

  g_autoptr (GError) error = NULL;
  if (flags->device)
    show_device (invocation, document, flags->device, &error);
  else
    show_all (invocation, document, &error);
  return invocation_finish (invocation, document, error);
}
