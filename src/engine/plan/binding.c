#include "engine/plan/binding.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/plan/images.h"

gboolean
binding_check_type (const Parameter *parameter, GError **error)
{
  if (parameter->type || parameter->object == OBJECT_SAMPLER || images_count_dimensions (parameter) > 0)
    return TRUE;
  if (parameter->object != OBJECT_NONE)
    return refuse (
        error,
        _ ("Parameter \"%s\" has the type %s, which cannot be given here. Use a buffer, or an image1d_t, image2d_t or image3d_t."),
        parameter->name, parameter->type_name);
  if (parameter->obstacle)
    return refuse (error, _ ("Parameter \"%s\" has the type %s. %s"), parameter->name,
                   *parameter->type_name ? parameter->type_name : "?", parameter->obstacle);
  if (*parameter->type_name == '\0')
    return refuse (
        error,
        _ ("This driver does not tell the types of a kernel's parameters. Declare them in the experiment's step, as in \"parameters=global float *data, int n\", or with the flag of that name."));
  return refuse (
      error,
      _ ("Parameter \"%s\" has the type %s, which cannot be given a value here. Build from source, or declare it with a scalar or vector type."),
      parameter->name, parameter->type_name);
}

static gboolean
get_buffer_value (const Planner *planner, const char *name, BufferKey key, char **value, GError **error)
{
  return experiment_expand (planner->experiment, buffer_field (name, key), value, error);
}

gboolean
binding_knows_buffer (const Planner *planner, const char *name)
{
  const char *data = experiment_get (planner->experiment, buffer_field (name, BUFFER_DATA));
  return (data && *data) || plan_lookup_buffer (planner->plan, name) >= 0;
}

/* @text is the buffer's spec, or NULL for the data of its [buffer] group. */
static gboolean
add_buffer (Planner *planner, const PlanStep *step, PlanArgument *argument, const char *name, const char *text,
            GError **error)
{
  g_autofree char *data = NULL;
  g_autofree char *shape = NULL;
  g_autofree char *format = NULL;
  g_autofree char *columns = NULL;
  ReadOptions options = { 0 };
  if (text == NULL
      && (!get_buffer_value (planner, name, BUFFER_DATA, &data, error)
          || !get_buffer_value (planner, name, BUFFER_SHAPE, &shape, error)
          || !get_buffer_value (planner, name, BUFFER_FORMAT, &format, error)
          || !get_buffer_value (planner, name, BUFFER_COLUMNS, &columns, error)
          || (shape && !shape_parse (shape, &options.shape, error))))
    return FALSE;
  options.format = format;
  options.columns = columns;

  PlanBuffer *buffer = plan_add_buffer (planner->plan, name);
  const char *spec = text ? text : data ? data : "";
  g_autofree char *image = NULL;
  if (argument->parameter->object == OBJECT_IMAGE)
    return get_buffer_value (planner, name, BUFFER_IMAGE, &image, error)
           && images_fill (planner, step, argument, spec, image, &options, buffer, error);

  buffer->input = planner_make_array (planner, spec, argument->parameter->type, name, &options, &buffer->key, error);
  return buffer->input != NULL;
}

static void
warn_about_other_type (Plan *plan, const PlanBuffer *buffer, const PlanStep *step, const Parameter *parameter)
{
  Scalar made = buffer->input->type->components[0].scalar, seen = parameter->type->components[0].scalar;
  if (scalar_get_size (made) != scalar_get_size (seen) || scalar_is_float (made) != scalar_is_float (seen))
    g_ptr_array_add (plan->warnings,
                     g_strdup_printf (_ ("Buffer \"%s\" holds %s, but kernel \"%s\" reads its bytes as %s."),
                                      buffer->name, buffer->input->type->name, step->kernel->name,
                                      parameter->type->name));
}

static gboolean
bind_named_buffer (Planner *planner, const PlanStep *step, PlanArgument *argument, GError **error)
{
  Plan *plan = planner->plan;
  int place = plan_lookup_buffer (plan, argument->spec);
  if (place < 0 ? !add_buffer (planner, step, argument, argument->spec, NULL, error)
                : !images_check_use (planner, step, argument->parameter,
                                     &g_array_index (plan->buffers, PlanBuffer, place), error))
    return FALSE;

  argument->kind = ARGUMENT_BUFFER;
  argument->buffer = plan_lookup_buffer (plan, argument->spec);
  if (argument->parameter->type)
    warn_about_other_type (plan, &g_array_index (plan->buffers, PlanBuffer, argument->buffer), step,
                           argument->parameter);
  return TRUE;
}

static gboolean
bind_buffer (Planner *planner, const PlanStep *step, PlanArgument *argument, GError **error)
{
  if (binding_knows_buffer (planner, argument->spec))
    return bind_named_buffer (planner, step, argument, error);

  const char *own = argument->parameter->name;
  g_autofree char *name =
      plan_lookup_buffer (planner->plan, own) < 0 ? g_strdup (own) : g_strdup_printf ("%s.%s", step->name, own);
  argument->kind = ARGUMENT_BUFFER;
  argument->buffer = planner->plan->buffers->len;
  return add_buffer (planner, step, argument, name, argument->spec, error);
}

static gboolean
bind_local (PlanArgument *argument, GError **error)
{
  g_autoptr (Spec) spec = spec_parse (argument->spec, error);
  if (spec == NULL)
    return FALSE;
  if (spec->kind != SPEC_LOCAL)
    return refuse (error, _ ("Local memory has no contents before the run. Give its length, such as local:64."));

  argument->kind = ARGUMENT_LOCAL;
  if (!g_size_checked_mul (&argument->local_size, shape_get_count (&spec->shape), argument->parameter->type->size))
    argument->local_size = G_MAXSIZE;
  return TRUE;
}

static gboolean
bind_value (Planner *planner, PlanArgument *argument, GError **error)
{
  const Parameter *parameter = argument->parameter;
  argument->kind = ARGUMENT_VALUE;
  argument->value =
      planner_make_array (planner, argument->spec, parameter->type, parameter->name, &(ReadOptions){ 0 }, NULL, error);
  if (argument->value && argument->value->count != 1)
    return refuse (error, _ ("It takes one %s, not %zu of them."), parameter->type->name, argument->value->count);
  return argument->value != NULL;
}

static gboolean
bind_sampler (PlanArgument *argument, GError **error)
{
  argument->kind = ARGUMENT_SAMPLER;
  return sampler_parse (argument->spec, &argument->sampler, error);
}

static gboolean
is_null (const char *text)
{
  g_autoptr (Spec) spec = g_ascii_tolower (*text) == 'n' ? spec_parse (text, NULL) : NULL;
  return spec && spec->kind == SPEC_NULL;
}

gboolean
binding_bind (Planner *planner, const PlanStep *step, PlanArgument *argument, GError **error)
{
  const Parameter *parameter = argument->parameter;
  gboolean is_local = parameter->address == ADDRESS_LOCAL;
  if (parameter->is_pointer && !is_local && is_null (argument->spec))
    {
      argument->kind = ARGUMENT_NULL;
      return TRUE;
    }
  if (!binding_check_type (parameter, error))
    return FALSE;

  gboolean ok = parameter_takes_buffer (parameter)    ? bind_buffer (planner, step, argument, error)
                : parameter->is_pointer               ? bind_local (argument, error)
                : parameter->object == OBJECT_SAMPLER ? bind_sampler (argument, error)
                                                      : bind_value (planner, argument, error);
  if (!ok && argument->guessed)
    g_prefix_error (error, _ ("Argument \"%s\", guessed as %s: "), parameter->name, argument->spec);
  else if (!ok)
    g_prefix_error (error, _ ("Argument \"%s\": "), parameter->name);
  return ok;
}

/* Leaves @text NULL where the expectation is for tests alone. A test drops the "when" key. */
static gboolean
read_expectation (const Planner *planner, const char *name, char **text, GError **error)
{
  g_autofree char *when = NULL;
  if (!get_buffer_value (planner, name, BUFFER_WHEN, &when, error))
    return FALSE;
  if (when == NULL || g_ascii_strcasecmp (when, "always") == 0)
    return get_buffer_value (planner, name, BUFFER_EXPECT, text, error);
  return g_ascii_strcasecmp (when, "testing") == 0
         || refuse (error, _ ("\"when\" is \"always\" or \"testing\", not \"%s\"."), when);
}

/* Whether the argument that made the buffer at @place was guessed. */
static gboolean
is_guessed (const Plan *plan, guint place)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const GArray *arguments = g_array_index (plan->steps, PlanStep, i).arguments;
      for (guint a = 0; a < arguments->len; a++)
        {
          const PlanArgument *argument = &g_array_index (arguments, PlanArgument, a);
          if (argument->kind == ARGUMENT_BUFFER && argument->buffer == place)
            return argument->guessed;
        }
    }
  return FALSE;
}

static gboolean
refuse_length (const Plan *plan, guint place, GError **error)
{
  const PlanBuffer *buffer = &g_array_index (plan->buffers, PlanBuffer, place);
  gsize given = buffer->expected->count, held = buffer->input->count;

  if (is_guessed (plan, place))
    return refuse (error,
                   _ ("Its length is %zu, but the buffer's is %zu, which was guessed. Give the buffer a size, such as "
                      "zeros:%zu."),
                   given, held, given);
  return refuse (error,
                 _ ("Its length is %zu, but the buffer's is %zu. Give one value for each element, or fill:%zu:V."),
                 given, held, held);
}

gboolean
binding_names_reference (const char *text)
{
  return g_ascii_strcasecmp (text, "reference") == 0
         || g_ascii_strncasecmp (text, "reference:", strlen ("reference:")) == 0;
}

static gboolean
add_expectation (Planner *planner, const char *name, const char *text, GError **error)
{
  int place = plan_find_buffer (planner->plan, NULL, name, error);
  if (place < 0)
    return FALSE;

  PlanBuffer *buffer = &g_array_index (planner->plan->buffers, PlanBuffer, place);
  g_clear_pointer (&buffer->expected, array_unref);
  g_auto (GStrv) parts = g_strsplit (text, ":", 2);
  if (binding_names_reference (text))
    return planner->expect_reference (planner->data, planner->plan, parts[1] ? g_strstrip (parts[1]) : NULL, buffer,
                                      error);
  if (*text == '@' && planner->options->is_reduced)
    {
      g_ptr_array_add (planner->plan->warnings,
                       g_strdup_printf (_ ("\"%s\" was not judged: its file holds the answer for the full problem, "
                                           "not for the [check] sizes."),
                                        name));
      return TRUE;
    }

  buffer->expected =
      planner_make_array (planner, text, buffer->input->type, buffer->name, &(ReadOptions){ 0 }, NULL, error);
  if (buffer->expected && buffer->expected->count != buffer->input->count)
    return refuse_length (planner->plan, place, error);
  return buffer->expected != NULL;
}

gboolean
binding_add_expectations (Planner *planner, GError **error)
{
  g_auto (GStrv) names = experiment_list_names (planner->experiment, GROUP_BUFFER);
  for (char **name = names; *name; name++)
    {
      gboolean unused = binding_knows_buffer (planner, *name) && plan_lookup_buffer (planner->plan, *name) < 0;
      if (unused && planner->options->lacks_steps)
        continue;

      g_autofree char *text = NULL;
      if (!read_expectation (planner, *name, &text, error) || (text && !add_expectation (planner, *name, text, error)))
        {
          g_prefix_error (error, _ ("The expected value of \"%s\": "), *name);
          return FALSE;
        }

      if (unused)
        g_ptr_array_add (planner->plan->warnings, g_strdup_printf (_ ("No step uses the buffer \"%s\"."), *name));
    }
  return TRUE;
}
