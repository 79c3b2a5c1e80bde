/* A device that a driver offers. Immutable and shared. */

#pragma once

#include "engine/devices/supervisor.h"

/* In bytes. The name of a device or a driver is cut there. */
#define DEVICE_MAX_NAME 512

typedef struct
{
  char *id; /* stable between starts: "pocl/pthread-skylake", "box:nvidia/H100"; engine_find_device() takes it */
  char *name, *platform;
  const char *machine; /* NULL for this one */
  char *title;         /* its name, and its machine's if that is another */
  char *driver;        /* "pocl", "nvidia", "oclgrind" */
  const char *type;    /* "gpu", "cpu", "accelerator", "simulator" or "other" */
  gboolean is_simulator;

  guint platform_number;  /* among its driver's platforms */
  guint number;           /* among all of its driver's devices */
  GVariant *properties;   /* a{sv}: the attributes that planning needs, by CL_ name */
  Supervisor *supervisor; /* the warm worker that it shares with its driver's other devices */
} Device;

/* @earlier has the driver's devices so far, to keep ids apart. */
Device *device_new (Supervisor *supervisor, const DeviceInfo *info, const GPtrArray *earlier);

/* The same device with a worker of its own, which gets the variables in @environment (a{ss}; may be NULL). That worker
 * ends with the last reference, or with the engine. */
Device *device_new_sibling (const Device *self, GVariant *environment);

/* A sibling whose workers are confined, and cannot see into the folders in @hidden: see supervisor_new_confined(). */
Device *device_new_confined (const Device *self, const char *const *hidden, GCancellable *cancellable, GError **error);
Device *device_ref (Device *self);
void device_unref (Device *self);

/* One of the properties; 0 or "" where the driver gave none. */
guint64 device_get_number (const Device *self, const char *name);
const char *device_get_string (const Device *self, const char *name);
gboolean device_has_extension (const Device *self, const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Device, device_unref)
