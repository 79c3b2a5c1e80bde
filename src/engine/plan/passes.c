#include "engine/plan/passes.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/storage.h"
#include "engine/experiment/formula.h"
#include "engine/plan/guesses.h"
#include "engine/plan/launch-limits.h"

#define MAX_TABULATED_PASSES 10000000
#define N_RANGES 3

static const StepKey range_keys[N_RANGES] = { STEP_GLOBAL, STEP_LOCAL, STEP_OFFSET };

/* The text of each of a step's fields that mentions the index; NULL for the others. */
typedef struct
{
  PlanStep *step;
  char *ranges[N_RANGES];
  GPtrArray *arguments;
  gsize row_size;
} Variation;

static void
variation_clear (gpointer data)
{
  Variation *self = data;
  for (guint i = 0; i < N_RANGES; i++)
    g_free (self->ranges[i]);
  g_ptr_array_unref (self->arguments);
}

/* A copy of @text if it uses the index. It has been read with the index before, so only the lack of the
 * index can make it fail now. */
static char *
keep_if_varying (const char *text, GHashTable *names_without_index)
{
  g_autofree char *expanded = text ? formula_expand (text, names_without_index, NULL) : NULL;
  return expanded ? NULL : g_strdup (text);
}

static gboolean
find_variation (Planner *planner, GHashTable *names, Variation *self, GError **error)
{
  PlanStep *step = self->step;
  for (guint i = 0; i < N_RANGES; i++)
    {
      self->ranges[i] =
          keep_if_varying (experiment_get (planner->experiment, step_field (self->step->name, range_keys[i])), names);
      step->ranges_vary |= self->ranges[i] != NULL;
    }
  self->row_size = step->ranges_vary ? sizeof (guint64[N_RANGES][3]) : 0;

  for (guint i = 0; i < step->arguments->len; i++)
    {
      PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      const char *text = experiment_get (planner->experiment, *argument->field);
      gboolean takes_param = text == NULL && argument->kind == ARGUMENT_VALUE && !argument->guessed;
      g_autofree char *formula = takes_param ? g_strdup_printf ("{%s}", argument->parameter->name) : NULL;
      g_ptr_array_add (self->arguments, keep_if_varying (text ?: formula, names));

      argument->varies = self->arguments->pdata[i] != NULL;
      if (argument->varies && argument->kind != ARGUMENT_VALUE)
        {
          planner_blame (planner, *argument->field);
          return refuse (error, _ ("Only ranges and values can follow the index t, and \"%s\" is neither."),
                         argument->parameter->name);
        }
      self->row_size += argument->varies ? argument->value->type->size : 0;
    }
  return TRUE;
}

static gboolean
write_ranges (Planner *planner, const Variation *self, GHashTable *names, guint8 *row, GError **error)
{
  PlanStep step = *self->step;
  Range *ranges[N_RANGES] = { &step.global, &step.local, &step.offset };
  for (guint i = 0; i < N_RANGES; i++)
    {
      g_autofree char *text = self->ranges[i] ? formula_expand (self->ranges[i], names, error) : NULL;
      if (self->ranges[i] && (text == NULL || !range_parse (text, ranges[i] == &step.local, ranges[i], error)))
        return planner_blame (planner, step_field (self->step->name, range_keys[i]));
    }

  if (step.local.guessed)
    guess_group (planner->device, &step);
  if (!launch_limits_check_ranges (planner->device, planner->plan, &step, error))
    return planner_blame (planner, step_field (step.name, STEP_LOCAL));

  guint64 sizes[N_RANGES][3];
  for (guint i = 0; i < N_RANGES * 3; i++)
    sizes[i / 3][i % 3] = ranges[i / 3]->sizes[i % 3];
  memcpy (row, sizes, sizeof sizes);
  return TRUE;
}

static gboolean
write_value (const char *formula, const ElementType *type, GHashTable *names, guint8 *value, GError **error)
{
  gboolean is_scalar = type->n_components == 1 && !type->is_struct;
  if (is_scalar && g_str_equal (formula, "{" PLAN_LOOP_INDEX "}"))
    return scalar_parse (type->components[0].scalar, g_hash_table_lookup (names, PLAN_LOOP_INDEX), value, error);

  g_autofree char *text = formula_expand (formula, names, error);
  if (text == NULL || is_scalar)
    return text && scalar_parse (type->components[0].scalar, text, value, error);

  g_autoptr (Spec) spec = spec_parse (text, error);
  g_autoptr (Array) array = spec ? spec_make_array (spec, type, "", ".", NULL, error) : NULL;
  if (array)
    memcpy (value, g_bytes_get_data (array->bytes, NULL), type->size);
  return array != NULL;
}

static gboolean
write_row (Planner *planner, const Variation *self, GHashTable *names, guint8 *row, GError **error)
{
  if (self->step->ranges_vary && !write_ranges (planner, self, names, row, error))
    return FALSE;
  row += self->step->ranges_vary ? sizeof (guint64[N_RANGES][3]) : 0;

  for (guint i = 0; i < self->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (self->step->arguments, PlanArgument, i);
      if (!argument->varies)
        continue;
      if (!write_value (self->arguments->pdata[i], argument->value->type, names, row, error))
        return planner_blame (planner, *argument->field);
      row += argument->value->type->size;
    }
  return TRUE;
}

static gboolean
write_table (Planner *planner, const Variation *self, GHashTable *names, guint64 n_passes, GError **error)
{
  if (n_passes > MAX_TABULATED_PASSES)
    return refuse (error, _ ("A loop whose steps use the index t can have at most %d passes."), MAX_TABULATED_PASSES);

  char *index = g_malloc0 (SCALAR_TEXT_SIZE);
  g_hash_table_replace (names, g_strdup (PLAN_LOOP_INDEX), index);

  g_autoptr (Storage) table = storage_new (n_passes * self->row_size, error);
  for (guint64 t = 0; table && t < n_passes; t++)
    {
      scalar_format (SCALAR_ULONG, &t, index);
      if (!write_row (planner, self, names, (guint8 *) storage_get_data (table) + t * self->row_size, error))
        {
          g_prefix_error (error, _ ("Step \"%s\", at t=%u: "), self->step->name, (guint) t);
          return FALSE;
        }
    }
  self->step->passes = table ? storage_finish (g_steal_pointer (&table)) : NULL;
  return self->step->passes != NULL;
}

gboolean
passes_tabulate (Planner *planner, PlanLoop *loop, GError **error)
{
  g_autoptr (GHashTable) names = experiment_get_params (planner->experiment);
  g_hash_table_remove (names, PLAN_LOOP_INDEX);

  g_autoptr (GArray) variations = g_array_new (FALSE, TRUE, sizeof (Variation));
  g_array_set_clear_func (variations, variation_clear);
  loop->n_planned = loop->count;
  for (guint i = 0; i < loop->n_steps; i++)
    {
      PlanStep *step = &g_array_index (planner->plan->steps, PlanStep, loop->first_step + i);
      Variation variation = { step, .arguments = g_ptr_array_new_with_free_func (g_free) };
      gboolean ok = find_variation (planner, names, &variation, error);
      g_array_append_val (variations, variation);
      if (!ok)
        return FALSE;
      if (variation.row_size > 0 && loop->flags->len > 0)
        loop->n_planned = MIN (loop->count, planner->max_passes);
    }

  for (guint i = 0; i < variations->len; i++)
    {
      const Variation *variation = &g_array_index (variations, Variation, i);
      if (variation->row_size > 0 && !write_table (planner, variation, names, loop->n_planned, error))
        return FALSE;
    }
  return TRUE;
}
