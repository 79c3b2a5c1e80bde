#include "engine/lesson/grading-devices.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "base/resources.h"
#include "base/waiting.h"
#include "engine-resources.h"
#include "engine/goals/goals.h"
#include "engine/lesson/cases.h"

/* Otherwise PoCL compiles a kernel again for each case's local size. */
#define ENVIRONMENT "{'POCL_WORK_GROUP_SPECIALIZATION': '0'}"

/* It is handed over as unsaved text, so nothing is read from here. */
#define TRIAL_PATH "/opcl-grading/trial.cl"

struct GradingDevices
{
  Engine *engine;
  char *lesson_folder;

  GMutex lock;
  Device *cpu;
  Device *confined;        /* its siblings are confined too */
  char *obstacle;          /* why there is none such, once that is known */
  Device *solution, *warm; /* siblings of one of the two */
};

GradingDevices *
grading_devices_new (Engine *engine, const char *lesson_folder)
{
  GradingDevices *self = g_new (GradingDevices, 1);
  *self = (GradingDevices){ g_object_ref (engine), g_strdup (lesson_folder) };
  g_mutex_init (&self->lock);
  return self;
}

static void
drop_workers (GradingDevices *self)
{
  g_clear_pointer (&self->warm, device_unref);
  g_clear_pointer (&self->solution, device_unref);
  g_clear_pointer (&self->confined, device_unref);
}

void
grading_devices_free (GradingDevices *self)
{
  drop_workers (self);
  g_clear_pointer (&self->cpu, device_unref);
  g_mutex_clear (&self->lock);
  g_free (self->obstacle);
  g_free (self->lesson_folder);
  g_object_unref (self->engine);
  g_free (self);
}

static gboolean
find_cpu (GradingDevices *self, GCancellable *cancellable, GError **error)
{
  if (self->cpu == NULL)
    self->cpu = engine_find_device (self->engine, LOCAL_MACHINE ":cpu", cancellable, NULL);
  if (g_cancellable_is_cancelled (cancellable))
    return fail_as_stopped (error);
  return self->cpu
         || refuse (error, _ ("Answers are graded on this machine's processor, which has no OpenCL driver. Install "
                              "PoCL (the package pocl-opencl-icd on Debian and Ubuntu)."));
}

static Device *
make_sibling (const GradingDevices *self)
{
  return device_new_sibling (self->confined ?: self->cpu, g_variant_new_parsed (ENVIRONMENT));
}

static gboolean
check_offered (const Device *device, GCancellable *cancellable, GError **error)
{
  g_autoptr (DeviceList) offered = NULL;
  g_autoptr (Helper) worker = supervisor_get_worker (device->supervisor, &offered, cancellable, error);
  if (worker == NULL)
    return FALSE;

  const char *name = "";
  if (device->number < offered->devices.len)
    g_variant_lookup (offered->devices.items[device->number].properties, "CL_DEVICE_NAME", "&s", &name);
  return g_str_equal (name, device_get_string (device, "CL_DEVICE_NAME"))
         || refuse (error, _ ("A confined driver does not offer %s."), device->name);
}

/* Sets the confined device or the obstacle, unless it is cancelled. */
static gboolean
try_confining (GradingDevices *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *shipped = paths_find_data ("kernels");
  self->confined =
      device_new_confined (self->cpu, (const char *[]){ self->lesson_folder, shipped, NULL }, cancellable, &failure);
  self->solution = self->confined ? make_sibling (self) : NULL;
  if (self->solution && check_offered (self->solution, cancellable, &failure))
    return TRUE;

  drop_workers (self);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return fail_as_stopped (error);
  self->obstacle = g_strdup (failure->message);
  return TRUE;
}

static gboolean
fail_as_unconfined (const char *obstacle, GError **error)
{
  g_set_error (error, FAULT, FAULT_UNCONFINED,
               _ ("An answer runs as native code, and cannot be confined on this machine.\n%s"), obstacle);
  return FALSE;
}

Device *
grading_devices_get (GradingDevices *self, gboolean may_go_unconfined, gboolean stay_warm, Device **for_answer,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (!find_cpu (self, cancellable, error)
      || (!self->confined && !self->obstacle && !try_confining (self, cancellable, error))
      || (self->obstacle && !may_go_unconfined && !fail_as_unconfined (self->obstacle, error)))
    return NULL;

  if (self->solution == NULL)
    self->solution = make_sibling (self);
  if (stay_warm && self->warm == NULL)
    self->warm = make_sibling (self);
  *for_answer = stay_warm ? device_ref (self->warm) : make_sibling (self);
  return device_ref (self->solution);
}

gboolean
grading_devices_confirm (GradingDevices *self, Device *device, GCancellable *cancellable, GError **error)
{
  if (!supervisor_is_confined (device->supervisor))
    return TRUE;

  g_autoptr (GHashTable) unsaved = unsaved_new ();
  g_hash_table_insert (unsaved, g_strdup (TRIAL_PATH),
                       resources_read (engine_get_resource, "/org/opcl/lesson/trial.cl"));
  g_autoptr (Experiment) experiment = experiment_new (TRIAL_PATH);
  experiment_set (experiment, step_field ("trial", STEP_GLOBAL), "1", NULL);
  g_autoptr (Request) request =
      request_new (GOAL_RUN, &(Context){ device, .unsaved = unsaved, .timeout = REQUEST_DEFAULT_TIMEOUT }, experiment);
  g_autoptr (Result) result = request_perform_unattended (request, self->engine, cancellable);
  if (result->error == NULL || g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return TRUE;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (self->obstacle == NULL)
    {
      g_autofree char *reason = cases_describe_error (result, NULL);
      self->obstacle = g_strdup_printf (_ ("A confined driver cannot run any kernel. %s"), reason);
      drop_workers (self);
    }
  return fail_as_unconfined (self->obstacle, error);
}
