#include "app/device-chooser.h"

#include <glib/gi18n.h>

struct _StudioDeviceChooser
{
  GtkBox parent_instance;

  GtkDropDown *list;
  GtkWidget *warning;

  Engine *engine;
  GSettings *settings;
  GPtrArray *devices;
  char *choice;   /* the id of the device that the user wants, or NULL */
  guint position; /* of the row in use */
  gboolean is_looking, updating;

  Device *picked; /* NULL for a row that is no device */
  guint pick_source;
};

G_DEFINE_FINAL_TYPE (StudioDeviceChooser, studio_device_chooser, GTK_TYPE_BOX)

static guint changed_signal;

static gboolean
has_id (gconstpointer device, gconstpointer id)
{
  return g_strcmp0 (((const Device *) device)->id, id) == 0;
}

/* Whether the driver of the user's choice has yet to answer. */
static gboolean
is_choice_awaited (StudioDeviceChooser *self, GPtrArray *drivers)
{
  for (guint i = 0; self->choice && i < drivers->len; i++)
    {
      g_autofree char *prefix = g_strconcat (driver_get_name (drivers->pdata[i]), "/", NULL);
      if (g_str_has_prefix (self->choice, prefix))
        return driver_get_state (drivers->pdata[i]) == DRIVER_WAITING;
    }
  return FALSE;
}

/* Without a choice, the best device so far stands in, so that a driver that hangs holds up nothing. */
static guint
find_position (StudioDeviceChooser *self, gboolean settled, gboolean choice_is_awaited)
{
  g_autoptr (Device) best = engine_get_default_device (self->engine);
  guint position;

  if (g_ptr_array_find_with_equal_func (self->devices, self->choice, has_id, &position))
    return position;
  if (best && !choice_is_awaited && g_ptr_array_find_with_equal_func (self->devices, best->id, has_id, &position))
    return position;
  return settled ? 0 : self->devices->len;
}

static void
list_failures (StudioDeviceChooser *self, GPtrArray *drivers, GtkStringList *rows)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < drivers->len; i++)
    if (driver_get_failure (drivers->pdata[i]))
      {
        const char *name = driver_get_name (drivers->pdata[i]);
        gtk_string_list_take (rows, g_strdup_printf (_ ("%s · Failed: Ask the Doctor…"), name));
        g_string_append_printf (names, "%s%s", count++ ? ", " : "", name);
      }

  g_autofree char *text =
      g_strdup_printf (ngettext ("A driver has failed: %s", "Drivers have failed: %s", count), names->str);
  gtk_widget_set_tooltip_text (self->warning, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->warning), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_set_visible (self->warning, count > 0);
}

/* Leaves alone the rows that stay, since the list no longer takes keys once its focused row has gone. */
static void
show_rows (StudioDeviceChooser *self, GtkStringList *rows)
{
  GtkStringList *shown = GTK_STRING_LIST (gtk_drop_down_get_model (self->list));
  guint count = g_list_model_get_n_items (G_LIST_MODEL (rows));

  for (guint i = 0; i < count; i++)
    {
      const char *row = gtk_string_list_get_string (rows, i);
      if (g_strcmp0 (row, gtk_string_list_get_string (shown, i)) != 0)
        gtk_string_list_splice (shown, i, 0, (const char *[]){ row, NULL });
    }
  gtk_string_list_splice (shown, count, g_list_model_get_n_items (G_LIST_MODEL (shown)) - count, NULL);
}

/* The rows are the devices; then, if none of them is in use, one that says why; then the drivers that failed. */
static void
on_engine_changed (StudioDeviceChooser *self)
{
  gboolean settled = engine_is_settled (self->engine);
  g_autoptr (GPtrArray) drivers = engine_list_drivers (self->engine);
  gboolean choice_is_awaited = is_choice_awaited (self, drivers);
  g_autoptr (GtkStringList) rows = gtk_string_list_new (NULL);

  g_clear_pointer (&self->devices, g_ptr_array_unref);
  self->devices = engine_list_devices (self->engine);
  for (guint i = 0; i < self->devices->len; i++)
    {
      const Device *device = self->devices->pdata[i];
      gtk_string_list_take (rows, g_strdup_printf ("%s · %s", device->driver, device->name));
    }

  self->position = find_position (self, settled, choice_is_awaited);
  self->is_looking = !settled && self->position == self->devices->len;
  if (self->position == self->devices->len)
    gtk_string_list_append (rows, settled ? _ ("No Device") : _ ("Looking for Devices…"));
  list_failures (self, drivers, rows);

  self->updating = TRUE;
  show_rows (self, rows);
  gtk_drop_down_set_selected (self->list, self->position);
  self->updating = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

/* This waits for an idle moment, since the list cannot be replaced while it handles a click. */
static gboolean
follow_pick (gpointer data)
{
  StudioDeviceChooser *self = data;

  self->pick_source = 0;
  if (self->picked)
    studio_device_chooser_choose (self, self->picked->id);
  else
    {
      on_engine_changed (self);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.doctor", NULL);
    }
  return G_SOURCE_REMOVE;
}

static void
on_picked (StudioDeviceChooser *self)
{
  if (self->updating || self->devices == NULL)
    return;

  guint position = gtk_drop_down_get_selected (self->list);
  g_clear_pointer (&self->picked, device_unref);
  self->picked = position < self->devices->len ? device_ref (self->devices->pdata[position]) : NULL;
  if (self->pick_source == 0)
    self->pick_source = g_idle_add_full (G_PRIORITY_HIGH, follow_pick, self, NULL);
}

static void
studio_device_chooser_dispose (GObject *object)
{
  StudioDeviceChooser *self = STUDIO_DEVICE_CHOOSER (object);

  self->updating = TRUE;
  g_clear_handle_id (&self->pick_source, g_source_remove);
  g_clear_pointer (&self->picked, device_unref);
  g_clear_object (&self->engine);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->devices, g_ptr_array_unref);
  g_clear_pointer (&self->choice, g_free);
  G_OBJECT_CLASS (studio_device_chooser_parent_class)->dispose (object);
}

static void
studio_device_chooser_class_init (StudioDeviceChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_device_chooser_dispose;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_DEVICE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/device-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioDeviceChooser, list);
  gtk_widget_class_bind_template_child (widget_class, StudioDeviceChooser, warning);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
studio_device_chooser_init (StudioDeviceChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Newer GTK names a drop-down after its selected item, which hides what it is for. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

void
studio_device_chooser_set_up (StudioDeviceChooser *self, Engine *engine, GSettings *settings)
{
  g_autofree char *remembered = g_settings_get_string (settings, "device");

  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  self->choice = *remembered ? g_steal_pointer (&remembered) : NULL;
  g_signal_connect_object (engine, "changed", G_CALLBACK (on_engine_changed), self, G_CONNECT_SWAPPED);
  on_engine_changed (self);
}

void
studio_device_chooser_choose (StudioDeviceChooser *self, const char *device_id)
{
  g_free (self->choice);
  self->choice = g_strdup (device_id);
  g_settings_set_string (self->settings, "device", device_id);
  on_engine_changed (self);
}

const Device *
studio_device_chooser_get_device (StudioDeviceChooser *self)
{
  return self->position < self->devices->len ? self->devices->pdata[self->position] : NULL;
}

gboolean
studio_device_chooser_is_looking (StudioDeviceChooser *self)
{
  return self->is_looking;
}
