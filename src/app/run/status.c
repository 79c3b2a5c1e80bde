#include "app/run/status.h"

#include "app/run/form.h"
#include "app/run/status-text.h"

/* A message of more characters gets the whole width, with the buttons below it. */
#define MAX_SHORT_MESSAGE 80

struct _StudioStatus
{
  GtkBox parent_instance;

  GtkWidget *line;
  GtkSpinner *spinner;
  GtkImage *icon;
  GtkLabel *message;
  GtkWidget *check, *check_full;
  GtkBox *actions;

  StudioProject *project;
  Machine *machine;
};

G_DEFINE_FINAL_TYPE (StudioStatus, studio_status, GTK_TYPE_BOX)

static const struct
{
  const char *icon_name, *css_class;
} moods[] = {
  [MOOD_NEUTRAL] = { "dialog-information-symbolic", "dim-label" },
  [MOOD_WAITING] = { "content-loading-symbolic", "dim-label" },
  [MOOD_GOOD] = { "emblem-ok-symbolic", "success" },
  [MOOD_DOUBTFUL] = { "dialog-warning-symbolic", "warning" },
  [MOOD_FAILED] = { "dialog-error-symbolic", "error" },
};

/* What @is_passing takes no less room than the message before it, so that the viewer does not jump at each run. */
static void
lay_out (StudioStatus *self, gboolean is_passing)
{
  gboolean is_long = g_utf8_strlen (gtk_label_get_text (self->message), -1) > MAX_SHORT_MESSAGE
                     || gtk_widget_get_visible (self->check) || gtk_widget_get_visible (self->check_full);

  gtk_widget_set_size_request (self->line, -1, is_passing ? gtk_widget_get_height (self->line) : -1);
  if (is_long || !is_passing)
    gtk_orientable_set_orientation (GTK_ORIENTABLE (self),
                                    is_long ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
}

static void
update (StudioStatus *self)
{
  StudioProject *project = self->project;
  g_autoptr (GString) text = g_string_new (NULL);
  Mood mood = status_text_describe (project, self->machine, text);
  g_autofree char *shortened = project ? form_shorten_paths (project, text->str) : g_strdup (text->str);
  g_autofree char *valid = g_utf8_make_valid (shortened, -1);
  gboolean is_passing = mood == MOOD_BUSY || (project && studio_job_awaits_verdict (project->job));
  const Result *ended = project && !is_passing ? project->results->last : NULL;

  gtk_label_set_text (self->message, valid);
  gtk_widget_set_visible (self->check, ended && ended->goal == GOAL_RUN && result_calls_for_check (ended));
  gtk_widget_set_visible (self->check_full, ended && ended->is_reduced);
  lay_out (self, is_passing);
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
  gtk_widget_class_bind_template_child (widget_class, StudioStatus, line);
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
      g_signal_connect_swapped (project->auto_run, "notify::playing", G_CALLBACK (update), self);
      g_signal_connect_swapped (project->results, "notify::last", G_CALLBACK (update), self);
    }
  update (self);
}
