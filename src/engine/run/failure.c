#include "engine/run/failure.h"

#include <CL/cl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdint.h>

#include "base/fault.h"
#include "engine/explain/watchdog.h"
#include "engine/plan/launch-limits.h"
#include "opcl/attributes/statuses.h"
#include "protocol/crash-notes.h"

/* NVIDIA's status for an illegal read or write. */
#define NVIDIA_BAD_ACCESS (-9999)

static char *
quote_source (const Result *result)
{
  const SourceFile *source = result->build->sources->files->pdata[0];
  return strpbrk (source->name, " \t'\"$&;()*?") ? g_shell_quote (source->name) : g_strdup (source->name);
}

/* A CPU driver keeps the private memory of a whole work-group on one stack. @note has the bytes needed and those there
 * are. */
static void
explain_stack_overflow (const Result *result, const char *kernels, const char *note, GError **error)
{
  char *rest;
  guint64 needed = g_ascii_strtoull (note, &rest, 10), room = g_ascii_strtoull (rest, NULL, 10);
  g_autofree char *needed_text = g_format_size_full (needed, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *room_text = g_format_size_full (room, G_FORMAT_SIZE_IEC_UNITS);

  const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, 0);
  gsize most = (gsize) (0.9 * (double) range_get_count (&step->local) * (double) room / (double) MAX (needed, 1));
  Range group = launch_limits_find_group (result->device, step, most);
  g_autofree char *local = range_to_string (&group);
  g_autofree char *remedy = result->plan->steps->len == 1 && most > 0
                                ? g_strdup_printf (_ ("Use local size %s."), local)
                                : g_strdup (_ ("Use a smaller local size, or keep large arrays in a buffer."));
  g_set_error (error, FAULT, FAULT_CRASH,
               _ ("Kernel %s needs at least %s of private memory for a work-group, but the driver has room for %s. %s"),
               kernels, needed_text, room_text, remedy);
}

static void
explain_crash (Result *result, Helper *worker, const char *kernels, const char *how, GError **error)
{
  g_autofree char *words = helper_get_last_words (worker);
  g_autofree char *file = quote_source (result);
  const char *overflow = strstr (words, CRASH_NOTE_STACK);
  if (overflow)
    {
      explain_stack_overflow (result, kernels, overflow + strlen (CRASH_NOTE_STACK), error);
      return;
    }

  /* Only on a CPU is a kernel's bad address one of the worker's. */
  gboolean runs_in_worker = g_str_equal (result->device->type, "cpu");
  gboolean is_bad_address = g_str_equal (how, g_strsignal (SIGSEGV)) || g_str_equal (how, g_strsignal (SIGBUS));
  result->check_may_tell = runs_in_worker && !strstr (words, CRASH_NOTE_COMPILER) && result->goal == GOAL_RUN;
  if (result->check_may_tell)
    result->crash = g_strdup_printf (_ ("Kernel %s crashed the driver (%s)."), kernels, how);
  if (result->check_may_tell && is_bad_address)
    g_set_error (error, FAULT, FAULT_CRASH,
                 _ ("Kernel %s crashed the driver (%s), most likely by reading or writing outside a buffer. Check "
                    "(\"opcl check %s\") finds the line."),
                 kernels, how, file);
  else if (result->check_may_tell)
    g_set_error (
        error, FAULT, FAULT_CRASH,
        _ ("Kernel %s crashed the driver (%s). Check (\"opcl check %s\") tells whether the kernel is at fault."),
        kernels, how, file);
  else if (runs_in_worker && !strstr (words, CRASH_NOTE_COMPILER))
    g_set_error (error, FAULT, FAULT_CRASH, _ ("Kernel %s crashed the driver (%s)."), kernels, how);
  else
    g_set_error (error, FAULT, FAULT_CRASH,
                 _ ("The driver crashed in its own code while it launched kernel %s (%s). Try another device, or "
                    "update the driver."),
                 kernels, how);
  worker_add_last_words (worker, error);
}

void
failure_explain_end (Result *result, Helper *worker, const GError *failure, double timeout, GError **error)
{
  g_autofree char *kernels = plan_list_kernels (result->plan);
  if (g_error_matches (failure, FAULT, FAULT_TIMEOUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT,
                 _ ("Kernel %s timed out: it was stopped after %g s. Look for a loop that never ends, or raise the "
                    "time limit (--timeout, or in the app's main menu)."),
                 kernels, timeout);
  else if (g_error_matches (failure, FAULT, FAULT_CRASH))
    explain_crash (result, worker, kernels, failure->message, error);
  else
    g_propagate_error (error, g_error_copy (failure));
}

/* Kernel "blur", with its step and pass where there is more than one launch. */
static char *
describe_launch (const Plan *plan, guint place, guint64 pass)
{
  const PlanStep *step = &g_array_index (plan->steps, PlanStep, place);
  if (plan_find_loop (plan, place))
    return g_strdup_printf (_ ("\"%s\" (step \"%s\", pass %ju)"), step->kernel->name, step->name, (uintmax_t) pass);
  if (plan->steps->len > 1)
    return g_strdup_printf (_ ("\"%s\" (step \"%s\")"), step->kernel->name, step->name);
  return g_strdup_printf ("\"%s\"", step->kernel->name);
}

gboolean
failure_check_status (Result *result, const RunFailure *failure, GError **error)
{
  int status = failure->status;
  const char *message = failure->message;
  if (message == NULL)
    return TRUE;

  /* The message names the call and the status, and explains it. */
  gboolean lacks_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
  if (failure->step >= result->plan->steps->len)
    return lacks_memory ? refuse (error, "%s", message)
                        : refuse (error, _ ("The buffers could not be moved to or from the device: %s"), message);

  g_autofree char *launch = describe_launch (result->plan, failure->step, failure->pass);
  if (!failure->running || lacks_memory)
    return refuse (error, _ ("The driver refused to launch kernel %s: %s"), launch, message);
  if (!watchdog_check (result->device, launch, failure->waited, error))
    return FALSE;

  const StatusRow *row = statuses_find (status);
  g_autofree char *name = row ? g_strdup (row->name) : g_strdup_printf ("%d", status);
  g_autofree char *file = quote_source (result);
  result->check_may_tell = result->goal == GOAL_RUN;
  result->crash = g_strdup_printf (_ ("Kernel %s failed on the device, with the status %s."), launch, name);
  if (!result->check_may_tell)
    g_set_error_literal (error, FAULT, FAULT_CRASH, result->crash);
  else if (status == NVIDIA_BAD_ACCESS)
    g_set_error (error, FAULT, FAULT_CRASH,
                 _ ("Kernel %s failed on the device, which reports an illegal read or write (%d). Check "
                    "(\"opcl check %s\") finds the line."),
                 launch, status, file);
  else
    g_set_error (error, FAULT, FAULT_CRASH,
                 _ ("Kernel %s failed on the device, with the status %s. The driver does not say why. Check "
                    "(\"opcl check %s\") tells whether the kernel is at fault."),
                 launch, name, file);
  return FALSE;
}
