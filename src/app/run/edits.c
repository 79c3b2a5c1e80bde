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
  const char *step;            /* that is shown */
  char *next_step;             /* to show instead, or NULL */
  char *old_group, *new_group; /* of a part that is renamed or removed */
} Work;

/* A step may have its kernel from its name, or have no group at all. Once that is written down, it can be edited. */
static void
pin_kernel (Work *work, const char *step)
{
  g_autofree char *group = step_get_group (step);
  g_autofree char *named = experiment_get (work->experiment, group, "kernel");
  const Kernel *kernel = step_find_kernel (work->experiment, step, work->build);
  if (named == NULL && (kernel || !pipeline_contains (work->experiment, "step", step)))
    experiment_set (work->experiment, group, "kernel", kernel ? kernel->name : "", NULL);
}

/* A parameter without a spec takes the buffer or the param of its own name, which is about to change. */
static void
pin_arguments (Work *work, gboolean of_buffer)
{
  g_auto (GStrv) steps = steps_list (work->experiment);
  g_autofree char *key = g_strconcat (ARGUMENT_PREFIX, work->subject, NULL);
  g_autofree char *value = g_strdup_printf (of_buffer ? "%s" : "{%s}", work->subject);

  for (char **step = steps; *step; step++)
    {
      g_autofree char *group = step_get_group (*step);
      const Kernel *kernel = step_find_kernel (work->experiment, *step, work->build);
      int position = kernel ? kernel_find_parameter (kernel, work->subject) : -1;
      g_autofree char *given =
          position >= 0 ? step_find_argument_key (work->experiment, group, kernel, position) : NULL;
      if (position >= 0 && given == NULL
          && parameter_takes_buffer (&g_array_index (kernel->parameters, Parameter, position)) == of_buffer)
        experiment_set (work->experiment, group, key, value, NULL);
    }
}

static gboolean
rename_part (Work *work, GError **error)
{
  if (g_str_equal (work->subject, work->name))
    return TRUE;
  if (g_str_equal (work->kind, "step"))
    {
      pin_kernel (work, work->subject);
      work->next_step = g_strdup (work->name);
    }
  else if (!g_str_equal (work->kind, "loop"))
    pin_arguments (work, g_str_equal (work->kind, "buffer"));

  work->old_group = g_strjoin (" ", work->kind, work->subject, NULL);
  work->new_group = g_strjoin (" ", work->kind, work->name, NULL);
  return pipeline_rename (work->experiment, work->kind, work->subject, work->name, error);
}

static gboolean
remove_part (Work *work, GError **error)
{
  work->old_group = g_strjoin (" ", work->kind, work->subject, NULL);
  pipeline_remove (work->experiment, work->kind, work->subject);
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
      && pipeline_rename (work->experiment, "step", work->step, shown->name, NULL))
    {
      work->old_group = step_get_group (work->step);
      work->new_group = step_get_group (shown->name);
    }

  work->next_step = pipeline_make_name (work->experiment, "step", kernel ? kernel->name : "step");
  g_autofree char *group = step_get_group (work->next_step);
  return experiment_set (work->experiment, group, "kernel", kernel ? kernel->name : "", error);
}

static gboolean
add_buffer (Work *work, GError **error)
{
  g_autofree char *group = g_strconcat ("buffer ", work->name, NULL);
  g_autofree char *shape = form_suggest_shape (work->project, work->step);
  g_autofree char *data = g_strconcat ("zeros:", shape, NULL);
  return pipeline_check_name (work->experiment, "buffer", work->name, error)
         && experiment_set (work->experiment, group, "data", data, error);
}

static gboolean
add_param (Work *work, GError **error)
{
  return pipeline_check_name (work->experiment, "param", work->name, error)
         && experiment_set (work->experiment, "params", work->name, "1", error);
}

static gboolean
add_loop (Work *work, GError **error)
{
  g_autofree char *name = pipeline_make_name (work->experiment, "loop", "repeat");
  g_autofree char *group = g_strconcat ("loop ", name, NULL);

  pin_kernel (work, work->step);
  pipeline_set_loop (work->experiment, work->step, name);
  return experiment_set (work->experiment, group, "count", "10", error);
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

/* The kind is the argument's key, and the subject its buffer. */
static gboolean
bind_buffer (Work *work, GError **error)
{
  g_autofree char *group = step_get_group (work->step);
  return experiment_set (work->experiment, group, work->kind, work->subject, error);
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
edit_get_question (const Edit *self)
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
    studio_experiment_doc_replace (project->doc, g_steal_pointer (&experiment), work.old_group, work.new_group);
  g_free (work.next_step);
  g_free (work.old_group);
  g_free (work.new_group);
  return ok;
}
