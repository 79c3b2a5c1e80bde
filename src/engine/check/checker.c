#include "engine/check/checker.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/check/findings.h"
#include "engine/check/instrumented.h"
#include "engine/check/shadows.h"
#include "engine/check/wording.h"

typedef struct
{
  Job *job;
  gboolean all;
  const Rewritten *rewritten;
  Shadows *shadows;
  GHashTable *events;
  Probing probing;
  guint slice;
  GPtrArray *races;    /* the Events whose partners this run is to find, or NULL */
  gboolean is_refined; /* the last run does not count, and there are better shadows for the next */
  gboolean has_result; /* the buffers and times of one run are in the job's result */
} Checker;

static gboolean
take_records (GBytes *bytes, gpointer data)
{
  Checker *self = data;
  Result *result = self->job->result;
  Records records = { self->rewritten, result->plan->steps->len, g_bytes_get_data (bytes, NULL) };

  self->is_refined = self->races == NULL && shadows_refine (self->shadows, &records);
  if (self->is_refined)
    return FALSE;
  if (!records_collect (&records, self->races ? OPCL_PARTNER : OPCL_EVENTS, self->events) && self->races == NULL)
    result_add_unchecked (
        result, NULL, g_strdup (_ ("There are faults in more places than are listed. Fix these, and check again.")));
  /* The run that a check of bounds follows has given the buffers. */
  if (self->has_result || (self->job->request->check.plan && !self->all))
    return FALSE;
  if (self->job->request->check.counts)
    result->counts = records_read_counts (&records);
  return self->has_result = TRUE;
}

static gboolean
run_once (Checker *self, GError **error)
{
  Job *job = self->job;
  ProbeOptions options = { self->all, shadows_fit_locally (self->shadows) };
  g_autoptr (Build) build =
      job_renew_worker (job, error) ? instrumented_build (job, self->rewritten, &options, error) : NULL;

  if (build == NULL)
    return FALSE;
  self->probing.build = build;
  shadows_describe (self->shadows, self->slice, self->races, &job->request->check, &self->probing);
  return execution_run (job->worker, job->caches, job->result, job->request, &self->probing, job->cancellable, error);
}

static int
compare_sites (gconstpointer a, gconstpointer b)
{
  const Event *first = a, *second = b;

  return first->launch != second->launch ? (first->launch < second->launch ? -1 : 1)
                                         : (int) (first->site - second->site);
}

/* One more run finds the other halves of the first races. */
static gboolean
find_partners (Checker *self, GError **error)
{
  g_autoptr (GList) events = g_list_sort (g_hash_table_get_values (self->events), compare_sites);
  g_autoptr (GPtrArray) races = g_ptr_array_new ();

  for (GList *link = events; link && races->len < OPCL_MAX_WATCHED; link = link->next)
    {
      Event *event = link->data;

      if (event->kind == OPCL_RACED && event->details[1] != 0 && !event->is_watched)
        {
          event->is_watched = TRUE;
          g_hash_table_remove (self->events, GUINT_TO_POINTER (event->site * OPCL_EVENTS + OPCL_PARTNER));
          g_ptr_array_add (races, event);
        }
    }

  self->races = races;
  gboolean ok = races->len == 0 || run_once (self, error);
  self->races = NULL;
  return ok;
}

static gboolean
run_slices (Checker *self, GError **error)
{
  while (self->slice < shadows_count_slices (self->shadows))
    {
      if (!run_once (self, error) || (!self->is_refined && !find_partners (self, error)))
        return FALSE;
      self->slice = self->is_refined ? 0 : self->slice + 1;
    }
  return TRUE;
}

static gboolean
is_native (GapKind kind)
{
  return kind == GAP_ASSEMBLY || kind == GAP_FOREIGN_CALL || kind == GAP_RECURSION;
}

static gboolean
list_gaps (const Job *job, const Rewritten *rewritten, GError **error)
{
  for (guint i = 0; i < rewritten->gaps.len; i++)
    {
      const Gap *gap = &rewritten->gaps.items[i];
      Place place = instrumented_locate (job->result->plan->build->sources, gap->place);
      char *reason = wording_describe_gap (gap);
      gboolean is_refused = job->request->check.refuses_native && is_native (gap->kind);

      if (is_refused)
        g_set_error (error, FAULT, FAULT_KERNEL, _ ("Line %u: %s"), place.line, reason);
      result_add_unchecked (job->result, &place, reason);
      place_clear (&place);
      if (is_refused)
        return FALSE;
    }
  return TRUE;
}

/* The shadows of two groups that are this far apart look alike. */
static void
check_group_counts (Result *result)
{
  for (guint i = 0; i < result->plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, i);
      gsize items = range_get_count (&step->global);

      if (items >= G_MAXUINT
          || (step->local.dimensions > 0 && items / range_get_count (&step->local) > 1 << OPCL_GROUP_BITS))
        result_add_unchecked (
            result, NULL,
            g_strdup_printf (_ ("Step \"%s\" has too many work-groups to tell all of them apart, so a "
                                "race between two may have been missed."),
                             step->name));
    }
}

/* A limit of the check or of the driver is no verdict on the kernel. */
static gboolean
excuse (Result *result, GError *failure)
{
  if (!g_error_matches (failure, FAULT, FAULT_REQUEST))
    {
      g_propagate_error (&result->error, failure);
      return FALSE;
    }
  result_add_unchecked (result, NULL, g_strdup (failure->message));
  g_error_free (failure);
  return TRUE;
}

gboolean
checker_run (Job *job, gboolean all, gboolean *has_run)
{
  Result *result = job->result;
  GError *failure = NULL;
  g_autoptr (Rewritten) rewritten = instrumented_rewrite (job, all, &failure);

  *has_run = FALSE;
  if (rewritten == NULL && failure->domain == FAULT)
    failure->code = FAULT_REQUEST;
  if (rewritten == NULL)
    return excuse (result, failure);
  if (!list_gaps (job, rewritten, &result->error))
    return FALSE;
  if (all)
    check_group_counts (result);

  guint n_steps = result->plan->steps->len;
  g_autoptr (Shadows) shadows = shadows_new (result->plan, result->device, rewritten, all);
  g_autoptr (GHashTable) events = events_new ();
  g_autofree guint64 *sizes = g_new0 (guint64, 2UL * n_steps);
  Checker checker = { job, all, rewritten, shadows, events };
  checker.probing = (Probing){ .records_size = records_get_size (rewritten, n_steps),
                               .scratch_sizes = sizes,
                               .local_sizes = sizes + n_steps,
                               .take_records = take_records,
                               .data = &checker };

  gboolean ok = run_slices (&checker, &failure) || excuse (result, failure);
  g_clear_pointer (&checker.probing.table, g_bytes_unref);
  findings_add_from_events (result, rewritten, events);
  *has_run = checker.has_result;
  return ok;
}
