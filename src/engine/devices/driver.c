#include "engine/devices/driver.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/tasks.h"
#include "engine/experiment/text-file.h"

struct Driver
{
  Supervisor *supervisor;
  int claimed;

  /* Each of the other two is written once, before the state says so. */
  int state;
  GPtrArray *devices;
  char *failure;
};

Driver *
driver_new (Launcher *launcher, const DriverInfo *info)
{
  g_autofree char *name = text_make_name (info->name, DEVICE_MAX_NAME);
  Driver *self = g_atomic_rc_box_new0 (Driver);
  self->supervisor = supervisor_new (launcher, &(DriverFacts){ name, info->library, info->origin, info->is_simulator });
  self->devices = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  self->failure = g_strdup (info->failure);
  self->state = self->failure ? DRIVER_FAILED : DRIVER_WAITING;
  return self;
}

Driver *
driver_ref (Driver *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
driver_clear (gpointer data)
{
  Driver *self = data;
  g_ptr_array_unref (self->devices);
  g_object_unref (self->supervisor);
  g_free (self->failure);
}

void
driver_unref (Driver *self)
{
  g_atomic_rc_box_release_full (self, driver_clear);
}

gboolean
driver_claim (Driver *self)
{
  return g_atomic_int_compare_and_exchange (&self->claimed, FALSE, TRUE);
}

void
driver_probe (Driver *self, GCancellable *cancellable)
{
  if (driver_get_state (self) != DRIVER_WAITING)
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (DeviceList) entries = NULL;
  g_autoptr (Helper) worker = supervisor_get_worker (self->supervisor, &entries, cancellable, &error);

  /* A failure here lasts, and this one is not the driver's. */
  if (g_error_matches (error, FAULT, FAULT_KILLED))
    {
      g_clear_error (&error);
      worker = supervisor_get_worker (self->supervisor, &entries, cancellable, &error);
    }
  for (guint i = 0; worker && i < entries->devices.len; i++)
    g_ptr_array_add (self->devices, device_new (self->supervisor, &entries->devices.items[i], self->devices));

  self->failure = error ? g_strdup (error->message) : NULL;
  g_atomic_int_set (&self->state, error ? DRIVER_FAILED : DRIVER_READY);
}

Supervisor *
driver_get_supervisor (Driver *self)
{
  return self->supervisor;
}

const char *
driver_get_name (Driver *self)
{
  return supervisor_get_facts (self->supervisor)->name;
}

const char *
driver_get_library (Driver *self)
{
  return supervisor_get_facts (self->supervisor)->library;
}

const char *
driver_get_machine (Driver *self)
{
  return supervisor_get_machine (self->supervisor);
}

DriverState
driver_get_state (Driver *self)
{
  return g_atomic_int_get (&self->state);
}

const char *
driver_get_failure (Driver *self)
{
  return driver_get_state (self) == DRIVER_FAILED ? self->failure : NULL;
}

GPtrArray *
driver_list_devices (Driver *self)
{
  GPtrArray *devices = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  for (guint i = 0; driver_get_state (self) == DRIVER_READY && i < self->devices->len; i++)
    g_ptr_array_add (devices, device_ref (self->devices->pdata[i]));
  return devices;
}

GPtrArray *
drivers_list_devices (GPtrArray *drivers)
{
  GPtrArray *devices = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  for (guint i = 0; i < drivers->len; i++)
    g_ptr_array_extend_and_steal (devices, driver_list_devices (drivers->pdata[i]));
  return devices;
}

static DescribeReply *
ask_for_description (Driver *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (Helper) worker = supervisor_get_worker (self->supervisor, NULL, cancellable, error);
  if (worker == NULL)
    return NULL;

  g_autoptr (GError) failure = NULL;
  DescribeReply *reply = helper_ask (worker, &call_describe, NULL, supervisor_get_patience (), cancellable, &failure);
  if (reply == NULL && failure->domain == FAULT && failure->code != FAULT_LOST && failure->code != FAULT_KILLED)
    g_set_error (error, FAULT, failure->code,
                 _ ("The driver \"%s\" failed when asked for its attributes (%s). Reinstall it, or remove it."),
                 driver_get_name (self), failure->message);
  else if (reply == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return reply;
}

GPtrArray *
driver_describe (Driver *self, GCancellable *cancellable, GError **error)
{
  if (driver_get_failure (self))
    {
      refuse (error, "%s", self->failure);
      return NULL;
    }

  g_autoptr (GError) failure = NULL;
  g_autoptr (DescribeReply) reply = ask_for_description (self, cancellable, &failure);

  /* A Stop, or the system, has ended the worker under the question. */
  if ((g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED) || g_error_matches (failure, FAULT, FAULT_KILLED))
      && !g_cancellable_is_cancelled (cancellable))
    reply = ask_for_description (self, cancellable, error);
  else if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  if (reply == NULL)
    return NULL;

  if (reply->platforms.len == 0 && driver_get_state (self) == DRIVER_READY && self->devices->len > 0)
    {
      message_refuse (_ ("It has no platform for the driver's devices."), error);
      return NULL;
    }

  GPtrArray *reports = g_ptr_array_new_with_free_func ((GDestroyNotify) platform_report_unref);
  for (guint i = 0; i < reply->platforms.len; i++)
    g_ptr_array_add (
        reports, platform_report_new (driver_get_name (self), driver_get_library (self), reply->platforms.items[i]));
  return reports;
}

static void
describe_in_thread (GTask *task, gpointer source, gpointer driver, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *reports = driver_describe (driver, cancellable, &error);
  task_return_or_fail (task, reports, (GDestroyNotify) g_ptr_array_unref, error);
}

void
driver_describe_async (Driver *self, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_task_data (task, driver_ref (self), (GDestroyNotify) driver_unref);
  task_run_in_thread (task, describe_in_thread);
}

GPtrArray *
driver_describe_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
