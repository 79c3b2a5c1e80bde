/* The base class of a widget that shows one project. Its owner sets or binds the property "project", which is NULL
 * while no file is open. */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_PROJECT_VIEW (studio_project_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioProjectView, studio_project_view, STUDIO, PROJECT_VIEW, AdwBin)

/* @project may be NULL. */
typedef void (*ProjectViewFunc) (StudioProjectView *view, StudioProject *project);

struct _StudioProjectViewClass
{
  AdwBinClass parent_class;

  /* private */
  GSList *watches;
};

/* For a subclass's class_init: has @update called when a view is given another project, and whenever @property of the
 * project's results, job or experiment document changes. */
void studio_project_view_class_watch (gpointer klass, const char *property, ProjectViewFunc update);

/* @view is a StudioProjectView, which holds the reference. */
StudioProject *studio_project_view_get_project (gpointer view);
