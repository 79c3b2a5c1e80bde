/* Which device a person means. */

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/devices/engine.h"

/* A longer number is part of a name, such as "3090". */
#define MAX_INDEX_DIGITS 2

typedef enum
{
  MATCH_TYPE,
  MATCH_INDEX,
  MATCH_ID,
  MATCH_NAME,
  MATCH_REAL,
} MatchKind;

typedef struct
{
  MatchKind kind;
  const char *text;
  guint64 index; /* counts down as devices go by */
} Match;

static const Match defaults[] = { { MATCH_TYPE, "gpu" }, { MATCH_TYPE, "cpu" }, { MATCH_REAL } };

static gboolean
contains (const char *text, const char *part)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_part = g_utf8_casefold (part, -1);
  return strstr (folded_text, folded_part) != NULL;
}

/* The simulator is too slow to be a default, unless it has the loader's place: then all programs run on it. */
static gboolean
may_be_default (Supervisor *supervisor)
{
  const DriverFacts *facts = supervisor_get_facts (supervisor);
  return !facts->is_simulator || g_str_has_suffix (facts->origin, "/libOpenCL.so.1");
}

static gboolean
accepts (Match *match, const Device *device)
{
  switch (match->kind)
    {
    case MATCH_TYPE:
      return g_ascii_strcasecmp (device->type, match->text) == 0;
    case MATCH_INDEX:
      return match->index-- == 0;
    case MATCH_ID:
      return g_str_equal (device->id + (device->machine ? strlen (device->machine) + 1 : 0), match->text);
    case MATCH_NAME:
      return contains (device->driver, match->text) || contains (device->platform, match->text)
             || contains (device->name, match->text);
    default:
      return may_be_default (device->supervisor);
    }
}

static Device *
pick (GPtrArray *devices, Match *match)
{
  for (guint i = 0; i < devices->len; i++)
    if (accepts (match, devices->pdata[i]))
      return device_ref (devices->pdata[i]);
  return NULL;
}

Device *
machine_get_default_device (Machine *self)
{
  g_autoptr (GPtrArray) drivers = machine_list_drivers (self);
  g_autoptr (GPtrArray) devices = drivers_list_devices (drivers);
  Device *device = NULL;
  for (gsize i = 0; device == NULL && i < G_N_ELEMENTS (defaults); i++)
    device = pick (devices, &(Match){ defaults[i].kind, defaults[i].text });
  return device;
}

Device *
engine_get_default_device (Engine *self)
{
  return machine_get_default_device (engine_get_home (self));
}

/* Asks @drivers side by side and takes the first match in their order, so that the answer does not depend on their
 * speed. Returns TRUE when the search is over: with a device, or with an error. */
static gboolean
search (Engine *self, GPtrArray *drivers, Match match, Device **found, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < drivers->len; i++)
    engine_start_driver (self, drivers->pdata[i]);

  for (guint i = 0; *found == NULL && i < drivers->len; i++)
    {
      if (!engine_wait_for_driver (self, drivers->pdata[i], cancellable, error))
        return TRUE;
      g_autoptr (GPtrArray) devices = driver_list_devices (drivers->pdata[i]);
      *found = pick (devices, &match);
    }
  return *found != NULL;
}

static gboolean
is_candidate (Driver *driver, const char *query)
{
  return may_be_default (driver_get_supervisor (driver));
}

static gboolean
is_named (Driver *driver, const char *query)
{
  const char *name = driver_get_name (driver);
  return contains (name, query) || (g_str_has_prefix (query, name) && query[strlen (name)] == '/');
}

static GPtrArray *
select_drivers (GPtrArray *drivers, gboolean (*wanted) (Driver *, const char *), const char *query)
{
  GPtrArray *selected = g_ptr_array_new ();
  for (guint i = 0; i < drivers->len; i++)
    if (wanted (drivers->pdata[i], query))
      g_ptr_array_add (selected, drivers->pdata[i]);
  return selected;
}

static void
describe_drivers (GString *message, GPtrArray *drivers)
{
  guint index = 0;
  for (guint i = 0; i < drivers->len; i++)
    {
      Driver *driver = drivers->pdata[i];
      g_autoptr (GPtrArray) devices = driver_list_devices (driver);
      for (guint d = 0; d < devices->len; d++)
        g_string_append_printf (message, "\n  %u  %s (%s)", index++, ((Device *) devices->pdata[d])->name,
                                driver_get_name (driver));

      if (driver_get_failure (driver))
        g_string_append_printf (message, "\n  -  %s", driver_get_failure (driver));
      else if (devices->len == 0 && driver_get_state (driver) == DRIVER_READY)
        {
          g_string_append (message, "\n  -  ");
          g_string_append_printf (message, _ ("The driver \"%s\" offers no device."), driver_get_name (driver));
        }
    }
}

static void
refuse_query (GPtrArray *drivers, const char *query, GError **error)
{
  g_autoptr (GString) message = g_string_new (NULL);
  if (query && drivers->len > 0)
    g_string_printf (message, _ ("No device matches \"%s\". Choose one by its number, or by part of its name:"), query);
  else
    g_string_assign (message, _ ("There is no OpenCL device to run on. Install your GPU's driver, or PoCL for the "
                                 "processor (the package pocl-opencl-icd on Debian and Ubuntu)."));
  describe_drivers (message, drivers);
  g_string_append_printf (message, "\n%s",
                          _ ("The Doctor (\"opcl doctor\", or in the app's Tools menu) says why a device is missing."));
  refuse (error, "%s", message->str);
}

static gboolean
search_query (Engine *self, GPtrArray *drivers, const char *query, Device **found, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (GPtrArray) candidates = select_drivers (drivers, is_candidate, NULL);
  for (gsize i = 0; query == NULL && i < G_N_ELEMENTS (defaults); i++)
    if (search (self, candidates, defaults[i], found, cancellable, error))
      return TRUE;
  if (query == NULL)
    return FALSE;

  if (g_ascii_strcasecmp (query, "cpu") == 0 || g_ascii_strcasecmp (query, "gpu") == 0)
    return search (self, candidates, (Match){ MATCH_TYPE, query }, found, cancellable, error);

  guint64 index;
  if (strlen (query) <= MAX_INDEX_DIGITS && g_ascii_string_to_unsigned (query, 10, 0, G_MAXUINT, &index, NULL))
    return search (self, drivers, (Match){ MATCH_INDEX, query, index }, found, cancellable, error);

  g_autoptr (GPtrArray) named = select_drivers (drivers, is_named, query);
  return search (self, named, (Match){ MATCH_ID, query }, found, cancellable, error)
         || search (self, named, (Match){ MATCH_NAME, query }, found, cancellable, error)
         || search (self, drivers, (Match){ MATCH_NAME, query }, found, cancellable, error);
}

/* The machine that @query names at its start, which is then stepped over; otherwise the home. NULL stands for the
 * user's default query. */
static Machine *
find_machine (Engine *self, const char **query)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (self);
  Machine *found = engine_get_home (self);
  gsize longest = 0;

  if (*query == NULL)
    *query = g_getenv ("OPCL_DEVICE");
  for (guint i = 0; *query && i < machines->len; i++)
    {
      const char *name = machine_get_name (machines->pdata[i]) ?: LOCAL_MACHINE;
      gsize length = strlen (name) + 1;
      if (length > longest && g_str_has_prefix (*query, name) && (*query)[length - 1] == ':')
        {
          found = machines->pdata[i];
          longest = length;
        }
    }
  if (longest > 0)
    *query += longest;
  return machine_ref (found);
}

gboolean
engine_check_connected (Engine *self, const char *query, GError **error)
{
  g_autoptr (Machine) machine = find_machine (self, &query);
  if (machine == engine_get_home (self) || machine_get_route (machine) == NULL
      || machine_get_state (machine) == MACHINE_CONNECTED)
    return TRUE;

  g_autofree char *status = machine_dup_status (machine);
  return status ? refuse (error, "%s", status) : refuse (error, _ ("%s is not connected."), machine_get_name (machine));
}

Device *
engine_find_device (Engine *self, const char *query, GCancellable *cancellable, GError **error)
{
  g_autoptr (Machine) machine = find_machine (self, &query);
  machine_look (machine, FALSE);
  if (!machine_wait (machine, cancellable, error))
    return NULL;

  g_autofree char *text = query && *query ? g_utf8_make_valid (query, -1) : NULL;
  g_autoptr (GPtrArray) drivers = machine_list_drivers (machine);

  /* A lost connection is the better reason for finding none. */
  Device *found = NULL;
  if (!search_query (self, drivers, text, &found, cancellable, error)
      && engine_ask_drivers (self, drivers, cancellable, error) && machine_wait (machine, cancellable, error))
    refuse_query (drivers, text, error);
  return found;
}
