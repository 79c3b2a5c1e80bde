/* The base class of a widget that shows one project. Its owner sets or binds the property "project", which is NULL
 * while no file is open. */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_PROJECT_VIEW (studio_project_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioProjectView, studio_project_view, STUDIO, PROJECT_VIEW, AdwBin)

struct _StudioProjectViewClass
{
  AdwBinClass parent_class;

  /* Called when the view is given another @project, which may be NULL, and when that has new results. */
  void (*update) (StudioProjectView *self, StudioProject *project);
};

/* @view is a StudioProjectView, which holds the reference. */
StudioProject *studio_project_view_get_project (gpointer view);
