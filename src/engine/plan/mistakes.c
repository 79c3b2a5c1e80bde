#include "engine/plan/mistakes.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/words.h"

static const PlanArgument *
get_argument (const PlanStep *step, guint position)
{
  return &g_array_index (step->arguments, PlanArgument, position);
}

static const PlanBuffer *
get_buffer (const Plan *plan, const PlanStep *step, guint position)
{
  const PlanArgument *argument = get_argument (step, position);
  return argument->kind == ARGUMENT_BUFFER ? &g_array_index (plan->buffers, PlanBuffer, argument->buffer) : NULL;
}

static void
warn_if_transposed (Plan *plan, const PlanStep *step)
{
  const gsize *range = step->global.sizes;
  const PlanBuffer *transposed = NULL;
  for (guint i = 0; step->global.dimensions == 2 && i < step->arguments->len; i++)
    {
      const PlanBuffer *buffer = get_buffer (plan, step, i);
      if (buffer == NULL || buffer->input->shape.rank != 2 || get_argument (step, i)->guessed)
        continue;

      const gsize *shape = buffer->input->shape.sizes;
      if (shape[0] == range[1] && shape[1] == range[0])
        return;
      if (shape[0] == range[0] && shape[1] == range[1])
        transposed = buffer;
    }

  if (transposed)
    g_ptr_array_add (
        plan->warnings,
        g_strdup_printf (_ ("The range looks transposed: \"%s\" has %zu rows of %zu, and a range starts with "
                            "the width. You may mean global size %zu,%zu."),
                         transposed->name, range[0], range[1], range[1], range[0]));
}

/* Whether the padding after one of the first 3-vectors holds data, which only raw bytes can put there. */
static gboolean
has_data_in_padding (const Array *array)
{
  gsize size = array->type->size;
  const guint8 *bytes = g_bytes_get_data (array->bytes, NULL);
  for (gsize i = 0; i < MIN (array->count, 4096) * size; i++)
    if (i % size >= size / 4 * 3 && bytes[i] != 0)
      return TRUE;
  return FALSE;
}

static void
warn_if_packed (Plan *plan, const PlanStep *step, const PlanBuffer *buffer)
{
  const Array *array = buffer->input;
  const ElementType *type = array->type;
  if (type->is_struct || type->n_components != 3 || buffer->image_size.dimensions > 0
      || (array->count * 4 != range_get_count (&step->global) * 3 && !has_data_in_padding (array)))
    return;

  char *warning =
      g_strdup_printf (_ ("A %s takes %zu bytes, since it is padded to four components. If \"%s\" is packed in "
                          "threes, declare it as a pointer to %s, and use vload3 and vstore3."),
                       type->name, type->size, buffer->name, scalar_get_name (type->components[0].scalar));
  if (g_ptr_array_find_with_equal_func (plan->warnings, warning, g_str_equal, NULL))
    g_free (warning);
  else
    g_ptr_array_add (plan->warnings, warning);
}

void
mistakes_warn (Plan *plan, const PlanStep *step)
{
  warn_if_transposed (plan, step);
  for (guint i = 0; i < step->arguments->len; i++)
    if (get_buffer (plan, step, i))
      warn_if_packed (plan, step, get_buffer (plan, step, i));
}

/* Every name that stands in a value of the experiment, or is a parameter of one of the program's kernels. */
static GHashTable *
list_used_names (const Planner *planner)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *text = experiment_to_text (planner->experiment);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line; line++)
    for (const char *c = *g_strchug (*line) == '#' ? NULL : strchr (*line, '='); c && *c;
         c += MAX (word_get_length (c), 1))
      g_hash_table_add (names, g_strndup (c, word_get_length (c)));

  const GArray *kernels = planner->plan->build->kernels;
  for (guint i = 0; i < kernels->len; i++)
    {
      const GArray *parameters = g_array_index (kernels, Kernel, i).parameters;
      for (guint p = 0; p < parameters->len; p++)
        g_hash_table_add (names, g_strdup (g_array_index (parameters, Parameter, p).name));
    }
  for (guint i = 0; i < planner->plan->buffers->len; i++)
    g_hash_table_add (names, g_strdup (g_array_index (planner->plan->buffers, PlanBuffer, i).name));
  return names;
}

/* The names of the guessed parameters that take buffers, or of the others. */
static GPtrArray *
list_guessed (const Plan *plan, gboolean of_buffers)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (plan->steps, PlanStep, i);
      for (guint a = 0; a < step->arguments->len; a++)
        if (get_argument (step, a)->guessed && parameter_takes_buffer (get_argument (step, a)->parameter) == of_buffers)
          g_ptr_array_add (names, get_argument (step, a)->parameter->name);
    }
  return names;
}

static gboolean
check_names (Planner *planner, GHashTable *used, gboolean of_buffers, GError **error)
{
  g_autoptr (GPtrArray) guessed = list_guessed (planner->plan, of_buffers);
  g_auto (GStrv) names = experiment_list_names (planner->experiment, of_buffers ? GROUP_BUFFER : GROUP_PARAMS);
  for (char **name = names; *name; name++)
    {
      const char *meant =
          g_hash_table_contains (used, *name) ? NULL : word_find_nearest (*name, (const char *const *) guessed->pdata);
      if (meant == NULL)
        continue;

      refuse (error, _ ("Nothing uses \"%s\", while the kernel's \"%s\" has no value. Did you mean \"%s\"?"), *name,
              meant, meant);
      experiment_locate_error (planner->experiment,
                               of_buffers ? group_field (GROUP_BUFFER, *name) : param_field (*name), error);
      return planner_blame (planner, of_buffers ? buffer_field (*name, BUFFER_DATA) : param_field (*name));
    }
  return TRUE;
}

gboolean
mistakes_check (Planner *planner, GError **error)
{
  if (plan_find_guessed_argument (planner->plan) == NULL)
    return TRUE;

  g_autoptr (GHashTable) used = list_used_names (planner);
  return check_names (planner, used, FALSE, error) && check_names (planner, used, TRUE, error);
}
