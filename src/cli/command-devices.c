#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/terminal.h"

/* Wide enough for "simulator" and "oclgrind", so that lines which come at different times mostly align. */
#define TYPE_WIDTH 9
#define DRIVER_WIDTH 8

gboolean
report_scan_end (const Invocation *invocation, json_object *document, DriverScan *scan, GError **error)
{
  g_autoptr (GPtrArray) answers = driver_scan_list_answers (scan);
  if (g_cancellable_set_error_if_cancelled (invocation->cancellable, error))
    return FALSE;

  gboolean any_failed = FALSE;
  for (guint i = 0; i < answers->len; i++)
    {
      const DriverScanAnswer *answer = answers->pdata[i];
      const char *name = driver_get_name (answer->driver);
      any_failed |= answer->error != NULL;

      if (answer->error && invocation->json)
        {
          json_object *json = json_append_object (json_ensure_array (document, "failed"));
          json_set_text (json, "driver", name);
          json_set_text (json, "message", answer->error->message);
        }
      else if (answer->error)
        terminal_line (stderr, STYLE_WARNING, _ ("The driver %s failed: %s"), name, answer->error->message);
    }

  g_autoptr (GPtrArray) devices = engine_list_devices (invocation->engine);
  if (devices->len == 0 && !invocation->json)
    terminal_line (stderr, STYLE_WARNING, "%s",
                   _ ("There is no OpenCL device. Install your GPU's OpenCL driver, or PoCL to run on the processor."));
  if ((any_failed || devices->len == 0) && !invocation->json)
    terminal_line (stderr, STYLE_PLAIN, "%s", _ ("\"opcl doctor\" says why, and how to fix it."));
  return TRUE;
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
      if (device->machine)
        json_set_text (json, "machine", device->machine);
      json_object_object_add (json, "default", json_object_new_boolean (device == chosen));
    }
}

/* Numbers @devices from @first. */
static void
print_devices (GPtrArray *devices, guint first, const Device *chosen)
{
  int type_width = TYPE_WIDTH, driver_width = DRIVER_WIDTH;

  for (guint i = 0; i < devices->len; i++)
    {
      const Device *device = devices->pdata[i];
      type_width = terminal_widen (type_width, device->type);
      driver_width = terminal_widen (driver_width, device->driver);
    }

  for (guint i = 0; i < devices->len; i++)
    {
      const Device *device = devices->pdata[i];
      terminal_print (stdout, STYLE_PLAIN, "%-3u", first + i);
      terminal_cell (stdout, STYLE_PLAIN, device->type, type_width + 2);
      terminal_cell (stdout, STYLE_PLAIN, device->driver, driver_width + 2);
      terminal_print (stdout, STYLE_STRONG, "%s", device->title);
      terminal_print (stdout, STYLE_DIM, " (%s)", device->platform);
      if (device == chosen)
        terminal_print (stdout, STYLE_PLAIN, "  %s", _ ("[default]"));
      terminal_write ("\n", 1);
    }
  terminal_flush ();
}

static void
announce_devices (Driver *driver, Driver *awaited)
{
  g_autoptr (GPtrArray) devices = driver_list_devices (driver);
  for (guint i = 0; i < devices->len; i++)
    {
      const Device *device = devices->pdata[i];
      terminal_line (stderr, STYLE_DIM, _ ("%s is ready, as \"-d %s\". Its number waits for the driver %s."),
                     device->name, device->driver, driver_get_name (awaited));
    }
}

/* A device's number depends on all the drivers before its own. Until those have answered, it is only announced. */
static void
print_as_they_answer (Invocation *invocation, DriverScan *scan)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (invocation->engine);
  guint next = 0, number = 0;

  for (const DriverScanAnswer *answer; (answer = driver_scan_next (scan, 0));)
    {
      if (g_cancellable_is_cancelled (invocation->cancellable))
        return;
      for (; next < drivers->len && driver_get_state (drivers->pdata[next]) != DRIVER_WAITING; next++)
        {
          g_autoptr (GPtrArray) devices = driver_list_devices (drivers->pdata[next]);
          print_devices (devices, number, NULL);
          number += devices->len;
        }
      if (answer->place > next)
        announce_devices (answer->driver, drivers->pdata[next]);
    }
}

int
command_devices (Invocation *invocation)
{
  if (!invocation_parse (invocation, NULL))
    return invocation->status;

  g_autoptr (json_object) document = json_object_new_object ();
  json_object *list = json_ensure_array (document, "devices");
  json_ensure_array (document, "failed");

  g_autoptr (GError) error = NULL;
  g_autoptr (DriverScan) scan =
      driver_scan_start (invocation->engine, DRIVER_SCAN_DEVICES, invocation->cancellable, &error);
  if (scan == NULL)
    return invocation_finish (invocation, document, error);

  gboolean all_answered =
      driver_scan_wait (scan, invocation->json ? DRIVER_SCAN_IN_ORDER : g_get_monotonic_time () + LATE_DRIVER_DELAY);
  if (!all_answered)
    print_as_they_answer (invocation, scan);

  g_autoptr (GPtrArray) devices = engine_list_devices (invocation->engine);
  g_autoptr (Device) chosen = engine_find_device (invocation->engine, NULL, invocation->cancellable, NULL);
  guint index;
  if (invocation->json)
    add_devices (list, devices, chosen);
  else if (all_answered)
    print_devices (devices, 0, chosen);
  else if (g_ptr_array_find (devices, chosen, &index))
    terminal_line (stderr, STYLE_PLAIN, _ ("The default is device %u."), index);

  report_scan_end (invocation, document, scan, &error);
  return invocation_finish (invocation, document, error);
}
