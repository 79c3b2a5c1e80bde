#include "engine/tune/local-sizes.h"

#include "engine/plan/launch-limits.h"

/* Past so many legal sizes, only those that fill the device's vectors or warps are kept. */
#define PLENTY 128

/* Every size up to the largest is looked at, and a device may claim billions. */
#define LARGEST_TRIED 65536

/* A value that a param is unlikely to have, to see what follows it. */
#define PROBE "7919"

static gsize
get_largest (const Device *device, const PlanStep *step)
{
  gsize claimed = step->kernel->max_group_size ?: device_get_number (device, "CL_DEVICE_MAX_WORK_GROUP_SIZE");
  return CLAMP (claimed, 1, LARGEST_TRIED);
}

static char *
expand_local (const Experiment *experiment, const char *step)
{
  char *text = NULL;
  experiment_expand (experiment, step_field (step, STEP_LOCAL), &text, NULL);
  return text;
}

static gboolean
is_tied (const TuneSpace *space, const Experiment *experiment, const char *step)
{
  g_autofree char *before = expand_local (experiment, step);
  for (guint i = 0; i < space->axes->len; i++)
    {
      const TuneAxis *axis = tune_space_get_axis (space, i);
      for (guint value = 0; axis->kind == TUNE_AXIS_PARAM && value <= axis->n_values; value++)
        {
          g_autoptr (Experiment) probed = experiment_copy (experiment);
          experiment_set (probed, param_field (axis->name), axis->values[value] ?: PROBE, NULL);
          g_autofree char *after = expand_local (probed, step);
          if (g_strcmp0 (before, after) != 0)
            return TRUE;
        }
    }
  return FALSE;
}

/* The powers of two up to @largest, and @own in its place among them. */
static GStrv
list_sides (gsize own, gsize largest)
{
  g_autoptr (GStrvBuilder) sides = g_strv_builder_new ();
  for (gsize side = 1; side <= largest; side++)
    if (side == own || (side & (side - 1)) == 0)
      {
        g_autofree char *text = g_strdup_printf ("%zu", side);
        g_strv_builder_add (sides, text);
      }
  return g_strv_builder_end (sides);
}

/* With local={group}, other values follow that param too, such as local memory. So it is the param that varies. */
static gboolean
add_params (TuneSpace *space, const Experiment *experiment, const Device *device, const PlanStep *step)
{
  const char *text = experiment_get (experiment, step_field (step->name, STEP_LOCAL));
  g_auto (GStrv) sides = g_strsplit (text ?: "", ",", -1);
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  for (guint i = 0; sides[i] && i < step->local.dimensions; i++)
    {
      gsize length = strlen (g_strstrip (sides[i]));
      if (sides[i][0] != '{' || sides[i][length - 1] != '}')
        continue;
      sides[i][length - 1] = '\0';

      char *name = g_strstrip (sides[i] + 1);
      if (!experiment_get (experiment, param_field (name))
          || g_ptr_array_find_with_equal_func (added, name, g_str_equal, NULL))
        continue;
      g_ptr_array_add (added, name);
      tune_space_add_axis (space, TUNE_AXIS_PARAM, name, name,
                           list_sides (step->local.sizes[i], get_largest (device, step)));
    }
  return added->len > 0;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  gsize left = range_get_count (a), right = range_get_count (b);
  return (left > right) - (left < right);
}

static GArray *
list_legal (const Result *first, const PlanStep *step)
{
  GArray *legal = g_array_new (FALSE, FALSE, sizeof (Range));
  gsize largest = get_largest (first->device, step), global[3];
  for (guint i = 0; i < 3; i++)
    global[i] = i < step->global.dimensions ? step->global.sizes[i] : 1;

  PlanStep tried = *step;
  for (gsize z = 1; z <= largest; z++)
    for (gsize y = 1; global[2] % z == 0 && y <= largest / z; y++)
      for (gsize x = 1; global[1] % y == 0 && x <= largest / z / y; x++)
        {
          tried.local = (Range){ step->global.dimensions, { x, y, z } };
          if (global[0] % x == 0 && launch_limits_check_ranges (first->device, first->plan, &tried, NULL))
            g_array_append_val (legal, tried.local);
        }
  g_array_sort (legal, compare_sizes);
  return legal;
}

static GStrv
list_sizes (const Result *first, const PlanStep *step)
{
  g_autoptr (GArray) legal = list_legal (first, step);
  g_autoptr (GStrvBuilder) sizes = g_strv_builder_new ();
  g_autofree char *own = step->local.dimensions ? range_to_string (&step->local) : NULL;

  Usage usage;
  usage_scan (first->build->sources, step->kernel->name, &usage);
  if (!usage.uses_groups)
    g_strv_builder_add (sizes, "");

  gsize multiple = legal->len > PLENTY ? MAX (step->kernel->preferred_multiple, 1) : 1;
  for (guint i = 0; i < legal->len; i++)
    {
      const Range *size = &g_array_index (legal, Range, i);
      g_autofree char *text = range_to_string (size);
      if (range_get_count (size) % multiple == 0 || i + PLENTY / 4 >= legal->len || g_strcmp0 (text, own) == 0)
        g_strv_builder_add (sizes, text);
    }
  return g_strv_builder_end (sizes);
}

void
local_sizes_add_axes (TuneSpace *space, const Experiment *experiment, const Result *first, const char *only)
{
  const GArray *steps = first->plan->steps;
  for (guint i = 0; i < steps->len; i++)
    {
      const PlanStep *step = &g_array_index (steps, PlanStep, i);
      if ((only && !g_str_equal (step->name, only)) || step->kernel->required_group[0]
          || is_tied (space, experiment, step->name) || add_params (space, experiment, first->device, step))
        continue;

      g_autofree char *label = steps->len > 1 ? g_strdup_printf ("local (%s)", step->name) : g_strdup ("local");
      tune_space_add_axis (space, TUNE_AXIS_LOCAL, step->name, label, list_sizes (first, step));
    }
}
