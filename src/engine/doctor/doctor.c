#include "engine/doctor/doctor.h"

#include <glib/gi18n.h>

#include "base/tasks.h"
#include "base/waiting.h"
#include "engine/doctor/diagnosis.h"

/* Causes come before their symptoms, which are then left unsaid. */
static void (*const checks[]) (Diagnosis *) = {
  check_worker,           /* the loader is missing */
  check_loader,           /* another libOpenCL.so.1 comes first */
  check_vendors_variable, /* OCL_ICD_VENDORS has a form that the loader does not take */
  check_hidden_folder,    /* a variable or the loader hides the system's drivers */
  check_drivers,          /* each .icd file, library and device on its own */
  check_cxx_programs,     /* a driver that needs a newer libstdc++ than programs have */
  check_together,         /* drivers that crash or hang side by side */
  check_reach,            /* a device that ordinary programs miss */
  check_twins,            /* a platform that is listed twice */
  check_permissions,      /* device files */
  check_nvidia_versions,  /* the library against the kernel module */
  check_unregistered,     /* a driver that no .icd file names */
  check_rusticl,          /* RUSTICL_ENABLE */
  check_mali_node,        /* Arm's driver without its kernel module */
  check_gpus,             /* a GPU that no driver serves */
  check_any_device,       /* no driver, or only idle ones */
  check_link_library,     /* libOpenCL.so */
};

typedef struct
{
  Machine *machine;
  DoctorProgress progress;
  gpointer data;
} Call;

typedef struct
{
  GTask *task;
  char *activity;
  double fraction;
} Update;

Checkup *
doctor_examine (Machine *machine, DoctorProgress progress, gpointer data, GCancellable *cancellable, GError **error)
{
  /* That a machine's drivers cannot be listed is for the Doctor to explain; that it cannot be reached is not. */
  g_autoptr (GError) failure = NULL;
  if (machine_get_route (machine))
    {
      machine_look (machine, FALSE);
      machine_wait (machine, cancellable, &failure);
    }
  g_autoptr (Launcher) launcher = machine_dup_launcher (machine);
  if (failure && (launcher == NULL || !link_check (launcher->link, NULL)))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  g_autoptr (Diagnosis) diagnosis = diagnosis_new ();
  diagnosis_gather (diagnosis, launcher, progress, data, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    {
      fail_as_stopped (error);
      return NULL;
    }

  if (launcher->link && !link_check (launcher->link, error))
    return NULL;

  if (launcher->machine)
    diagnosis_note (diagnosis, _ ("All of this is about %s. Run any command of a fix there."), launcher->machine);
  for (gsize i = 0; i < G_N_ELEMENTS (checks) && !diagnosis->stop_checking; i++)
    checks[i](diagnosis);
  return checkup_ref (diagnosis->checkup);
}

static gboolean
deliver_update (gpointer data)
{
  g_autofree Update *update = data;
  g_autoptr (GTask) task = update->task;
  g_autofree char *activity = update->activity;
  const Call *call = g_task_get_task_data (task);
  if (call->progress && !g_task_get_completed (task) && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    call->progress (activity, update->fraction, call->data);
  return G_SOURCE_REMOVE;
}

static void
send_update (const char *activity, double fraction, gpointer task)
{
  Update update = { g_object_ref (task), g_strdup (activity), fraction };
  g_autoptr (GSource) source = g_idle_source_new ();
  g_source_set_priority (source, g_task_get_priority (task));
  g_source_set_callback (source, deliver_update, g_memdup2 (&update, sizeof update), NULL);
  g_source_attach (source, g_task_get_context (task));
}

static void
call_free (gpointer call)
{
  machine_unref (((Call *) call)->machine);
  g_free (call);
}

static void
examine_in_thread (GTask *task, gpointer source, gpointer call, GCancellable *cancellable)
{
  GError *error = NULL;
  Checkup *checkup = doctor_examine (((Call *) call)->machine, send_update, task, cancellable, &error);
  task_return_or_fail (task, checkup, (GDestroyNotify) checkup_unref, error);
}

void
doctor_examine_async (Machine *machine, DoctorProgress progress, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  g_task_set_task_data (task, g_memdup2 (&(Call){ machine_ref (machine), progress, data }, sizeof (Call)), call_free);
  task_run_in_thread (task, examine_in_thread);
}

Checkup *
doctor_examine_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
