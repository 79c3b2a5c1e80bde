#include "app/tools/inventory.h"

#include <glib/gi18n.h>

#include "app/tools/entry.h"
#include "app/widgets/connection.h"
#include "engine/report/rows.h"

/* One driver's latest answer. A question that is under way holds a reference. */
typedef struct
{
  StudioInventory *inventory; /* NULL once it is gone */
  Driver *driver;
  GPtrArray *reports; /* of PlatformReport, or NULL */
  GError *error;
  gboolean asking, retrying;
} Answer;

struct _StudioInventory
{
  GObject parent_instance;

  Engine *engine;
  GCancellable *cancellable;
  GHashTable *answers; /* Driver → Answer */
  GHashTable *places;  /* key → InventoryPlace */
  GListStore *entries;
  GPtrArray *machines; /* which the places borrow */
  Machine *listed;     /* the one whose places are being added */
};

G_DEFINE_FINAL_TYPE (StudioInventory, studio_inventory, G_TYPE_OBJECT)

static guint changed_signal;

static const struct
{
  const char *type, *label, *icon_name;
} device_types[] = {
  { "gpu", N_ ("GPU"), "video-display-symbolic" },
  { "cpu", N_ ("CPU"), "computer-symbolic" },
  { "accelerator", N_ ("Accelerator"), "media-flash-symbolic" },
  { "simulator", N_ ("Simulator"), "applications-science-symbolic" },
  { "other", N_ ("Device"), "application-x-addon-symbolic" },
};

static void
answer_clear (gpointer data)
{
  Answer *answer = data;

  driver_unref (answer->driver);
  g_clear_pointer (&answer->reports, g_ptr_array_unref);
  g_clear_error (&answer->error);
}

static void
answer_unref (Answer *answer)
{
  g_rc_box_release_full (answer, answer_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Answer, answer_unref)

static void
answer_abandon (gpointer data)
{
  Answer *answer = data;

  answer->inventory = NULL;
  answer_unref (answer);
}

static char *
make_key (const char *kind, Driver *driver, guint number)
{
  const char *machine = driver_get_machine (driver);
  g_autofree char *key = g_strdup_printf ("%s:%s:%u", kind, driver_get_name (driver), number);
  return g_strjoin ("@", key, machine, NULL);
}

/* Takes @key. */
static void
set_place (StudioInventory *self, StudioEntry *entry, char *key, InventoryPlace place)
{
  entry->key = key;
  place.machine = self->listed;
  g_hash_table_insert (self->places, g_strdup (key), g_memdup2 (&place, sizeof place));
}

static void
add_device (StudioInventory *self, GPtrArray *entries, const Device *device, InventoryPlace place)
{
  guint type = 0;

  while (type + 1 < G_N_ELEMENTS (device_types) && !g_str_equal (device_types[type].type, device->type))
    type++;

  g_autofree char *name = properties_dup_name (place.properties, "CL_DEVICE_NAME");
  StudioEntry *entry = studio_entry_add (entries, name, _ (device_types[type].label), ENTRY_NESTED);
  entry->icon_name = device_types[type].icon_name;
  set_place (self, entry, g_strdup (device->id), place);
}

static void
add_platform (StudioInventory *self, GPtrArray *entries, Driver *driver, const PlatformReport *report, guint number)
{
  g_autoptr (GPtrArray) devices = driver_list_devices (driver);
  g_autofree char *name = properties_dup_name (&report->platform, "CL_PLATFORM_NAME");
  guint n_devices = 0;
  StudioEntry *entry;

  entry = studio_entry_add (entries, name, report->devices->len ? _ ("Platform") : _ ("Platform without devices"),
                            ENTRY_HEADING);
  entry->tooltip = g_strdup (report->library);
  set_place (self, entry, make_key ("platform", driver, number),
             (InventoryPlace){ PLACE_PLATFORM, driver, NULL, report, &report->platform });
  if (report->devices->len == 0)
    return;

  entry = studio_entry_add (entries, _ ("Context"), NULL, ENTRY_NESTED | (report->context_error ? ENTRY_FAILED : 0));
  entry->icon_name = report->context_error ? "dialog-warning-symbolic" : "network-workgroup-symbolic";
  set_place (self, entry, make_key ("context", driver, number),
             (InventoryPlace){ PLACE_CONTEXT, driver, NULL, report, &report->context });

  for (guint i = 0; i < devices->len && n_devices < report->devices->len; i++)
    {
      const Device *device = devices->pdata[i];

      if (device->platform_number == number)
        add_device (self, entries, device,
                    (InventoryPlace){ PLACE_DEVICE, driver, NULL, report,
                                      &g_array_index (report->devices, Properties, n_devices++) });
    }
}

static void
add_driver (StudioInventory *self, GPtrArray *entries, const Answer *answer)
{
  Driver *driver = answer->driver;
  const char *problem = answer->error ? answer->error->message : driver_get_failure (driver);
  StudioEntry *entry;

  if (problem)
    {
      entry = studio_entry_add (entries, driver_get_name (driver), _ ("Driver failed"), ENTRY_HEADING | ENTRY_FAILED);
      entry->icon_name = "dialog-warning-symbolic";
    }
  else if (!answer->reports)
    entry = studio_entry_add (entries, driver_get_name (driver), _ ("Waiting for the driver…"), ENTRY_HEADING);
  else
    {
      entry = studio_entry_add (entries, driver_get_name (driver), _ ("Driver without platforms"), ENTRY_HEADING);
      problem = _ ("This driver offers no platform. That is normal where its hardware is not present.");
    }
  entry->tooltip = g_strdup (problem);
  set_place (self, entry, make_key ("driver", driver, 0), (InventoryPlace){ PLACE_DRIVER, driver, problem });
}

static void ask (Answer *answer);
static void update (StudioInventory *self);

static void
on_described (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) reports = driver_describe_finish (result, &error);
  g_autoptr (Answer) answer = data;

  if (!answer->inventory)
    return;

  /* Stop, or a kernel's crash, may have ended the worker in the middle of its answer: that is not the driver's fault.
   */
  answer->asking = FALSE;
  answer->retrying = error && !answer->retrying;
  if (answer->retrying)
    {
      ask (answer);
      return;
    }

  g_clear_pointer (&answer->reports, g_ptr_array_unref);
  g_clear_error (&answer->error);
  answer->reports = g_steal_pointer (&reports);
  answer->error = g_steal_pointer (&error);
  update (answer->inventory);
}

static void
ask (Answer *answer)
{
  if (answer->asking || driver_get_state (answer->driver) != DRIVER_READY)
    return;

  answer->asking = TRUE;
  driver_describe_async (answer->driver, answer->inventory->cancellable, on_described, g_rc_box_acquire (answer));
}

static Answer *
get_answer (StudioInventory *self, Driver *driver)
{
  Answer *answer = g_hash_table_lookup (self->answers, driver);

  if (!answer)
    {
      answer = g_rc_box_new (Answer);
      *answer = (Answer){ self, driver_ref (driver) };
      g_hash_table_insert (self->answers, driver, answer);
    }
  return answer;
}

static gboolean
is_gone (gpointer driver, gpointer answer, gpointer drivers)
{
  return !g_ptr_array_find (drivers, driver, NULL);
}

/* What a lost connection has left behind cannot be asked. */
static GPtrArray *
list_drivers (Machine *machine)
{
  return connection_is_up (machine) ? machine_list_drivers (machine) : g_ptr_array_new ();
}

static void
add_heading (StudioInventory *self, GPtrArray *entries, Machine *machine)
{
  const char *name = machine_get_name (machine);
  StudioEntry *entry =
      studio_entry_add (entries, connection_get_title (machine), name ? connection_get_state_label (machine) : NULL,
                        ENTRY_HEADING | ENTRY_MACHINE);

  entry->icon_name = name ? "network-server-symbolic" : "user-home-symbolic";
  set_place (self, entry, g_strjoin ("@", "machine", name, NULL), (InventoryPlace){ PLACE_MACHINE });
}

static void
add_machine (StudioInventory *self, GPtrArray *entries, Machine *machine)
{
  g_autoptr (GPtrArray) drivers = list_drivers (machine);

  self->listed = machine;
  if (self->machines->len > 1)
    add_heading (self, entries, machine);
  for (guint i = 0; i < drivers->len; i++)
    {
      Answer *answer = get_answer (self, drivers->pdata[i]);

      if (!answer->reports && !answer->error)
        ask (answer);
      if (!answer->reports || answer->reports->len == 0)
        add_driver (self, entries, answer);
      else
        for (guint number = 0; number < answer->reports->len; number++)
          add_platform (self, entries, answer->driver, answer->reports->pdata[number], number);
    }
}

static void
update (StudioInventory *self)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (self->engine);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_object_unref);

  g_hash_table_remove_all (self->places);
  g_hash_table_foreach_remove (self->answers, is_gone, drivers);
  g_clear_pointer (&self->machines, g_ptr_array_unref);
  self->machines = engine_list_machines (self->engine);
  for (guint i = 0; i < self->machines->len; i++)
    add_machine (self, entries, self->machines->pdata[i]);
  studio_entry_update_store (self->entries, entries);
  g_signal_emit (self, changed_signal, 0);
}

void
studio_inventory_refresh (StudioInventory *self, Driver *driver)
{
  GHashTableIter iter;
  Answer *answer;

  g_hash_table_iter_init (&iter, self->answers);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &answer))
    if (!driver || answer->driver == driver)
      ask (answer);
  if (!driver)
    engine_refresh (self->engine);
}

GPtrArray *
studio_inventory_list_reports (StudioInventory *self, Machine *machine)
{
  g_autoptr (GPtrArray) drivers = list_drivers (machine);
  GPtrArray *reports = g_ptr_array_new_with_free_func ((GDestroyNotify) platform_report_unref);

  for (guint i = 0; i < drivers->len; i++)
    {
      const Answer *answer = g_hash_table_lookup (self->answers, drivers->pdata[i]);

      for (guint number = 0; answer && answer->reports && number < answer->reports->len; number++)
        g_ptr_array_add (reports, platform_report_ref (answer->reports->pdata[number]));
    }
  return reports;
}

GListModel *
studio_inventory_get_entries (StudioInventory *self)
{
  return G_LIST_MODEL (self->entries);
}

const InventoryPlace *
studio_inventory_get_place (StudioInventory *self, const char *key)
{
  return g_hash_table_lookup (self->places, key);
}

StudioInventory *
studio_inventory_new (Engine *engine)
{
  StudioInventory *self = g_object_new (STUDIO_TYPE_INVENTORY, NULL);

  self->engine = g_object_ref (engine);
  g_signal_connect_object (engine, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  engine_start (engine);
  update (self);
  return self;
}

static void
studio_inventory_finalize (GObject *object)
{
  StudioInventory *self = STUDIO_INVENTORY (object);

  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_object_unref (self->entries);
  g_hash_table_unref (self->places);
  g_hash_table_unref (self->answers);
  g_ptr_array_unref (self->machines);
  g_object_unref (self->engine);
  G_OBJECT_CLASS (studio_inventory_parent_class)->finalize (object);
}

static void
studio_inventory_class_init (StudioInventoryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = studio_inventory_finalize;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_INVENTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_inventory_init (StudioInventory *self)
{
  self->cancellable = g_cancellable_new ();
  self->answers = g_hash_table_new_full (NULL, NULL, NULL, answer_abandon);
  self->places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->entries = g_list_store_new (STUDIO_TYPE_ENTRY);
}
