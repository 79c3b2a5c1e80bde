#include "app/widgets/project-view.h"

typedef struct
{
  StudioProject *project;
} StudioProjectViewPrivate;

typedef struct
{
  const char *property;
  ProjectViewFunc update;
} Watch;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (StudioProjectView, studio_project_view, ADW_TYPE_BIN)

#define PRIVATE(self)                                                                                                  \
  ((StudioProjectViewPrivate *) studio_project_view_get_instance_private (STUDIO_PROJECT_VIEW (self)))

StudioProject *
studio_project_view_get_project (gpointer view)
{
  return PRIVATE (view)->project;
}

void
studio_project_view_class_watch (gpointer klass, const char *property, ProjectViewFunc update)
{
  StudioProjectViewClass *view_class = STUDIO_PROJECT_VIEW_CLASS (klass);
  Watch watch = { property, update };

  view_class->watches = g_slist_prepend (view_class->watches, g_memdup2 (&watch, sizeof watch));
}

/* With no @changed property, it updates everything. */
static void
update (StudioProjectView *self, GParamSpec *changed)
{
  for (GSList *link = STUDIO_PROJECT_VIEW_GET_CLASS (self)->watches; link; link = link->next)
    {
      const Watch *watch = link->data;
      if (changed == NULL || g_str_equal (changed->name, watch->property))
        watch->update (self, PRIVATE (self)->project);
    }
}

static void
studio_project_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, PRIVATE (object)->project);
}

static void
studio_project_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  StudioProject *project = g_value_get_object (value);

  if (!studio_project_switch (&PRIVATE (object)->project, project, object))
    return;
  if (project)
    {
      g_signal_connect_object (project->results, "notify", G_CALLBACK (update), object, G_CONNECT_SWAPPED);
      g_signal_connect_object (project->job, "notify", G_CALLBACK (update), object, G_CONNECT_SWAPPED);
      g_signal_connect_object (project->doc, "notify", G_CALLBACK (update), object, G_CONNECT_SWAPPED);
    }
  update (STUDIO_PROJECT_VIEW (object), NULL);
}

static void
studio_project_view_dispose (GObject *object)
{
  studio_project_switch (&PRIVATE (object)->project, NULL, object);
  G_OBJECT_CLASS (studio_project_view_parent_class)->dispose (object);
}

static void
studio_project_view_class_init (StudioProjectViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = studio_project_view_get_property;
  object_class->set_property = studio_project_view_set_property;
  object_class->dispose = studio_project_view_dispose;
  g_object_class_install_property (object_class, 1,
                                   g_param_spec_object ("project", NULL, NULL, STUDIO_TYPE_PROJECT, G_PARAM_READWRITE));
}

static void
studio_project_view_init (StudioProjectView *self)
{
}
