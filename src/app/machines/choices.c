#include "app/machines/choices.h"

#include <glib/gi18n.h>

#include "app/machines/saved-machines.h"
#include "app/widgets/connection.h"

typedef struct
{
  GPtrArray *rows;
  const char *wanted;
  gboolean has_headings;
  guint in_use;
} Listing;

G_DEFINE_FINAL_TYPE (StudioChoice, studio_choice, G_TYPE_OBJECT)

static void
studio_choice_finalize (GObject *object)
{
  StudioChoice *self = STUDIO_CHOICE (object);

  g_free (self->label);
  g_free (self->title);
  g_clear_pointer (&self->machine, machine_unref);
  g_clear_pointer (&self->device, device_unref);
  G_OBJECT_CLASS (studio_choice_parent_class)->finalize (object);
}

static void
studio_choice_class_init (StudioChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_choice_finalize;
}

static void
studio_choice_init (StudioChoice *self)
{
}

gboolean
studio_choice_equal (StudioChoice *self, StudioChoice *other)
{
  return self->kind == other->kind && self->machine == other->machine && self->device == other->device
         && self->is_nested == other->is_nested && g_str_equal (self->label, other->label)
         && g_str_equal (self->title, other->title);
}

static StudioChoice *
add_row (Listing *listing, ChoiceKind kind, Machine *machine, const char *label)
{
  StudioChoice *row = g_object_new (STUDIO_TYPE_CHOICE, NULL);
  const char *name = machine ? machine_get_name (machine) : NULL;

  row->kind = kind;
  row->label = g_strdup (label);
  row->title = name ? g_strdup_printf ("%s: %s", name, label) : g_strdup (label);
  row->machine = machine ? machine_ref (machine) : NULL;
  row->is_nested = listing->has_headings && machine && kind != CHOICE_HEADING;
  g_ptr_array_add (listing->rows, row);
  return row;
}

/* Whether the driver of a choice on this machine has yet to answer. */
static gboolean
is_awaited (const char *wanted, GPtrArray *drivers)
{
  for (guint i = 0; i < drivers->len; i++)
    {
      g_autofree char *prefix = g_strconcat (driver_get_name (drivers->pdata[i]), "/", NULL);
      if (g_str_has_prefix (wanted, prefix))
        return driver_get_state (drivers->pdata[i]) == DRIVER_WAITING;
    }
  return FALSE;
}

static gboolean
has_id (gconstpointer device, gconstpointer id)
{
  return g_str_equal (((const Device *) device)->id, id);
}

/* The place among @devices of the one to use, or their number. Here, the best so far stands in for a missing choice, so
 * that a driver that hangs holds up nothing. Another machine's GPU is worth waiting for. */
static guint
find_in_use (const char *wanted, Machine *machine, GPtrArray *drivers, GPtrArray *devices, gboolean is_complete)
{
  g_autoptr (Device) best = machine_get_default_device (machine);
  gboolean waits = machine_get_name (machine) ? !is_complete : is_awaited (wanted, drivers);
  guint place;

  if (g_ptr_array_find_with_equal_func (devices, wanted, has_id, &place))
    return place;
  if (best && !waits && g_ptr_array_find_with_equal_func (devices, best->id, has_id, &place))
    return place;
  return is_complete ? 0 : devices->len;
}

static void
add_stand_in (Listing *listing, Machine *machine, gboolean is_complete, gboolean is_chosen)
{
  if (connection_is_up (machine))
    {
      const char *label = is_complete ? _ ("No Device") : _ ("Looking for Devices…");
      add_row (listing, CHOICE_MACHINE, machine, label)->is_looking = !is_complete;
    }
  else if (is_chosen || machine_get_state (machine) == MACHINE_CONNECTING)
    add_row (listing, CHOICE_MACHINE, machine, connection_get_state_label (machine));
  else
    add_row (listing, CHOICE_MACHINE, machine, connection_get_switch_label (machine));
}

/* Its devices; then, if there is none or none will do yet, a row that says why; then its drivers that failed. */
static void
add_machine (Listing *listing, Machine *machine, gboolean is_chosen)
{
  gboolean is_complete = machine_is_settled (machine);
  g_autoptr (GPtrArray) drivers = machine_list_drivers (machine);

  if (!connection_is_up (machine))
    g_ptr_array_set_size (drivers, 0);

  g_autoptr (GPtrArray) devices = drivers_list_devices (drivers);
  if (listing->has_headings)
    add_row (listing, CHOICE_HEADING, machine, connection_get_title (machine));

  guint place = is_chosen ? find_in_use (listing->wanted, machine, drivers, devices, is_complete) : 0;
  if (is_chosen)
    listing->in_use = listing->rows->len + place;
  for (guint i = 0; i < devices->len; i++)
    {
      Device *device = devices->pdata[i];
      g_autofree char *label = g_strdup_printf ("%s · %s", device->driver, device->name);
      add_row (listing, CHOICE_DEVICE, machine, label)->device = device_ref (device);
    }
  if (place == devices->len)
    add_stand_in (listing, machine, is_complete, is_chosen);

  for (guint i = 0; i < drivers->len; i++)
    if (driver_get_failure (drivers->pdata[i]))
      {
        const char *name = driver_get_name (drivers->pdata[i]);
        g_autofree char *label = g_strdup_printf (_ ("%s · Failed: Ask the Doctor…"), name);
        StudioChoice *row = add_row (listing, CHOICE_FAILED_DRIVER, machine, label);

        g_free (row->title);
        row->title = connection_qualify (name, machine_get_name (machine));
      }
}

/* A name may hold a colon, so the longest that fits counts. */
static guint
find_chosen (GPtrArray *machines, const char *wanted)
{
  guint chosen = 0;

  for (guint i = 1; i < machines->len; i++)
    if (saved_machines_choice_is_on (wanted, machines->pdata[i])
        && (chosen == 0
            || g_str_has_prefix (machine_get_name (machines->pdata[i]), machine_get_name (machines->pdata[chosen]))))
      chosen = i;
  return chosen;
}

GPtrArray *
choices_list (Engine *engine, const char *wanted, guint *in_use)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (engine);
  Listing listing = { g_ptr_array_new_with_free_func (g_object_unref), wanted, machines->len > 1 };
  guint chosen = find_chosen (machines, wanted);

  for (guint i = 0; i < machines->len; i++)
    add_machine (&listing, machines->pdata[i], i == chosen);
  add_row (&listing, CHOICE_ADD, NULL, _ ("Add a Machine…"));
  if (machines->len > 1)
    add_row (&listing, CHOICE_MANAGE, NULL, _ ("Machines…"));
  *in_use = listing.in_use;
  return listing.rows;
}
