#include "worker/bench/timed-kernel.h"

/* Far below any display's watchdog, and far above the cost of a launch. On a CPU, short enough that some launches
 * escape the scheduler. */
#define LAUNCH_SECONDS 0.01
#define CPU_LAUNCH_SECONDS 0.004
#define MAX_GROWTH 16
#define FULL_LAUNCHES 2

/* llvmpipe cuts loops off after 65,535 passes. */
#define MAX_ROUNDS 16384

TimedKernel *
timed_kernel_new (BenchSetup *setup, const char *kernel, gsize items, guint operand, GError **error)
{
  g_autoptr (TimedKernel) self = g_new0 (TimedKernel, 1);
  OpclKernelLimits limits;
  self->setup = setup;
  self->kernel = bench_setup_new_kernel (setup, kernel, error);
  if (self->kernel == NULL || !opcl_kernel_get_limits (self->kernel, setup->device, &limits, error))
    return NULL;

  self->range = (OpclRange){ 1, { items }, { setup->group_size } };
  while (self->range.local[0] > MAX (limits.work_group_size, 1))
    self->range.local[0] /= 2;

  self->out = opcl_buffer_new (setup->context, CL_MEM_READ_WRITE, items * sizeof (guint32), NULL, error);
  if (self->out == NULL || !opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->out), setup->device, error)
      || !opcl_kernel_set_mem_object (self->kernel, 0, self->out, error)
      || !opcl_kernel_set_bytes (self->kernel, 2, &operand, sizeof operand, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
timed_kernel_free (TimedKernel *self)
{
  g_clear_object (&self->kernel);
  g_clear_object (&self->out);
  g_free (self);
}

gboolean
timed_kernel_launch (TimedKernel *self, guint rounds, GError **error)
{
  g_autoptr (OpclEvent) event = NULL;
  g_autoptr (GTimer) timer = g_timer_new ();
  guint64 start, end;
  if (!opcl_kernel_set_bytes (self->kernel, 1, &rounds, sizeof rounds, error)
      || !opcl_kernel_enqueue (self->kernel, self->setup->device, &self->range, &event, error)
      || !opcl_event_get_times (event, &start, &end, error))
    return FALSE;

  /* Some drivers make their profiling times up. The host's clock can only err on the slow side. */
  double waited = g_timer_elapsed (timer, NULL), profiled = (end - start) * 1e-9;
  double seconds = profiled > waited / 2 ? MIN (profiled, waited) : waited;
  self->rounds = rounds;
  self->best = MAX (self->best, (double) rounds * self->range.global[0] / MAX (seconds, 1e-6));
  return TRUE;
}

gboolean
timed_kernel_run (TimedKernel *self, double seconds, GError **error)
{
  /* A driver may compile during the first launch. */
  if (self->rounds == 0 && !timed_kernel_launch (self, 1, error))
    return FALSE;

  double aim = self->setup->is_cpu ? CPU_LAUNCH_SECONDS : LAUNCH_SECONDS;
  g_autoptr (GTimer) timer = g_timer_new ();
  for (guint full = 0; full < FULL_LAUNCHES || g_timer_elapsed (timer, NULL) < seconds;)
    {
      guint wanted = CLAMP (self->best * aim / self->range.global[0], 1, MAX_ROUNDS);
      full += wanted <= 2 * self->rounds;
      if (!timed_kernel_launch (self, MIN (wanted, self->rounds * MAX_GROWTH), error))
        return FALSE;
    }
  return TRUE;
}

guint32 *
timed_kernel_dup_output (TimedKernel *self, GError **error)
{
  gsize size = self->range.global[0] * sizeof (guint32);
  g_autofree guint32 *words = g_malloc (size);
  return opcl_buffer_read (self->out, 0, words, size, error) ? g_steal_pointer (&words) : NULL;
}

gboolean
timed_kernel_verify (TimedKernel *self, const guint32 *expected, gsize period, GError **error)
{
  g_autofree guint32 *words = timed_kernel_dup_output (self, error);
  if (words == NULL)
    return FALSE;

  gsize rest = self->range.global[0] - period;
  if (memcmp (words, expected, period * sizeof *words) != 0
      || memcmp (words + period, words, rest * sizeof *words) != 0)
    return fail_as_wrong (error);
  return TRUE;
}
