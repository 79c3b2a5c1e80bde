#include "engine/plan/planning.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/number.h"
#include "engine/plan/binding.h"
#include "engine/plan/guesses.h"
#include "engine/plan/launch-limits.h"
#include "engine/plan/loops.h"
#include "engine/plan/mistakes.h"

static PlanArgument *
get_argument (const PlanStep *step, guint position)
{
  return &g_array_index (step->arguments, PlanArgument, position);
}

static const Kernel *
choose_kernel (Planner *planner, const char *step_name, GError **error)
{
  const Build *build = planner->plan->build;
  g_autofree char *name = NULL;
  if (!planner_read (planner, step_field (step_name, STEP_KERNEL), &name, error))
    return NULL;

  const Kernel *kernel = build_find_kernel (build, name ? name : step_name);
  if (kernel == NULL && name == NULL && build->kernels->len == 1)
    kernel = &g_array_index (build->kernels, Kernel, 0);
  if (kernel)
    return kernel;

  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < build->kernels->len; i++)
    g_string_append_printf (names, i ? ", %s" : "%s", g_array_index (build->kernels, Kernel, i).name);
  if (build->kernels->len == 0)
    refuse (error, _ ("The source has no kernel. Declare one as \"kernel void name (…)\"."));
  else if (name)
    refuse (error, _ ("There is no kernel \"%s\". The kernels are: %s."), name, names->str);
  else
    refuse (error, _ ("The source has several kernels. Choose one of: %s."), names->str);
  return NULL;
}

static const Kernel *
declare_parameters (Planner *planner, Field field, const Kernel *kernel, GError **error)
{
  g_autofree char *signature = NULL;
  if (!planner_read (planner, field, &signature, error))
    return NULL;
  if (signature == NULL)
    return kernel;

  Kernel *declared = kernel_declare (kernel, signature, error);
  if (declared)
    g_ptr_array_add (planner->plan->declared, declared);
  else
    experiment_locate_error (planner->experiment, field, error);
  return declared;
}

static gboolean
read_range (Planner *planner, Field field, gsize minimum, Range *range, GError **error)
{
  g_autofree char *text = NULL;
  if (!planner_read (planner, field, &text, error))
    return FALSE;
  if (text == NULL || g_ascii_strcasecmp (text, "auto") == 0 || range_parse (text, minimum, range, error))
    return TRUE;
  g_prefix_error (error, "%s: ", field.key);
  return experiment_locate_error (planner->experiment, field, error);
}

static gboolean
read_amount (Planner *planner, Field field, double *amount, GError **error)
{
  g_autofree char *text = NULL;
  if (!planner_read (planner, field, &text, error))
    return FALSE;

  Number number = { .real = -1 };
  const char *rest = text ? g_strstrip (text) : NULL;
  if (text && (!number_read (&rest, &number, NULL) || *rest != '\0' || number.real < 0))
    {
      refuse (error, _ ("\"%s\" is no count of %s. Give a number that is not negative, or a formula such as {2 * n}."),
              text, field.key);
      return experiment_locate_error (planner->experiment, field, error);
    }
  *amount = number.real;
  return TRUE;
}

static gboolean
refuse_parameter (const Kernel *kernel, const char *name, GError **error)
{
  if (kernel->parameters->len == 0)
    return refuse (error, _ ("Kernel \"%s\" has no parameter \"%s\": it takes none."), kernel->name, name);

  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < kernel->parameters->len; i++)
    {
      g_autofree char *parameter = parameter_to_string (&g_array_index (kernel->parameters, Parameter, i));
      g_string_append_printf (list, i ? ", %s" : "%s", parameter);
    }
  return refuse (error, _ ("Kernel \"%s\" has no parameter \"%s\". Its parameters are: %s."), kernel->name, name,
                 list->str);
}

static gboolean
read_specs (Planner *planner, PlanStep *step, GError **error)
{
  g_autofree Field *fields = experiment_list_fields (planner->experiment, GROUP_STEP, step->name);
  for (const Field *field = fields; field->key; field++)
    {
      if (!field->is_argument)
        continue;

      int position = kernel_find_parameter (step->kernel, field->key);
      if (position < 0)
        return refuse_parameter (step->kernel, field->key, error) || planner_blame (planner, *field)
               || experiment_locate_error (planner->experiment, *field, error);

      PlanArgument *argument = get_argument (step, position);
      g_clear_pointer (&argument->spec, g_free);
      g_free (argument->field);
      argument->field = field_copy (*field);
      if (!planner_read (planner, *field, &argument->spec, error))
        return FALSE;
    }
  return TRUE;
}

/* Without a spec, a pointer takes the buffer of its own name, and a value the param. */
static gboolean
bind_given (Planner *planner, PlanStep *step, GError **error)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      PlanArgument *argument = get_argument (step, i);
      const Parameter *parameter = argument->parameter;
      planner_blame (planner, *argument->field);
      if (argument->spec == NULL && !parameter->is_pointer && parameter->object != OBJECT_IMAGE
          && !experiment_expand (planner->experiment, param_field (parameter->name), &argument->spec, error))
        return FALSE;
      if (argument->spec == NULL && parameter_takes_buffer (parameter)
          && binding_knows_buffer (planner, parameter->name))
        argument->spec = g_strdup (parameter->name);

      if (argument->spec && !binding_bind (planner, step, argument, error))
        return FALSE;
    }
  return TRUE;
}

/* The step that the newest one stands for in the plan whose guesses are repeated, or NULL. */
static const PlanStep *
find_model (const Planner *planner)
{
  guint place = planner->plan->steps->len - 1;
  return planner->options->like && place < planner->options->like->steps->len
             ? &g_array_index (planner->options->like->steps, PlanStep, place)
             : NULL;
}

static gboolean
bind_guessed (Planner *planner, PlanStep *step, const Sizes *sizes, GError **error)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      PlanArgument *argument = get_argument (step, i);
      if (argument->spec)
        continue;
      planner_blame (planner, *argument->field);
      if (!binding_check_type (argument->parameter, error))
        return FALSE;

      argument->guessed = TRUE;
      argument->spec = guess_argument_like (step, i, find_model (planner));
      if (argument->spec == NULL)
        argument->spec = guess_argument (step, i, sizes);
      if (!binding_bind (planner, step, argument, error))
        return FALSE;
    }
  return TRUE;
}

static PlanBuffer *
get_buffer (const Planner *planner, const PlanStep *step, guint position)
{
  const PlanArgument *argument = get_argument (step, position);
  return argument->kind == ARGUMENT_BUFFER ? &g_array_index (planner->plan->buffers, PlanBuffer, argument->buffer)
                                           : NULL;
}

static void
mark_writable (Planner *planner, const PlanStep *step)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const Parameter *parameter = get_argument (step, i)->parameter;
      PlanBuffer *buffer = get_buffer (planner, step, i);
      if (buffer && !parameter->is_const && parameter->address != ADDRESS_CONSTANT)
        buffer->writable = TRUE;
    }
}

/* OpenCL C 1.x has no variables that outlive a launch. A driver whose default is later tells of them itself. */
static gboolean
may_have_variables (const Sources *sources, const Usage *usage)
{
  static const char *const standards[] = { "-cl-std=CL2", "-cl-std=CL3", "-cl-std=CLC" };
  const SourceFile *binary = sources_find_form (sources, SOURCE_BINARY);
  gsize size = 0;
  const char *options = binary ? g_bytes_get_data (binary->data, &size) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (standards); i++)
    if ((usage->has_variables && strcasestr (sources->driver_options, standards[i]))
        || (options && memmem (options, size, standards[i], strlen (standards[i]))))
      return TRUE;
  return FALSE;
}

static gboolean
add_step (Planner *planner, const char *name, gboolean in_loop, GError **error)
{
  const Kernel *kernel = choose_kernel (planner, name, error);
  if (kernel == NULL
      || (kernel = declare_parameters (planner, step_field (name, STEP_PARAMETERS), kernel, error)) == NULL)
    return FALSE;

  PlanStep *step = plan_add_step (planner->plan, name, kernel);
  if (!read_range (planner, step_field (name, STEP_GLOBAL), in_loop ? 0 : 1, &step->global, error)
      || !read_range (planner, step_field (name, STEP_LOCAL), 1, &step->local, error)
      || !read_range (planner, step_field (name, STEP_OFFSET), 0, &step->offset, error)
      || !read_amount (planner, step_field (name, STEP_BYTES), &step->bytes, error)
      || !read_amount (planner, step_field (name, STEP_OPERATIONS), &step->operations, error)
      || !read_specs (planner, step, error) || !bind_given (planner, step, error))
    return FALSE;

  Usage usage;
  usage_scan (planner->plan->build->sources, kernel->name, &usage);
  Sizes sizes = sizes_find (planner->plan, step);
  guess_ranges (planner->device, &usage, &sizes, step);
  guess_group_like (&usage, step, find_model (planner));
  if (!launch_limits_check_ranges (planner->device, planner->plan, step, error))
    return planner_blame (planner, step_field (name, step->local.dimensions ? STEP_LOCAL : STEP_GLOBAL));
  if (!bind_guessed (planner, step, &sizes, error))
    return FALSE;
  if (!launch_limits_check_memory (planner->device, planner->plan, step, error))
    return planner_blame (planner, (Field){ 0 });

  mark_writable (planner, step);
  planner->plan->has_variables = may_have_variables (planner->plan->build->sources, &usage);
  mistakes_warn (planner->plan, step);
  return TRUE;
}

/* A step in a loop is planned as its first pass. */
static gboolean
add_steps (Planner *planner, GStrv names, GError **error)
{
  const Experiment *plain = planner->experiment;
  g_autoptr (Experiment) first_pass = planner->plan->loops->len > 0 ? experiment_copy (plain) : NULL;
  if (first_pass && !experiment_set (first_pass, param_field (PLAN_LOOP_INDEX), "0", error))
    return FALSE;

  for (guint i = 0; names[i]; i++)
    {
      gboolean in_loop = plan_find_loop (planner->plan, i) != NULL;
      planner->experiment = in_loop ? first_pass : plain;
      gboolean ok = add_step (planner, names[i], in_loop, error);
      planner->experiment = plain;
      if (!ok && names[1])
        g_prefix_error (error, _ ("Step \"%s\": "), names[i]);
      if (!ok)
        return FALSE;
    }
  return names[0] || add_step (planner, PLAN_DEFAULT_STEP, FALSE, error);
}

static gboolean
find_end (Planner *planner, GError **error)
{
  Plan *plan = planner->plan;
  plan->n_run = plan->steps->len;
  if (planner->options->until == NULL)
    return TRUE;

  for (guint i = 0; i < plan->steps->len; i++)
    if (g_str_equal (g_array_index (plan->steps, PlanStep, i).name, planner->options->until))
      {
        plan->n_run = i + 1;
        plan->ends_early = plan->n_run < plan->steps->len || plan_find_loop (plan, i);
        return TRUE;
      }
  return refuse (error, _ ("There is no step \"%s\" to run until."), planner->options->until);
}

static gboolean
read_tolerance (Planner *planner, const char *name, GError **error)
{
  g_autofree char *amount = NULL;
  g_autofree char *mismatches = NULL;
  Tolerance tolerance = { 0 };
  if (!planner_read (planner, buffer_field (name, BUFFER_TOLERANCE), &amount, error)
      || (amount && !tolerance_parse (amount, &tolerance, error))
      || !planner_read (planner, buffer_field (name, BUFFER_MISMATCHES), &mismatches, error)
      || (mismatches && !tolerance_parse_mismatches (mismatches, &tolerance, error)))
    {
      g_prefix_error (error, _ ("Buffer \"%s\": "), name);
      return FALSE;
    }

  int place = amount || mismatches ? plan_find_buffer (planner->plan, NULL, name, NULL) : -1;
  if (place >= 0)
    g_array_index (planner->plan->buffers, PlanBuffer, place).tolerance = tolerance;
  return TRUE;
}

static gboolean
read_tolerances (Planner *planner, GError **error)
{
  g_auto (GStrv) names = experiment_list_names (planner->experiment, GROUP_BUFFER);
  for (char **name = names; *name; name++)
    if (!read_tolerance (planner, *name, error))
      return FALSE;
  return TRUE;
}

gboolean
planning_fill (Planner *planner, GError **error)
{
  g_auto (GStrv) names = loops_order_steps (planner, error);
  if (names == NULL || !add_steps (planner, names, error) || !loops_complete (planner, error)
      || !read_tolerances (planner, error) || !mistakes_check (planner, error))
    return FALSE;

  planner_blame (planner, (Field){ 0 });
  return find_end (planner, error) && binding_add_expectations (planner, error);
}
