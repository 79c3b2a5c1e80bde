#include <glib/gi18n.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/info-answers.h"
#include "cli/terminal.h"
#include "engine/report/driver-scan.h"
#include "engine/report/report-file.h"
#include "engine/report/report-json.h"

typedef struct
{
  Invocation *invocation;
  json_object *document;

  GStrv devices;
  char *property, *search, *against, *from, *report;
  gboolean diff;
  InfoView view;

  GPtrArray *platforms; /* of PlatformReport: those gathered so far */
  guint n_rows;         /* shown so far */
} Info;

static void
info_clear (Info *self)
{
  g_strfreev (self->devices);
  g_free (self->property);
  g_free (self->search);
  g_free (self->against);
  g_free (self->from);
  g_free (self->report);
  g_ptr_array_unref (self->platforms);
  json_object_put (self->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Info, info_clear)

/* Whether the answer is the list of attributes, which can be shown piece by piece. */
static gboolean
is_listing (const Info *self)
{
  return !self->property && !self->diff && !self->report;
}

static void
add_platform (Info *self, PlatformReport *platform)
{
  g_ptr_array_add (self->platforms, platform_report_ref (platform));
  if (is_listing (self) && self->invocation->json)
    json_object_array_add (json_ensure_array (self->document, "platforms"),
                           info_platform_to_json (platform, &self->view));
  else if (is_listing (self))
    self->n_rows += info_text_print_platform (platform, &self->view);
  terminal_flush ();
}

/* @platform is NULL where the driver no longer has it. */
static gboolean
add_device (Info *self, const PlatformReport *platform, guint place, GError **error)
{
  g_autoptr (PlatformReport) narrow =
      platform && place < platform->devices->len ? platform_report_narrow (platform, place) : NULL;
  if (narrow == NULL)
    return refuse (error, _ ("The driver no longer offers the device. \"opcl devices\" lists those that are left."));
  add_platform (self, narrow);
  return TRUE;
}

static guint
get_place_in_platform (Driver *driver, const Device *device)
{
  g_autoptr (GPtrArray) devices = driver_list_devices (driver);
  guint place = 0;

  for (guint i = 0; i < devices->len; i++)
    {
      const Device *other = devices->pdata[i];
      place += other->platform_number == device->platform_number && other->number < device->number;
    }
  return place;
}

static gboolean
gather_device (Info *self, const char *query, GError **error)
{
  Invocation *invocation = self->invocation;
  g_autoptr (Device) device = engine_find_device (invocation->engine, query, invocation->cancellable, error);
  if (device == NULL)
    return FALSE;

  g_autoptr (Driver) driver = engine_get_driver (invocation->engine, device);
  g_autoptr (GPtrArray) platforms = driver_describe (driver, invocation->cancellable, error);
  return platforms
         && add_device (self,
                        device->platform_number < platforms->len ? platforms->pdata[device->platform_number] : NULL,
                        get_place_in_platform (driver, device), error);
}

/* A person sees each driver as it answers. A file or a pipe gets them in order, unless one is late. */
static gint64
get_ordering_deadline (const Info *self)
{
  if (!is_listing (self) || self->invocation->json)
    return DRIVER_SCAN_IN_ORDER;
  return isatty (STDOUT_FILENO) ? 0 : g_get_monotonic_time () + LATE_DRIVER_DELAY;
}

static gboolean
gather_all (Info *self, GError **error)
{
  Invocation *invocation = self->invocation;
  g_autoptr (DriverScan) scan =
      driver_scan_start (invocation->engine, DRIVER_SCAN_ATTRIBUTES, invocation->cancellable, error);
  if (scan == NULL)
    return FALSE;

  gint64 deadline = get_ordering_deadline (self);
  for (const DriverScanAnswer *answer; (answer = driver_scan_next (scan, deadline));)
    for (guint i = 0; answer->platforms && i < answer->platforms->len; i++)
      add_platform (self, answer->platforms->pdata[i]);
  return report_scan_end (invocation, self->document, scan, error);
}

/* @query is a device's place in the report, or words of its name, its platform's or its driver's. */
static gboolean
gather_saved_device (Info *self, GPtrArray *saved, const char *query, GError **error)
{
  guint64 index;
  gboolean by_index = g_ascii_string_to_unsigned (query, 10, 0, REPORT_MAX_DEVICES - 1, &index, NULL);

  for (guint i = 0; i < saved->len; i++)
    {
      const PlatformReport *platform = saved->pdata[i];
      g_autofree char *platform_name = properties_dup_name (&platform->platform, "CL_PLATFORM_NAME");
      for (guint d = 0; d < platform->devices->len; d++)
        {
          g_autofree char *name =
              properties_dup_name (&g_array_index (platform->devices, Properties, d), "CL_DEVICE_NAME");
          g_autofree char *names = g_strjoin (" ", platform->driver, platform_name, name, NULL);
          if (by_index ? index-- == 0 : report_text_matches (names, query))
            return add_device (self, platform, d, error);
        }
    }
  return refuse (error, _ ("No device in %s matches \"%s\". Add --summary, without -d, to list them."), self->from,
                 query);
}

static gboolean
gather (Info *self, GError **error)
{
  g_autoptr (GPtrArray) saved = self->from ? report_load (self->from, error) : NULL;
  if (self->from && saved == NULL)
    return FALSE;

  for (char **query = self->devices; query && *query; query++)
    if (!(saved ? gather_saved_device (self, saved, *query, error) : gather_device (self, *query, error)))
      return FALSE;
  if (self->devices)
    return TRUE;

  if (saved == NULL)
    return self->property ? gather_device (self, NULL, error) : gather_all (self, error);
  for (guint i = 0; i < saved->len; i++)
    add_platform (self, saved->pdata[i]);
  if (saved->len == 0)
    terminal_line (stderr, STYLE_WARNING, "%s", _ ("The report has no platform."));
  return TRUE;
}

static gboolean
check_flags (const Info *self, GError **error)
{
  const InfoView *view = &self->view;

  if (!!self->property + self->diff + !!self->report + view->summary > 1)
    return refuse (error, _ ("Give only one of --summary, --property, --diff and --report."));
  if ((self->property || self->report || view->summary) && (view->search || view->meanings))
    return refuse (error, _ ("--search and --meanings do not go with --summary, --property or --report."));
  if (self->property && self->devices && self->devices[1])
    return refuse (error, _ ("--property gives one value. Give -d only once."));
  if (self->report
      && ((self->from && files_are_same (self->from, self->report))
          || (self->against && files_are_same (self->against, self->report))))
    return refuse (error, _ ("%s is the report that is read, and would be lost. Give --report another name."),
                   self->report);
  return self->report == NULL || report_check_path (self->report, error);
}

static gboolean
answer (Info *self, GError **error)
{
  if (!check_flags (self, error))
    return FALSE;

  g_autoptr (GPtrArray) saved = self->against ? report_load (self->against, error) : NULL;
  if ((self->against && saved == NULL) || !gather (self, error))
    return FALSE;

  if (self->property)
    return info_answer_property (self->invocation, self->document, self->platforms, self->property, error);
  if (self->report)
    {
      Engine *engine = self->invocation->engine;
      g_autoptr (Health) health =
          self->from ? NULL : health_gather (engine, engine_get_home (engine), self->invocation->cancellable);

      return !g_cancellable_set_error_if_cancelled (self->invocation->cancellable, error)
             && report_save (self->platforms, health, self->report, error);
    }
  if (self->diff)
    {
      g_autofree char *name = saved ? g_filename_display_basename (self->against) : NULL;
      return info_answer_diff (self->invocation, self->document, self->platforms, saved, name, &self->view, error);
    }

  if (self->search && self->n_rows == 0 && !self->invocation->json)
    terminal_line (stderr, STYLE_PLAIN, _ ("No attribute matches \"%s\"."), self->search);
  return TRUE;
}

int
command_info (Invocation *invocation)
{
  g_auto (Info) self = {
    invocation,
    json_object_new_object (),
    .platforms = g_ptr_array_new_with_free_func ((GDestroyNotify) platform_report_unref),
  };
  const GOptionEntry entries[] = {
    { "device", 'd', 0, G_OPTION_ARG_FILENAME_ARRAY, &self.devices,
      N_ ("Only this device: its index, cpu, gpu, or part of a name; may be repeated"), N_ ("DEV") },
    { "summary", 0, 0, G_OPTION_ARG_NONE, &self.view.summary, N_ ("Show only each device's summary") },
    { "search", 's', 0, G_OPTION_ARG_FILENAME, &self.search,
      N_ ("Show only the attributes with these words in their name or value"), N_ ("WORDS") },
    { "meanings", 'm', 0, G_OPTION_ARG_NONE, &self.view.meanings,
      N_ ("Add each attribute's OpenCL name, raw value and meaning") },
    { "property", 'p', 0, G_OPTION_ARG_FILENAME, &self.property,
      N_ ("Write one raw value, such as that of CL_DEVICE_LOCAL_MEM_SIZE"), N_ ("NAME") },
    { "diff", 0, 0, G_OPTION_ARG_NONE, &self.diff, N_ ("Show side by side where the devices differ") },
    { "against", 0, 0, G_OPTION_ARG_FILENAME, &self.against, N_ ("Like --diff, with the devices of a JSON report too"),
      N_ ("FILE") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &self.from, N_ ("Ask a JSON report instead of the drivers"), N_ ("FILE") },
    { "report", 'o', 0, G_OPTION_ARG_FILENAME, &self.report, N_ ("Save a report, as .json or .md"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  self.diff |= self.against != NULL;
  self.view.search = self.search;
  if (is_listing (&self))
    json_ensure_array (self.document, "platforms");
  json_ensure_array (self.document, "failed");

  g_autoptr (GError) error = NULL;
  answer (&self, &error);
  return invocation_finish (invocation, self.document, error);
}
