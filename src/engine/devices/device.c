#include "engine/devices/device.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "engine/experiment/text-file.h"
#include "opcl/attributes/attributes.h"

static const char *
get_type_name (const Device *self)
{
  guint64 type = device_get_number (self, "CL_DEVICE_TYPE");
  if (self->is_simulator)
    return "simulator";
  if (type & CL_DEVICE_TYPE_GPU)
    return "gpu";
  if (type & CL_DEVICE_TYPE_CPU)
    return "cpu";
  return type & CL_DEVICE_TYPE_ACCELERATOR ? "accelerator" : "other";
}

Device *
device_new (Supervisor *supervisor, const DeviceInfo *info, const GPtrArray *earlier)
{
  Device *self = g_atomic_rc_box_new0 (Device);
  self->platform_number = info->platform_number;
  self->platform = g_strdup (info->platform);
  self->properties = g_variant_ref (info->properties);
  self->name = text_make_name (device_get_string (self, "CL_DEVICE_NAME"), DEVICE_MAX_NAME);
  self->driver = g_strdup (supervisor_get_facts (supervisor)->name);
  self->is_simulator = supervisor_get_facts (supervisor)->is_simulator;
  self->type = get_type_name (self);
  self->number = earlier->len;
  self->supervisor = g_object_ref (supervisor);

  guint twins = 0;
  for (guint i = 0; i < earlier->len; i++)
    twins += g_str_equal (((Device *) earlier->pdata[i])->name, self->name);
  g_autofree char *id = twins ? g_strdup_printf ("%s/%s#%u", self->driver, self->name, twins + 1)
                              : g_strdup_printf ("%s/%s", self->driver, self->name);

  self->machine = supervisor_get_machine (supervisor);
  self->id = self->machine ? g_strconcat (self->machine, ":", id, NULL) : g_steal_pointer (&id);
  /* Translators: a device's name, and then a machine's. */
  self->title = self->machine ? g_strdup_printf (_ ("%s on %s"), self->name, self->machine) : g_strdup (self->name);
  return self;
}

/* Takes @supervisor. */
static Device *
copy_for (const Device *self, Supervisor *supervisor)
{
  Device *sibling = g_atomic_rc_box_dup (sizeof *self, (Device *) self);
  sibling->id = g_strdup (self->id);
  sibling->name = g_strdup (self->name);
  sibling->title = g_strdup (self->title);
  sibling->platform = g_strdup (self->platform);
  sibling->driver = g_strdup (self->driver);
  sibling->properties = g_variant_ref (self->properties);
  sibling->supervisor = supervisor;
  return sibling;
}

Device *
device_new_sibling (const Device *self, GVariant *environment)
{
  return copy_for (self, supervisor_new_sibling (self->supervisor, environment));
}

Device *
device_new_confined (const Device *self, const char *const *hidden, GCancellable *cancellable, GError **error)
{
  Supervisor *supervisor = supervisor_new_confined (self->supervisor, hidden, cancellable, error);
  return supervisor ? copy_for (self, supervisor) : NULL;
}

Device *
device_ref (Device *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
device_clear (gpointer data)
{
  Device *self = data;
  g_free (self->id);
  g_free (self->name);
  g_free (self->title);
  g_free (self->platform);
  g_free (self->driver);
  g_variant_unref (self->properties);
  g_object_unref (self->supervisor);
}

void
device_unref (Device *self)
{
  g_atomic_rc_box_release_full (self, device_clear);
}

guint64
device_get_number (const Device *self, const char *name)
{
  guint64 number = 0;
  gboolean flag = FALSE;
  return g_variant_lookup (self->properties, name, "t", &number)
             ? number
             : g_variant_lookup (self->properties, name, "b", &flag) && flag;
}

const char *
device_get_string (const Device *self, const char *name)
{
  const char *text = "";
  g_variant_lookup (self->properties, name, "&s", &text);
  return text;
}

gboolean
device_has_extension (const Device *self, const char *extension)
{
  return attribute_words_contain (device_get_string (self, "CL_DEVICE_EXTENSIONS"), extension);
}
