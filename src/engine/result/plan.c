#include "engine/result/plan.h"

#include <glib/gi18n.h>

#include "base/fault.h"

static void
buffer_clear (gpointer data)
{
  PlanBuffer *self = data;
  g_free (self->name);
  g_free (self->key);
  g_clear_pointer (&self->input, array_unref);
  g_clear_pointer (&self->expected, array_unref);
}

static void
argument_clear (gpointer data)
{
  PlanArgument *self = data;
  g_free (self->field);
  g_free (self->spec);
  g_clear_pointer (&self->value, array_unref);
}

static void
step_clear (gpointer data)
{
  PlanStep *self = data;
  g_free (self->name);
  g_array_unref (self->arguments);
  g_clear_pointer (&self->passes, g_bytes_unref);
}

static void
loop_clear (gpointer data)
{
  PlanLoop *self = data;
  g_free (self->name);
  g_array_unref (self->swaps);
  g_array_unref (self->resets);
  g_array_unref (self->flags);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, TRUE, element_size);
  g_array_set_clear_func (array, clear);
  return array;
}

Plan *
plan_new (Build *build)
{
  Plan *self = g_atomic_rc_box_new0 (Plan);
  self->build = build_ref (build);
  self->buffers = new_array (sizeof (PlanBuffer), buffer_clear);
  self->steps = new_array (sizeof (PlanStep), step_clear);
  self->loops = new_array (sizeof (PlanLoop), loop_clear);
  self->declared = g_ptr_array_new_with_free_func ((GDestroyNotify) kernel_free);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

Plan *
plan_ref (Plan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
plan_clear (gpointer data)
{
  Plan *self = data;
  g_array_unref (self->buffers);
  g_array_unref (self->steps);
  g_array_unref (self->loops);
  g_ptr_array_unref (self->declared);
  g_ptr_array_unref (self->warnings);
  build_unref (self->build);
}

void
plan_unref (Plan *self)
{
  g_atomic_rc_box_release_full (self, plan_clear);
}

PlanBuffer *
plan_add_buffer (Plan *self, const char *name)
{
  g_array_append_vals (self->buffers, &(PlanBuffer){ g_strdup (name) }, 1);
  return &g_array_index (self->buffers, PlanBuffer, self->buffers->len - 1);
}

PlanStep *
plan_add_step (Plan *self, const char *name, const Kernel *kernel)
{
  PlanStep step = { g_strdup (name), kernel, .arguments = new_array (sizeof (PlanArgument), argument_clear) };
  for (guint i = 0; i < kernel->parameters->len; i++)
    {
      const Parameter *parameter = &g_array_index (kernel->parameters, Parameter, i);
      PlanArgument argument = { parameter, .field = field_copy (argument_field (name, parameter->name)) };
      g_array_append_val (step.arguments, argument);
    }
  g_array_append_val (self->steps, step);
  return &g_array_index (self->steps, PlanStep, self->steps->len - 1);
}

PlanLoop *
plan_add_loop (Plan *self, const char *name, guint first_step, guint n_steps)
{
  PlanLoop loop = { g_strdup (name), first_step, n_steps };
  loop.swaps = new_array (sizeof (guint), NULL);
  loop.resets = new_array (sizeof (guint), NULL);
  loop.flags = new_array (sizeof (guint), NULL);
  g_array_append_val (self->loops, loop);
  return &g_array_index (self->loops, PlanLoop, self->loops->len - 1);
}

const PlanLoop *
plan_find_loop (const Plan *self, guint step)
{
  for (guint i = 0; i < self->loops->len; i++)
    {
      const PlanLoop *loop = &g_array_index (self->loops, PlanLoop, i);
      if (step >= loop->first_step && step < loop->first_step + loop->n_steps)
        return loop;
    }
  return NULL;
}

int
plan_lookup_buffer (const Plan *self, const char *name)
{
  for (guint i = 0; i < self->buffers->len; i++)
    if (g_str_equal (g_array_index (self->buffers, PlanBuffer, i).name, name))
      return (int) i;
  return -1;
}

static int
find_by_parameter (const Plan *self, const char *step_name, const char *name)
{
  for (guint i = self->steps->len; i-- > 0;)
    {
      const PlanStep *step = &g_array_index (self->steps, PlanStep, i);
      int position = kernel_find_parameter (step->kernel, name);
      if (position < 0 || (step_name && !g_str_equal (step_name, step->name)))
        continue;

      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, position);
      if (argument->kind == ARGUMENT_BUFFER)
        return (int) argument->buffer;
    }
  return -1;
}

int
plan_find_buffer (const Plan *self, const char *step, const char *name, GError **error)
{
  int place = step ? find_by_parameter (self, step, name) : -1;
  if (place < 0)
    place = plan_lookup_buffer (self, name);
  if (place < 0 && step == NULL)
    place = find_by_parameter (self, NULL, name);
  if (place >= 0)
    return place;

  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < self->buffers->len; i++)
    g_string_append_printf (names, i ? ", %s" : "%s", g_array_index (self->buffers, PlanBuffer, i).name);
  if (names->len > 0)
    refuse (error, _ ("There is no buffer \"%s\". The buffers are: %s."), name, names->str);
  else
    refuse (error, _ ("There is no buffer \"%s\": this run has no buffer at all."), name);
  return -1;
}

const PlanArgument *
plan_find_guessed_argument (const Plan *self)
{
  for (guint i = 0; i < self->steps->len; i++)
    {
      const GArray *arguments = g_array_index (self->steps, PlanStep, i).arguments;
      for (guint a = 0; a < arguments->len; a++)
        if (g_array_index (arguments, PlanArgument, a).guessed)
          return &g_array_index (arguments, PlanArgument, a);
    }
  return NULL;
}

static void
add_guess (GString *text, const Plan *self, const PlanStep *step, const char *name, const char *value)
{
  g_string_append (text, text->len ? ", " : "");
  if (self->steps->len > 1)
    g_string_append_printf (text, "%s.", step->name);
  g_string_append_printf (text, "%s=%s", name, value);
}

char *
plan_describe_guesses (const Plan *self)
{
  return plan_describe_guesses_for (self, NULL);
}

char *
plan_describe_guesses_for (const Plan *self, GPtrArray *kernels)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (self->steps, PlanStep, i);
      if (kernels && !g_ptr_array_find_with_equal_func (kernels, step->kernel->name, g_str_equal, NULL))
        continue;

      g_autofree char *global = range_to_string (&step->global);
      g_autofree char *local = range_to_string (&step->local);
      if (step->global.guessed)
        add_guess (text, self, step, "global", global);
      if (step->local.guessed)
        add_guess (text, self, step, "local", local);

      for (guint a = 0; a < step->arguments->len; a++)
        {
          const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, a);
          if (argument->guessed)
            add_guess (text, self, step, argument->parameter->name, argument->spec);
        }
    }
  return g_string_free (text, text->len == 0);
}

static char *
describe_size (const Plan *self, const PlanArgument *argument)
{
  if (argument->kind == ARGUMENT_BUFFER)
    return shape_to_string (&g_array_index (self->buffers, PlanBuffer, argument->buffer).input->shape);
  gboolean is_integer = argument->value && !scalar_is_float (argument->value->type->components[0].scalar);
  return is_integer || argument->kind == ARGUMENT_LOCAL ? g_strdup (argument->spec) : NULL;
}

char *
plan_describe_guessed_sizes (const Plan *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (self->steps, PlanStep, i);
      g_autofree char *global = range_to_string (&step->global);
      if (step->global.guessed)
        add_guess (text, self, step, "global", global);

      for (guint a = 0; a < step->arguments->len; a++)
        {
          const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, a);
          g_autofree char *size = argument->guessed ? describe_size (self, argument) : NULL;
          if (size)
            add_guess (text, self, step, argument->parameter->name, size);
        }
    }
  return text->len > 0 ? g_strdup_printf (_ ("Guessed sizes: %s."), text->str) : NULL;
}

char *
plan_list_kernels (const Plan *self)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < self->steps->len; i++)
    {
      g_autofree char *quoted = g_strdup_printf ("\"%s\"", g_array_index (self->steps, PlanStep, i).kernel->name);
      if (strstr (names->str, quoted) == NULL)
        g_string_append_printf (names, names->len ? " / %s" : "%s", quoted);
    }
  return g_string_free (names, FALSE);
}
