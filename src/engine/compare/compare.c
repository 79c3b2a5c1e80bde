#include "engine/compare/compare.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/parallel.h"
#include "base/tasks.h"
#include "base/waiting.h"
#include "engine/compare/labels.h"
#include "engine/goals/goals.h"

typedef struct
{
  GPtrArray *requests;
  GArray *rows;
  Engine *engine;
  GCancellable *cancellable;
} Job;

/* The rows of a lane are performed one after another, beside those of the other lanes. */
typedef struct
{
  const Job *job;
  const int *lane_of_row;
} Lanes;

typedef struct
{
  GPtrArray *requests;
  Tolerance *tolerance;
} Order;

static CompareRow *
get_row (const GArray *rows, guint place)
{
  return &g_array_index (rows, CompareRow, place);
}

static void
perform_lane (guint lane, gpointer data)
{
  const Lanes *lanes = data;
  const Job *job = lanes->job;
  for (guint i = 0; i < job->rows->len; i++)
    if (lanes->lane_of_row[i] == (int) lane)
      {
        CompareRow *row = get_row (job->rows, i);
        g_clear_pointer (&row->result, result_unref);
        row->result = request_perform (job->requests->pdata[i], job->engine, job->cancellable);
      }
}

/* A row whose lane is -1 is left out. */
static void
perform_lanes (const Job *job, const int *lane_of_row, int n_lanes)
{
  parallel_lanes (n_lanes, perform_lane, &(Lanes){ job, lane_of_row });
}

static void
plan_all (const Job *job)
{
  g_autofree int *lanes = g_new (int, job->rows->len);
  for (guint i = 0; i < job->rows->len; i++)
    {
      ((Request *) job->requests->pdata[i])->goal = GOAL_PLAN;
      lanes[i] = (int) i;
    }
  perform_lanes (job, lanes, (int) job->rows->len);
}

/* All that runs on the processor shares its cores, and two drivers may offer the same GPU. So there are two lanes. */
static int
choose_lane (const Device *device)
{
  return g_str_equal (device->type, "gpu") || g_str_equal (device->type, "accelerator");
}

static void
run_all (const Job *job)
{
  g_autofree int *lanes = g_new (int, job->rows->len);
  g_autoptr (Plan) model = NULL;

  for (guint i = 0; i < job->rows->len; i++)
    {
      Request *request = job->requests->pdata[i];
      const Result *planned = get_row (job->rows, i)->result;
      lanes[i] = planned->error ? -1 : choose_lane (planned->device);
      if (planned->error)
        continue;

      model = model ? model : plan_ref (planned->plan);
      request->goal = GOAL_RUN;
      g_clear_pointer (&request->plan.like, plan_unref);
      request->plan.like = plan_ref (model);
      if (request->build.sources == NULL)
        request->build.sources = sources_ref (planned->build->sources);
    }
  perform_lanes (job, lanes, 2);
}

static void
judge_row (Compare *self, CompareRow *row, const Tolerance *tolerance)
{
  const Result *result = row->result;
  row->verdict = COMPARE_FAILED;
  if (result->step_ms->len == 0 || result->buffers->len < result->plan->buffers->len)
    return;

  for (guint i = 0; i < result->step_ms->len; i++)
    row->ms += g_array_index (result->step_ms, double, i);
  if (self->reference)
    matching_judge (row, self->reference->result, tolerance);
  else
    {
      row->verdict = COMPARE_REFERENCE;
      self->reference = row;
    }
}

/* A row's failure keeps its kind. It comes before outputs that cannot be compared, and those before a difference. */
static void
conclude (Compare *self)
{
  const CompareRow *failed = NULL, *incomparable = NULL, *different = NULL;
  for (guint i = self->rows->len; i-- > 0;)
    {
      const CompareRow *row = get_row (self->rows, i);
      failed = row->result->error ? row : failed;
      incomparable = row->verdict == COMPARE_INCOMPARABLE ? row : incomparable;
      different = row->verdict == COMPARE_DIFFERS ? row : different;
    }

  if (failed)
    g_set_error (&self->error, failed->result->error->domain, failed->result->error->code, _ ("The run of %s failed."),
                 failed->label);
  else if (incomparable)
    refuse (&self->error, _ ("The result of %s cannot be compared with that of %s."), incomparable->label,
            self->reference->label);
  else if (different)
    g_set_error (&self->error, FAULT, FAULT_KERNEL, _ ("The result of %s differs from that of %s."), different->label,
                 self->reference->label);
}

static void
compare_buffer_clear (gpointer data)
{
  g_free (((CompareBuffer *) data)->obstacle);
}

static void
row_clear (gpointer data)
{
  CompareRow *row = data;
  g_free (row->label);
  g_array_unref (row->buffers);
  g_ptr_array_unref (row->notes);
  result_unref (row->result);
}

static Compare *
compare_new (guint n_rows)
{
  Compare *self = g_new0 (Compare, 1);
  self->rows = g_array_new (FALSE, FALSE, sizeof (CompareRow));
  g_array_set_clear_func (self->rows, row_clear);

  for (guint i = 0; i < n_rows; i++)
    {
      CompareRow row = { .buffers = g_array_new (FALSE, FALSE, sizeof (CompareBuffer)),
                         .notes = g_ptr_array_new_with_free_func (g_free) };
      g_array_set_clear_func (row.buffers, compare_buffer_clear);
      g_array_append_val (self->rows, row);
    }
  return self;
}

Compare *
compare_perform (GPtrArray *requests, const Tolerance *tolerance, Engine *engine, GCancellable *cancellable)
{
  Compare *self = compare_new (requests->len);
  Job job = { requests, self->rows, engine, cancellable };

  /* Every build is over before the first launch, so that no compiler takes cores from a kernel that is being timed. */
  plan_all (&job);
  run_all (&job);

  labels_assign (self->rows, requests);
  for (guint i = 0; i < self->rows->len; i++)
    judge_row (self, get_row (self->rows, i), tolerance);
  if (g_cancellable_is_cancelled (cancellable))
    fail_as_stopped (&self->error);
  else
    conclude (self);
  return self;
}

static void
order_free (gpointer data)
{
  Order *order = data;
  g_ptr_array_unref (order->requests);
  g_free (order->tolerance);
  g_free (order);
}

static void
perform_in_thread (GTask *task, gpointer engine, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;
  g_task_return_pointer (task, compare_perform (order->requests, order->tolerance, engine, cancellable),
                         (GDestroyNotify) compare_free);
}

void
compare_perform_async (GPtrArray *requests, const Tolerance *tolerance, Engine *engine, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (engine, cancellable, callback, data);
  Order order = { requests, g_memdup2 (tolerance, sizeof *tolerance) };
  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), order_free);
  g_task_set_check_cancellable (task, FALSE);
  task_run_in_thread (task, perform_in_thread);
}

Compare *
compare_perform_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
compare_free (Compare *self)
{
  g_array_unref (self->rows);
  g_clear_error (&self->error);
  g_free (self);
}

const char *
compare_verdict_get_name (CompareVerdict verdict)
{
  static const char *const names[] = {
    [COMPARE_REFERENCE] = "reference",       [COMPARE_AGREES] = "agrees", [COMPARE_DIFFERS] = "differs",
    [COMPARE_INCOMPARABLE] = "incomparable", [COMPARE_FAILED] = "failed",
  };
  return names[verdict];
}
