#include "app/project/project.h"

G_DEFINE_FINAL_TYPE (StudioProject, studio_project, G_TYPE_OBJECT)

static void
studio_project_finalize (GObject *object)
{
  StudioProject *self = STUDIO_PROJECT (object);

  g_clear_pointer (&self->history, g_array_unref);
  g_object_unref (self->auto_run);
  g_object_unref (self->job);
  g_object_unref (self->results);
  g_object_unref (self->doc);
  g_object_unref (self->engine);
  G_OBJECT_CLASS (studio_project_parent_class)->finalize (object);
}

static void
studio_project_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, STUDIO_PROJECT (object)->hides_fields);
}

static void
studio_project_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  STUDIO_PROJECT (object)->hides_fields = g_value_get_boolean (value);
}

static void
studio_project_class_init (StudioProjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_project_finalize;
  G_OBJECT_CLASS (klass)->get_property = studio_project_get_property;
  G_OBJECT_CLASS (klass)->set_property = studio_project_set_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_boolean ("hides-fields", NULL, NULL, FALSE, G_PARAM_READWRITE));
  g_signal_new ("closed", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("mismatch-wanted", STUDIO_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
studio_project_init (StudioProject *self)
{
}

StudioProject *
studio_project_new (Engine *engine, StudioExperimentDoc *doc)
{
  StudioProject *self = g_object_new (STUDIO_TYPE_PROJECT, NULL);

  self->engine = g_object_ref (engine);
  self->doc = doc;
  self->results = g_object_new (STUDIO_TYPE_RESULTS, NULL);
  self->job = studio_job_new (engine, doc, self->results);
  self->auto_run = studio_auto_run_new (doc, self->job);
  return self;
}

void
studio_project_disconnect (StudioProject *self, gpointer data)
{
  const gpointer senders[] = { self, self->doc, self->results, self->job, self->auto_run };
  for (guint i = 0; i < G_N_ELEMENTS (senders); i++)
    g_signal_handlers_disconnect_by_data (senders[i], data);
}

gboolean
studio_project_switch (StudioProject **field, StudioProject *project, gpointer view)
{
  if (*field && *field != project)
    studio_project_disconnect (*field, view);
  return g_set_object (field, project);
}
