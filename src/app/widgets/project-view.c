#include "app/widgets/project-view.h"

typedef struct
{
  StudioProject *project;
  GSignalGroup *signals;
} StudioProjectViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (StudioProjectView, studio_project_view, ADW_TYPE_BIN)

#define PRIVATE(self)                                                                                                  \
  ((StudioProjectViewPrivate *) studio_project_view_get_instance_private (STUDIO_PROJECT_VIEW (self)))

StudioProject *
studio_project_view_get_project (gpointer view)
{
  return PRIVATE (view)->project;
}

static void
update (StudioProjectView *self)
{
  if (STUDIO_PROJECT_VIEW_GET_CLASS (self)->update)
    STUDIO_PROJECT_VIEW_GET_CLASS (self)->update (self, PRIVATE (self)->project);
}

static void
studio_project_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, PRIVATE (object)->project);
}

static void
studio_project_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (PRIVATE (object)->signals == NULL)
    return;
  g_signal_group_set_target (PRIVATE (object)->signals, g_value_get_object (value));
  if (g_set_object (&PRIVATE (object)->project, g_value_get_object (value)))
    update (STUDIO_PROJECT_VIEW (object));
}

static void
studio_project_view_dispose (GObject *object)
{
  g_clear_object (&PRIVATE (object)->signals);
  g_clear_object (&PRIVATE (object)->project);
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
  GSignalGroup *signals = PRIVATE (self)->signals = g_signal_group_new (STUDIO_TYPE_PROJECT);

  g_signal_group_connect_swapped (signals, "changed", G_CALLBACK (update), self);
  g_signal_group_connect_swapped (signals, "problems-changed", G_CALLBACK (update), self);
  g_signal_group_connect_swapped (signals, "notify::busy", G_CALLBACK (update), self);
}
