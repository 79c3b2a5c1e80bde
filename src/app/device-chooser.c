#include "app/device-chooser.h"

#include <glib/gi18n.h>

struct _StudioDeviceChooser
{
  AdwBin parent_instance;

  GtkDropDown *list;
  Engine *engine;
  GSettings *settings;
  GPtrArray *devices;
  char *choice;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (StudioDeviceChooser, studio_device_chooser, ADW_TYPE_BIN)

static guint changed_signal;

static gboolean
has_id (gconstpointer device, gconstpointer id)
{
  return g_strcmp0 (((const Device *) device)->id, id) == 0;
}

static void
on_engine_changed (StudioDeviceChooser *self)
{
  gboolean settled = engine_is_settled (self->engine);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  g_clear_pointer (&self->devices, g_ptr_array_unref);
  self->devices = engine_list_devices (self->engine);
  for (guint i = 0; i < self->devices->len; i++)
    {
      const Device *device = self->devices->pdata[i];
      gtk_string_list_take (names, g_strdup_printf ("%s · %s", device->driver, device->name));
    }
  if (self->devices->len == 0)
    gtk_string_list_append (names, settled ? _("No Device") : _("Looking for Devices…"));

  guint position = 0;
  if (!g_ptr_array_find_with_equal_func (self->devices, self->choice, has_id, &position))
    {
      g_autoptr (Device) fallback = engine_get_default_device (self->engine);
      if (fallback)
        g_ptr_array_find_with_equal_func (self->devices, fallback->id, has_id, &position);
      if (settled)
        g_clear_pointer (&self->choice, g_free);
    }

  self->updating = TRUE;
  gtk_drop_down_set_model (self->list, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->list, position);
  self->updating = FALSE;
  gtk_widget_set_sensitive (GTK_WIDGET (self), self->devices->len > 0);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_picked (StudioDeviceChooser *self)
{
  const Device *device = self->updating ? NULL : studio_device_chooser_get_device (self);
  if (device == NULL)
    return;

  g_free (self->choice);
  self->choice = g_strdup (device->id);
  g_settings_set_string (self->settings, "device", device->id);
  g_signal_emit (self, changed_signal, 0);
}

static void
studio_device_chooser_dispose (GObject *object)
{
  StudioDeviceChooser *self = STUDIO_DEVICE_CHOOSER (object);

  self->updating = TRUE;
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
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
studio_device_chooser_init (StudioDeviceChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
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

const char *
studio_device_chooser_get_choice (StudioDeviceChooser *self)
{
  return self->choice;
}

const Device *
studio_device_chooser_get_device (StudioDeviceChooser *self)
{
  guint position = gtk_drop_down_get_selected (self->list);
  return position < self->devices->len ? self->devices->pdata[position] : NULL;
}
