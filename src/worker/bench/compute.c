#include "worker/bench/compute.h"

#include <glib/gi18n.h>

#include "worker/bench/timed-kernel.h"

#define TRIAL_SECONDS 0.03
#define WINNER_SECONDS 0.08
#define MAX_WIDTH 16
#define MAX_CHAINS 12
#define INTEGER_FACTOR 3

static const struct
{
  const char *name, *extension;
  cl_device_info native_width;
  guint32 ceiling; /* where adding 1 no longer changes a value */
} numbers[N_NUMBERS] = {
  [NUMBER_FLOAT] = { "float", NULL, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, 1 << 24 },
  [NUMBER_DOUBLE] = { "double", "cl_khr_fp64", CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, G_MAXUINT32 },
  [NUMBER_HALF] = { "half", "cl_khr_fp16", CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, 1 << 11 },
  [NUMBER_INTEGER] = { "uint", NULL, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT },
};

/* Widths are multiples of the native one. A CPU needs about as many chains as it has registers, and is slow to compile
 * each variant, so it tries the first two only. */
static const struct
{
  guint width, chains;
} shapes[] = { { 1, MAX_CHAINS }, { 2, 8 }, { 4, 2 } };

typedef struct
{
  Number number;
  guint width, chains;
  char name[32];
} Variant;

static guint
count_variants (const BenchSetup *setup, Number number)
{
  if (numbers[number].extension && !opcl_device_has_extension (setup->device, numbers[number].extension))
    return 0;
  return setup->is_cpu ? 2 : G_N_ELEMENTS (shapes);
}

static Variant
get_variant (const BenchSetup *setup, Number number, guint index)
{
  guint64 native = opcl_device_query_number (setup->device, numbers[number].native_width);
  Variant variant = { number, shapes[index].width, shapes[index].chains };
  for (; native > 1 && variant.width < MAX_WIDTH; native /= 2)
    variant.width *= 2;
  g_snprintf (variant.name, sizeof variant.name, "chains_%s_%u", numbers[number].name, index);
  return variant;
}

/* On a GPU the loop's own instructions take turns from the arithmetic. */
static guint
get_unroll (const BenchSetup *setup)
{
  return setup->is_cpu ? 2 : 32;
}

void
compute_append_source (const BenchSetup *setup, GString *source)
{
  g_string_append_printf (source, "#define UNROLL %u\n", get_unroll (setup));
  for (Number number = 0; number < N_NUMBERS; number++)
    for (guint i = 0; i < count_variants (setup, number); i++)
      {
        Variant variant = get_variant (setup, number, i);
        const char *type = numbers[number].name;
        g_autofree char *suffix = variant.width > 1 ? g_strdup_printf ("%u", variant.width) : g_strdup ("");
        g_string_append_printf (source, "#define NAME %s\n#define SCALAR %s\n#define VECTOR %s%s\n", variant.name, type,
                                type, suffix);
        g_string_append_printf (source, "#define WORDS uint%s\n", suffix);
        g_string_append_printf (source, "#define WIDTH %u\n#define CHAINS %u\n#define IS_INTEGER %d\n", variant.width,
                                variant.chains, number == NUMBER_INTEGER);
        bench_setup_append_file (source, "compute.cl");
      }
}

static guint32
predict_floats (const Variant *variant, guint32 start, guint steps)
{
  guint32 sum = 0;
  for (guint i = 0; i < variant->width * variant->chains; i++)
    sum += MIN (start + i + steps, numbers[variant->number].ceiling);
  return sum;
}

/* The steps are linear, so a chain's lanes can be followed as their sum. */
static guint32
predict_integers (const Variant *variant, guint32 start, guint steps)
{
  guint32 x[MAX_CHAINS] = { 0 }, sum = 0;
  for (guint i = 0; i < variant->width * variant->chains; i++)
    x[i / variant->width] += start + i;
  for (guint step = 0; step < steps; step++)
    for (guint chain = 0; chain < variant->chains; chain++)
      x[chain] = x[chain] * INTEGER_FACTOR + x[chain + 1 < variant->chains ? chain + 1 : 0];
  for (guint chain = 0; chain < variant->chains; chain++)
    sum += x[chain];
  return sum;
}

static gboolean
verify (TimedKernel *timed, const Variant *variant, GError **error)
{
  guint steps = timed->rounds * get_unroll (timed->setup);
  guint32 expected[2];
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    expected[i] = (variant->number == NUMBER_INTEGER ? predict_integers : predict_floats) (variant, i, steps);
  return timed_kernel_verify (timed, expected, G_N_ELEMENTS (expected), error);
}

static double
get_rate (const TimedKernel *timed, const Variant *variant)
{
  return timed->best * 2 * variant->width * variant->chains * get_unroll (timed->setup) * 1e-9;
}

static TimedKernel *
try_variant (BenchSetup *setup, const Variant *variant, GError **error)
{
  guint operand = variant->number == NUMBER_INTEGER ? INTEGER_FACTOR : 1;
  g_autoptr (TimedKernel) timed = timed_kernel_new (setup, variant->name, setup->items, operand, error);

  /* A half stops counting at 2048, so a short launch is checked too. */
  if (timed == NULL || !timed_kernel_launch (timed, 1, error) || !verify (timed, variant, error)
      || !timed_kernel_run (timed, TRIAL_SECONDS, error) || !verify (timed, variant, error))
    return NULL;
  g_debug ("%s, %u lanes, %u chains: %.1f", variant->name, variant->width, variant->chains, get_rate (timed, variant));
  return g_steal_pointer (&timed);
}

gboolean
compute_measure (BenchSetup *setup, guint number, Reading *reading, GError **error)
{
  g_autoptr (TimedKernel) fastest = NULL;
  Variant winner = { 0 };
  for (guint i = 0; i < count_variants (setup, number); i++)
    {
      Variant variant = get_variant (setup, number, i);
      g_autoptr (TimedKernel) timed = try_variant (setup, &variant, error);
      if (timed == NULL)
        return FALSE;
      if (fastest && get_rate (fastest, &winner) >= get_rate (timed, &variant))
        continue;
      g_clear_pointer (&fastest, timed_kernel_free);
      fastest = g_steal_pointer (&timed);
      winner = variant;
    }

  if (fastest == NULL)
    {
      reading->note = g_strdup_printf (_ ("The device lacks %s."), numbers[number].extension);
      return TRUE;
    }
  if (!timed_kernel_run (fastest, WINNER_SECONDS, error) || !verify (fastest, &winner, error))
    return FALSE;

  reading->value = get_rate (fastest, &winner);
  reading->note = g_strdup_printf (_ ("Vector width %u, %u chains"), winner.width, winner.chains);
  return TRUE;
}
