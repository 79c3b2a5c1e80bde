#include "engine/run/verdict.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/explain/watchdog.h"
#include "engine/run/canary.h"
#include "opcl/attributes/statuses.h"

/* "blur", or "integrate", "sum". */
static char *
list_kernels (const Plan *plan)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      g_autofree char *quoted = g_strdup_printf ("\"%s\"", g_array_index (plan->steps, PlanStep, i).kernel->name);
      if (strstr (names->str, quoted) == NULL)
        g_string_append_printf (names, names->len ? " / %s" : "%s", quoted);
    }
  return g_string_free (names, FALSE);
}

static void
set_crash (const Result *result, const char *how, GError **error)
{
  const SourceFile *source = result->build->sources->files->pdata[0];
  g_autofree char *kernels = list_kernels (result->plan);
  g_autofree char *file =
      strpbrk (source->name, " \t'\"$&;()*?") ? g_shell_quote (source->name) : g_strdup (source->name);
  g_set_error (error, FAULT, FAULT_CRASH,
               _ ("Kernel %s crashed the driver (%s), most likely by reading or writing outside a buffer. Check "
                  "(\"opcl check %s\") finds the line."),
               kernels, how, file);
}

void
verdict_explain_end (const Result *result, Helper *worker, const GError *failure, double timeout, GError **error)
{
  g_autofree char *kernels = list_kernels (result->plan);
  if (g_error_matches (failure, FAULT, FAULT_TIMEOUT) && result->device->is_simulator)
    g_set_error (
        error, FAULT, FAULT_TIMEOUT,
        _ ("Kernel %s timed out on the simulator after %g s. It is thousands of times slower than a real device: give the experiment smaller [check] sizes, look for a loop that never ends, or raise the time limit (--timeout, or in the app's main menu)."),
        kernels, timeout);
  else if (result->simulator_failed)
    {
      g_set_error (
          error, FAULT, FAULT_CRASH,
          _ ("The simulator crashed while it ran kernel %s (%s). That is a fault in the simulator, or a lack of memory. Try smaller sizes."),
          kernels, failure->message);
      worker_add_last_words (worker, error);
    }
  else if (g_error_matches (failure, FAULT, FAULT_TIMEOUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT,
                 _ ("Kernel %s timed out: it was stopped after %g s. Look for a loop that never ends, or raise the "
                    "time limit (--timeout, or in the app's main menu)."),
                 kernels, timeout);
  else if (g_error_matches (failure, FAULT, FAULT_CRASH))
    {
      set_crash (result, failure->message, error);
      worker_add_last_words (worker, error);
    }
  else
    g_propagate_error (error, g_error_copy (failure));
}

gboolean
verdict_check_status (const Result *result, GVariant *reply, GError **error)
{
  int status = CL_SUCCESS;
  const char *message;
  guint step = G_MAXUINT;
  gboolean running = FALSE;
  if (!g_variant_lookup (reply, "message", "&s", &message))
    return TRUE;
  g_variant_lookup (reply, "status", "i", &status);
  g_variant_lookup (reply, "step", "u", &step);
  g_variant_lookup (reply, "running", "b", &running);

  /* The message names the call and the status, and explains it. */
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    return refuse (error, "%s", message);
  if (!running && step < result->plan->steps->len)
    return refuse (error, _ ("The driver refused to launch kernel \"%s\": %s"),
                   g_array_index (result->plan->steps, PlanStep, step).kernel->name, message);
  if (!running)
    return refuse (error, _ ("The buffers could not be moved to or from the device: %s"), message);

  double waited = 0;
  g_variant_lookup (reply, "waited", "d", &waited);
  g_autofree char *kernels = list_kernels (result->plan);
  if (!watchdog_check (result->device, kernels, waited, error))
    return FALSE;

  /* A GPU reports a stray access as a failed command, where a CPU's driver dies. */
  const StatusRow *row = statuses_find (status);
  set_crash (result, row && status != CL_SUCCESS ? row->name : message, error);
  return FALSE;
}

gboolean
verdict_find_overruns (Result *result, GVariant *reply)
{
  g_autoptr (GVariantIter) overruns = NULL;
  g_variant_lookup (reply, "overruns", "a(ux)", &overruns);

  guint place, earlier = result->findings->len;
  gint64 offset;
  while (overruns && g_variant_iter_next (overruns, "(ux)", &place, &offset) && place < result->plan->buffers->len)
    {
      const PlanBuffer *buffer = &g_array_index (result->plan->buffers, PlanBuffer, place);
      gint64 size = (gint64) buffer->input->type->size;
      gint64 index = offset < 0 ? (offset + 1) / size - 1 : offset / size;
      g_autofree char *kernels = list_kernels (result->plan);
      result_add_finding (
          result, FINDING_OUT_OF_BOUNDS, buffer->name, index,
          g_strdup_printf (
              ngettext ("Kernel %s wrote %s[%jd], but %s has %zu element. Check the index in the kernel, or "
                        "make the buffer larger.",
                        "Kernel %s wrote %s[%jd], but %s has %zu elements. Check the index in the kernel, "
                        "or make the buffer larger.",
                        buffer->input->count),
              kernels, buffer->name, (intmax_t) index, buffer->name, buffer->input->count));
    }
  return result->findings->len > earlier;
}

char *
verdict_describe_mismatch (const char *name, const Array *data, const Array *right, const Comparison *comparison)
{
  g_autofree char *actual = array_format_element (data, comparison->first);
  g_autofree char *expected = array_format_element (right, comparison->first);
  return g_strdup_printf (ngettext ("%s[%zu] is %s, but %s was expected. %zu element of %zu differs.",
                                    "%s[%zu] is %s, but %s was expected. %zu elements of %zu differ.",
                                    comparison->n_different),
                          name, comparison->first, actual, expected, comparison->n_different, data->count);
}

static void
compare_with_expected (Result *result, const PlanBuffer *planned, ResultBuffer *buffer)
{
  const Comparison *comparison = &buffer->comparison;
  buffer->expected = planned->expected;
  comparison_compute (buffer->data, buffer->expected, &planned->tolerance, &buffer->comparison);
  if (!comparison->passes)
    result_add_finding (result, FINDING_MISMATCH, planned->name, (gint64) comparison->first,
                        verdict_describe_mismatch (planned->name, buffer->data, buffer->expected, comparison));
}

static void
count_passes (Result *result, GVariant *reply)
{
  g_autoptr (GVariantIter) outcomes = NULL;
  g_variant_lookup (reply, "passes", "a(tb)", &outcomes);
  g_array_set_size (result->passes, result->plan->loops->len);

  for (guint i = 0; outcomes && i < result->passes->len; i++)
    {
      const PlanLoop *loop = &g_array_index (result->plan->loops, PlanLoop, i);
      gboolean settled;
      if (!g_variant_iter_next (outcomes, "(tb)", &g_array_index (result->passes, guint64, i), &settled))
        break;

      g_array_index (result->passes, guint64, i) = MIN (g_array_index (result->passes, guint64, i), loop->count);
      result->outran_plan |= !settled && loop->n_planned < loop->count;
      if (!settled && loop->flags->len > 0 && !result->plan->ends_early)
        g_ptr_array_add (result->notes,
                         g_strdup_printf (_ ("Loop \"%s\" used up its count before its flag stayed zero. "
                                             "Raise the count."),
                                          loop->name));
    }
}

static void
suspect_race (Result *result)
{
  if (result->device->is_simulator || result->findings->len == 0 || !result_has_only_mismatches (result))
    return;

  for (guint i = 0; i < result->plan->n_run && !result->may_race; i++)
    {
      Usage usage;
      usage_scan (result->build->sources, g_array_index (result->plan->steps, PlanStep, i).kernel->name, &usage);
      result->may_race = usage.uses_groups;
    }
  if (result->may_race)
    g_ptr_array_add (result->notes, g_strdup (_ ("Where work-items share memory, a missing barrier gives wrong values. "
                                                 "Check (\"opcl check\") finds such races.")));
}

void
verdict_judge (Result *result, GVariant *reply)
{
  canary_find_stray_reads (result);
  count_passes (result, reply);

  gboolean changed = FALSE;
  for (guint i = 0; i < result->buffers->len; i++)
    {
      const PlanBuffer *planned = &g_array_index (result->plan->buffers, PlanBuffer, i);
      ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      changed |= buffer->changed;
      if (planned->expected && !result->plan->ends_early)
        compare_with_expected (result, planned, buffer);
    }

  suspect_race (result);
  if (!changed && result->buffers->len > 0)
    g_ptr_array_add (result->notes, g_strdup (_ ("The run changed no buffer. Check the arguments and the range.")));
}

gboolean
verdict_check_findings (const Result *result, GError **error)
{
  if (result->findings->len == 0)
    return TRUE;
  g_set_error_literal (error, FAULT, FAULT_KERNEL, g_array_index (result->findings, Finding, 0).message);
  return FALSE;
}

void
verdict_blame_guesses (const Result *result, GError **error)
{
  g_autofree char *guesses = result_describe_suspects (result);
  if (guesses && (*error)->domain == FAULT)
    g_prefix_error (error, _ ("These were guessed, and may be the cause: %s.\n"), guesses);
}
