#include "app/run/status.h"

#include <glib/gi18n.h>

#include "app/run/form.h"
#include "app/widgets/connection.h"

/* A message of more characters gets the whole width, with the buttons below it. */
#define MAX_SHORT_MESSAGE 80

struct _StudioStatus
{
  GtkBox parent_instance;

  GtkSpinner *spinner;
  GtkImage *icon;
  GtkLabel *message;
  GtkWidget *check, *check_full;
  GtkBox *actions;

  StudioProject *project;
  Machine *machine;
};

G_DEFINE_FINAL_TYPE (StudioStatus, studio_status, GTK_TYPE_BOX)

typedef enum
{
  MOOD_BUSY,
  MOOD_NEUTRAL,
  MOOD_GOOD,
  MOOD_FAILED,
} Mood;

static const struct
{
  const char *icon_name, *css_class;
} moods[] = {
  [MOOD_NEUTRAL] = { "dialog-information-symbolic", "dim-label" },
  [MOOD_GOOD] = { "emblem-ok-symbolic", "success" },
  [MOOD_FAILED] = { "dialog-error-symbolic", "error" },
};

static void
add_line (GString *text, const char *line)
{
  if (strstr (text->str, line) == NULL)
    g_string_append_printf (text, "\n%s", line);
}

static const char *
describe_clean_check (const Result *result)
{
  if (result->partial)
    return _ ("The check found nothing in the work-groups that it ran.");
  if (result->plan->ends_early)
    return _ ("The check found nothing up to the end of this step. Later steps were not run.");
  return _ ("The check found nothing wrong.");
}

static Mood
describe_result (const Result *result, GString *text)
{
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_string_append (text, _ ("Stopped."));
      return MOOD_NEUTRAL;
    }

  double time_ms = 0;
  for (guint i = 0; i < result->step_ms->len; i++)
    time_ms += g_array_index (result->step_ms, double, i);

  if (result->error)
    g_string_append (text, result->error->message);
  else if (result->goal == GOAL_CHECK)
    g_string_append (text, describe_clean_check (result));
  else if (result->step_ms->len > 0 && result->plan->ends_early)
    g_string_append_printf (text, _ ("Ran to the end of step \"%s\" in %.*f ms."),
                            g_array_index (result->plan->steps, PlanStep, result->plan->n_run - 1).name,
                            time_ms < 1 ? 3 : 1, time_ms);
  else if (result->step_ms->len > 0)
    g_string_append_printf (text, _ ("Ran in %.*f ms."), time_ms < 1 ? 3 : 1, time_ms);
  else
    g_string_append (text, _ ("Built. Press F5 to run."));

  g_autofree char *guessed =
      result->step_ms->len > 0 && !result->error ? plan_describe_guessed_sizes (result->plan) : NULL;
  if (guessed)
    g_string_append_printf (text, " %s", guessed);

  /* What the simulator found is listed under Problems. */
  for (guint i = 0; i < result->findings->len; i++)
    if (g_array_index (result->findings, Finding, i).count == 0)
      add_line (text, g_array_index (result->findings, Finding, i).message);
  for (guint i = 0; i < result->notes->len; i++)
    add_line (text, result->notes->pdata[i]);
  if (result->error)
    return MOOD_FAILED;
  return result->partial ? MOOD_NEUTRAL : MOOD_GOOD;
}

static Mood
describe (StudioProject *project, Machine *machine, GString *text)
{
  if (project == NULL)
    {
      g_string_append (text, _ ("Open a kernel or an example to run it."));
      return MOOD_NEUTRAL;
    }

  Result *result = project->results->last;
  if (project->job->state == JOB_BUSY)
    {
      Goal goal = studio_job_get_goal (project->job);
      g_autofree char *wait =
          machine && machine_get_state (machine) == MACHINE_CONNECTING ? connection_describe (machine) : NULL;
      if (goal == GOAL_CHECK)
        g_string_append (text, project->job->progress ?: _ ("Checking on the simulator…"));
      else if (wait)
        g_string_append (text, wait);
      else
        g_string_append (text, goal == GOAL_RUN ? _ ("Running…") : _ ("Building…"));
      return MOOD_BUSY;
    }
  if (machine && !connection_is_up (machine) && (result == NULL || studio_job_is_preview (project->job)))
    {
      g_string_append_printf (text, _ ("Press F5 to connect to %s and run."), machine_get_name (machine));
      return MOOD_NEUTRAL;
    }
  if (result)
    return describe_result (result, text);

  g_string_append (
      text,
      _ ("Write a kernel, such as \"kernel void fill (global int *out) { out[get_global_id (0)] = 7; }\". Then press Ctrl+B to build it or F5 to run it."));
  return MOOD_NEUTRAL;
}

static void
update (StudioStatus *self)
{
  StudioProject *project = self->project;
  g_autoptr (GString) text = g_string_new (NULL);
  Mood mood = describe (project, self->machine, text);
  g_autofree char *shortened = project ? form_shorten_paths (project, text->str) : g_strdup (text->str);
  g_autofree char *valid = g_utf8_make_valid (shortened, -1);
  const Result *ended = project && mood != MOOD_BUSY ? project->results->last : NULL;

  gtk_label_set_text (self->message, valid);
  gtk_widget_set_visible (self->check, ended && result_calls_for_check (ended));
  gtk_widget_set_visible (self->check_full, ended && ended->partial);
  gboolean is_long = g_utf8_strlen (valid, -1) > MAX_SHORT_MESSAGE || gtk_widget_get_visible (self->check)
                     || gtk_widget_get_visible (self->check_full);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self),
                                  is_long ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), mood == MOOD_BUSY);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), mood != MOOD_BUSY);
  gtk_image_set_from_icon_name (self->icon, moods[mood].icon_name);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon), (const char *[]){ moods[mood].css_class, NULL });
  if (mood == MOOD_FAILED)
    gtk_widget_add_css_class (GTK_WIDGET (self), "failed");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self), "failed");
}

static void
studio_status_dispose (GObject *object)
{
  studio_project_switch (&STUDIO_STATUS (object)->project, NULL, object);
  g_clear_pointer (&STUDIO_STATUS (object)->machine, machine_unref);
  G_OBJECT_CLASS (studio_status_parent_class)->dispose (object);
}

static void
studio_status_class_init (StudioStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_status_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/status.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, spinner);
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, message);
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, check);
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, check_full);
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, actions);
}

static void
studio_status_init (StudioStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_status_add_controls (StudioStatus *self, GtkWidget *controls)
{
  gtk_box_append (self->actions, controls);
}

void
studio_status_show (StudioStatus *self, StudioProject *project, Machine *machine)
{
  g_autoptr (Machine) old = self->machine;

  self->machine = machine ? machine_ref (machine) : NULL;
  if (studio_project_switch (&self->project, project, self) && project)
    {
      g_signal_connect_swapped (project->job, "notify", G_CALLBACK (update), self);
      g_signal_connect_swapped (project->results, "notify::last", G_CALLBACK (update), self);
    }
  update (self);
}
