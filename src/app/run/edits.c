#include "app/run/edits.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "app/run/form.h"
#include "engine/experiment/pipeline.h"

typedef struct
{
  StudioProject *project;
  Experiment *experiment; /* a copy, which the project takes if all goes well */
  const Build *build;     /* or NULL */
  const char *kind, *subject, *name;
  const char *step;     /* that is shown */
  char *next_step;      /* to show instead, or NULL */
  Field old_group;      /* of a part that is renamed or removed */
  const char *new_name; /* of that part, or NULL */
} Work;

/* A step may have its kernel from its name, or have no group at all. Once that is written down, it can be edited. */
static void
pin_kernel (Work *work, const char *step)
{
  const char *named = experiment_get (work->experiment, step_field (step, STEP_KERNEL));
  const Kernel *kernel = step_find_kernel (work->experiment, step, work->build);
  if (named == NULL && (kernel || !pipeline_contains (work->experiment, GROUP_STEP, step)))
    experiment_set (work->experiment, step_field (step, STEP_KERNEL), kernel ? kernel->name : "", NULL);
}

/* A parameter without a spec takes the buffer or the param of its own name, which is about to change. */
static void
pin_arguments (Work *work, gboolean of_buffer)
{
  g_auto (GStrv) steps = steps_list (work->experiment);
  g_autofree char *value = g_strdup_printf (of_buffer ? "%s" : "{%s}", work->subject);

  for (char **step = steps; *step; step++)
    {
      const Kernel *kernel = step_find_kernel (work->experiment, *step, work->build);
      int position = kernel ? kernel_find_parameter (kernel, work->subject) : -1;
      if (position >= 0
          && !experiment_get (work->experiment, step_find_argument (work->experiment, *step, kernel, position))
          && parameter_takes_buffer (&g_array_index (kernel->parameters, Parameter, position)) == of_buffer)
        experiment_set (work->experiment, argument_field (*step, work->subject), value, NULL);
    }
}

/* The kind of part that the edit's target names. */
static GroupKind
get_kind (const Work *work)
{
  return g_str_equal (work->kind, "step")     ? GROUP_STEP
         : g_str_equal (work->kind, "loop")   ? GROUP_LOOP
         : g_str_equal (work->kind, "buffer") ? GROUP_BUFFER
                                              : GROUP_PARAMS;
}

static gboolean
rename_part (Work *work, GError **error)
{
  if (g_str_equal (work->subject, work->name))
    return TRUE;
  if (get_kind (work) == GROUP_STEP)
    {
      pin_kernel (work, work->subject);
      work->next_step = g_strdup (work->name);
    }
  else if (get_kind (work) != GROUP_LOOP)
    pin_arguments (work, get_kind (work) == GROUP_BUFFER);

  work->old_group = group_field (get_kind (work), work->subject);
  work->new_name = work->name;
  return pipeline_rename (work->experiment, get_kind (work), work->subject, work->name, error);
}

static gboolean
remove_part (Work *work, GError **error)
{
  work->old_group = group_field (get_kind (work), work->subject);
  pipeline_remove (work->experiment, get_kind (work), work->subject);
  return TRUE;
}

/* The first kernel that no step launches, or else the shown step's. */
static const Kernel *
suggest_kernel (Work *work)
{
  g_auto (GStrv) steps = steps_list (work->experiment);
  for (guint i = 0; work->build && i < work->build->kernels->len; i++)
    {
      const Kernel *kernel = &g_array_index (work->build->kernels, Kernel, i);
      char **step = steps;
      while (*step && step_find_kernel (work->experiment, *step, work->build) != kernel)
        step++;
      if (*step == NULL)
        return kernel;
    }
  return step_find_kernel (work->experiment, work->step, work->build);
}

static gboolean
add_step (Work *work, GError **error)
{
  const Kernel *shown = step_find_kernel (work->experiment, work->step, work->build);
  const Kernel *kernel = suggest_kernel (work);
  g_auto (GStrv) steps = steps_list (work->experiment);

  /* The step of a single kernel has had no name that anyone saw, so it gets a telling one. */
  pin_kernel (work, work->step);
  if (shown && steps[1] == NULL && g_str_equal (work->step, PLAN_DEFAULT_STEP)
      && pipeline_rename (work->experiment, GROUP_STEP, work->step, shown->name, NULL))
    {
      work->old_group = group_field (GROUP_STEP, work->step);
      work->new_name = shown->name;
    }

  work->next_step = pipeline_make_name (work->experiment, GROUP_STEP, kernel ? kernel->name : "step");
  return experiment_set (work->experiment, step_field (work->next_step, STEP_KERNEL), kernel ? kernel->name : "",
                         error);
}

static gboolean
add_buffer (Work *work, GError **error)
{
  g_autofree char *shape = form_suggest_shape (work->project, work->step);
  g_autofree char *data = g_strconcat ("zeros:", shape, NULL);
  return pipeline_check_name (work->experiment, GROUP_BUFFER, work->name, error)
         && experiment_set (work->experiment, buffer_field (work->name, BUFFER_DATA), data, error);
}

static gboolean
add_param (Work *work, GError **error)
{
  return pipeline_check_name (work->experiment, GROUP_PARAMS, work->name, error)
         && experiment_set (work->experiment, param_field (work->name), "1", error);
}

static gboolean
add_loop (Work *work, GError **error)
{
  g_autofree char *name = pipeline_make_name (work->experiment, GROUP_LOOP, "repeat");

  pin_kernel (work, work->step);
  pipeline_set_loop (work->experiment, work->step, name);
  return experiment_set (work->experiment, loop_field (name, LOOP_COUNT), "10", error);
}

static gboolean
join_loop (Work *work, GError **error)
{
  pipeline_set_loop (work->experiment, work->step, work->subject);
  return TRUE;
}

static gboolean
leave_loop (Work *work, GError **error)
{
  pipeline_set_loop (work->experiment, work->step, NULL);
  return TRUE;
}

static gboolean
move_step (Work *work, GError **error)
{
  pipeline_move_step (work->experiment, work->step, g_str_equal (work->kind, "later"));
  return TRUE;
}

/* The kind is the parameter's name, and the subject its buffer. */
static gboolean
bind_buffer (Work *work, GError **error)
{
  return experiment_set (work->experiment, argument_field (work->step, work->kind), work->subject, error);
}

typedef struct
{
  const char *verb, *kind; /* a NULL kind is any */
  gboolean (*perform) (Work *work, GError **error);
  const char *question;
} Recipe;

static const Recipe recipes[] = {
  { "add", "step", add_step },
  { "add", "loop", add_loop },
  { "add", "buffer", add_buffer, N_ ("Name of the new buffer") },
  { "add", "param", add_param, N_ ("Name of the new param") },
  { "rename", NULL, rename_part, N_ ("New name") },
  { "remove", NULL, remove_part },
  { "move", NULL, move_step },
  { "join", "loop", join_loop },
  { "leave", "loop", leave_loop },
  { "bind", NULL, bind_buffer },
};

static const Recipe *
find_recipe (const Edit *edit)
{
  for (const Recipe *recipe = recipes; recipe < recipes + G_N_ELEMENTS (recipes); recipe++)
    if (g_str_equal (recipe->verb, edit->verb) && (recipe->kind == NULL || g_str_equal (recipe->kind, edit->kind)))
      return recipe;
  g_return_val_if_reached (recipes);
}

const char *
edit_get_prompt (const Edit *self)
{
  const char *question = find_recipe (self)->question;
  return question ? _ (question) : NULL;
}

gboolean
edit_perform (const Edit *self, StudioProject *project, char **step, GError **error)
{
  g_autofree char *shown = g_strdup (*step);
  g_autoptr (Experiment) experiment = experiment_copy (project->doc->experiment);
  Work work = {
    project,    experiment, project->results->good_build, self->kind, *self->subject ? self->subject : shown,
    self->name, shown
  };

  gboolean ok = find_recipe (self)->perform (&work, error);
  if (ok && work.next_step)
    {
      g_free (*step);
      *step = g_steal_pointer (&work.next_step);
    }
  if (ok)
    studio_experiment_doc_replace (project->doc, g_steal_pointer (&experiment), &work.old_group, work.new_name);
  g_free (work.next_step);
  return ok;
}
