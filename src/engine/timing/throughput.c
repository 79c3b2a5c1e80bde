#include "engine/timing/throughput.h"

#include <glib/gi18n.h>

/* Beyond this, noise in the peak no longer explains a rate above it. */
#define CACHED_SHARE 1.1

/* A buffer that the step takes twice is listed once. */
static GPtrArray *
list_arrays (const Plan *plan, const PlanStep *step)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *arrays = g_ptr_array_new ();
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      if (argument->kind == ARGUMENT_BUFFER && g_hash_table_add (seen, GUINT_TO_POINTER (argument->buffer)))
        g_ptr_array_add (arrays, g_array_index (plan->buffers, PlanBuffer, argument->buffer).input);
    }
  return arrays;
}

/* That of the widest float in the buffers. Halves are mostly only stored, and worked on as floats. */
static PeakKind
choose_arithmetic (GPtrArray *arrays)
{
  PeakKind kind = arrays->len > 0 ? PEAK_INT32 : PEAK_FP32;
  for (guint i = 0; i < arrays->len; i++)
    {
      const ElementType *type = ((const Array *) arrays->pdata[i])->type;
      for (guint j = 0; j < type->n_components; j++)
        if (type->components[j].scalar == SCALAR_DOUBLE)
          return PEAK_FP64;
        else if (scalar_is_float (type->components[j].scalar))
          kind = PEAK_FP32;
    }
  return kind;
}

static guint64
count_launches (const Result *result, guint step)
{
  const Plan *plan = result->plan;
  const PlanLoop *loop = plan_find_loop (plan, step);
  gsize place = loop ? (gsize) (loop - (const PlanLoop *) plan->loops->data) : G_MAXSIZE;
  if (place >= result->passes->len)
    return 1;

  /* A run that ends inside a loop leaves the later steps out of the last pass. */
  guint64 passes = g_array_index (result->passes, guint64, place);
  return passes - (step >= plan->n_run && passes == loop->count && passes > 0);
}

static double
divide (double amount, double by)
{
  return by > 0 ? amount / by : 0;
}

Throughput
throughput_compute (const Result *result, guint place, const Peaks *peaks)
{
  const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, place);
  g_autoptr (GPtrArray) arrays = list_arrays (result->plan, step);
  Throughput self = { MAX (step->bytes, 0), MAX (step->operations, 0), step->bytes >= 0 };
  for (guint i = 0; !self.bytes_stated && i < arrays->len; i++)
    self.bytes += (double) g_bytes_get_size (((const Array *) arrays->pdata[i])->bytes);

  double launches = (double) count_launches (result, place);
  double nanoseconds = g_array_index (result->step_ms, double, place) * 1e6;
  self.bytes *= launches;
  self.operations *= launches;
  self.gbps = divide (self.bytes, nanoseconds);
  self.gflops = divide (self.operations, nanoseconds);
  self.intensity = divide (self.operations, self.bytes);
  self.arithmetic = choose_arithmetic (arrays);
  if (peaks == NULL)
    return self;

  self.peak_gbps = peaks->figures[PEAK_MEMORY].value;
  self.peak_gflops = peaks->figures[self.arithmetic].value;
  self.bandwidth_share = divide (self.gbps, self.peak_gbps);
  self.compute_share = divide (self.gflops, self.peak_gflops);
  self.memory_bound = self.bandwidth_share > self.compute_share;
  return self;
}

static char *
describe_rate (double rate, const char *unit, double share, const char *format)
{
  g_autofree char *figure = measurement_format_figure (rate, unit);
  g_autofree char *percent = measurement_format_share (share);
  return share > 0 ? g_strdup_printf (format, figure, percent) : g_steal_pointer (&figure);
}

char *
throughput_describe (const Throughput *self)
{
  const char *unit = self->arithmetic == PEAK_INT32 ? " GIOPS" : " GFLOPS";
  const char *plain = _ ("%s (%s of the peak)");
  const char *bandwidth = self->bandwidth_share > CACHED_SHARE ? _ ("%s (%s of the peak, as from a cache)") : plain;
  g_autofree char *memory =
      self->gbps > 0 ? describe_rate (self->gbps, " GB/s", self->bandwidth_share, bandwidth) : NULL;
  g_autofree char *compute = self->gflops > 0 ? describe_rate (self->gflops, unit, self->compute_share, plain) : NULL;
  return memory && compute ? g_strconcat (memory, ", ", compute, NULL) : g_strdup (memory ? memory : compute);
}
