#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/terminal.h"

void
report_failed_driver (const Invocation *invocation, json_object *document, Driver *driver, const char *message)
{
  if (invocation->json)
    {
      json_object *json = json_append_object (json_ensure_array (document, "failed"));
      json_set_text (json, "driver", driver_get_name (driver));
      json_set_text (json, "message", message);
    }
  else
    terminal_line (stderr, STYLE_WARNING, _("The driver %s failed: %s"), driver_get_name (driver), message);
}

static void
add_devices (json_object *list, GPtrArray *devices, const Device *chosen)
{
  for (guint i = 0; i < devices->len; i++)
    {
      const Device *device = devices->pdata[i];
      json_object *json = json_append_object (list);

      json_object_object_add (json, "index", json_object_new_uint64 (i));
      json_set_text (json, "name", device->name);
      json_set_text (json, "platform", device->platform);
      json_set_text (json, "driver", device->driver);
      json_set_text (json, "type", device->type);
      json_set_text (json, "id", device->id);
      json_object_object_add (json, "default", json_object_new_boolean (device == chosen));
    }
}

static void
print_devices (GPtrArray *devices, const Device *chosen)
{
  int type_width = 0, driver_width = 0;

  if (devices->len == 0)
    terminal_line (stderr, STYLE_WARNING, "%s",
                   _("There is no OpenCL device. Install your GPU's OpenCL driver, or PoCL to run on the processor."));

  for (guint i = 0; i < devices->len; i++)
    {
      const Device *device = devices->pdata[i];
      type_width = terminal_widen (type_width, device->type);
      driver_width = terminal_widen (driver_width, device->driver);
    }

  for (guint i = 0; i < devices->len; i++)
    {
      const Device *device = devices->pdata[i];
      terminal_print (stdout, STYLE_PLAIN, "%-3u", i);
      terminal_cell (stdout, STYLE_PLAIN, device->type, type_width + 2);
      terminal_cell (stdout, STYLE_PLAIN, device->driver, driver_width + 2);
      terminal_print (stdout, STYLE_STRONG, "%s", device->name);
      terminal_print (stdout, STYLE_DIM, " (%s)", device->platform);
      if (device == chosen)
        terminal_print (stdout, STYLE_PLAIN, "  %s", _("[default]"));
      terminal_write ("\n", 1);
    }
}

int
command_devices (Invocation *invocation)
{
  int status;
  if (!invocation_parse (invocation, &status))
    return status;

  g_autoptr (json_object) document = json_object_new_object ();
  json_object *list = json_ensure_array (document, "devices");
  json_ensure_array (document, "failed");

  g_autoptr (GError) error = NULL;
  if (!engine_settle (invocation->engine, invocation->cancellable, &error))
    return invocation_finish (invocation, document, error);

  g_autoptr (GPtrArray) devices = engine_list_devices (invocation->engine);
  g_autoptr (Device) chosen = engine_find_device (invocation->engine, NULL, invocation->cancellable, NULL);
  if (invocation->json)
    add_devices (list, devices, chosen);
  else
    print_devices (devices, chosen);

  g_autoptr (GPtrArray) drivers = engine_list_drivers (invocation->engine);
  for (guint i = 0; i < drivers->len; i++)
    if (driver_get_state (drivers->pdata[i]) == DRIVER_FAILED)
      report_failed_driver (invocation, document, drivers->pdata[i], driver_get_failure (drivers->pdata[i]));
  return invocation_finish (invocation, document, NULL);
}
