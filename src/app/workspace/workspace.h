/* Ties the editor's documents to their projects. Each source file has one; a header has none, so the project that was
 * current stays so while a header is in front.
 *
 * "changed" says that another project is current, that the current one has news, or that any has started or ended a
 * request. "closing" comes while the editor still has its tabs. */

#pragma once

#include "app/editor/editor.h"
#include "app/project/project.h"

#define STUDIO_TYPE_WORKSPACE (studio_workspace_get_type ())
G_DECLARE_FINAL_TYPE (StudioWorkspace, studio_workspace, STUDIO, WORKSPACE, GObject)

StudioWorkspace *studio_workspace_new (StudioEditor *editor, Engine *engine, GSettings *settings);

/* NULL once the workspace has been disposed. */
StudioEditor *studio_workspace_get_editor (StudioWorkspace *self);

/* The current project and its document, or NULL. */
StudioProject *studio_workspace_get_project (StudioWorkspace *self);
StudioDocument *studio_workspace_get_source (StudioWorkspace *self);

/* Shows @document. Takes @experiment, which is NULL for a header. A document that has a project keeps it, unless
 * @experiment comes from another file. */
void studio_workspace_add (StudioWorkspace *self, StudioDocument *document, Experiment *experiment);

/* Gives an open @document a new project. Takes @experiment and, unless it is NULL, its @edited version. */
void studio_workspace_set_experiment (StudioWorkspace *self, StudioDocument *document, Experiment *experiment,
                                      Experiment *edited);

typedef enum
{
  DEVICE_SETTLED,
  DEVICE_AWAITED,     /* requests wait for it */
  DEVICE_UNCONNECTED, /* a request that the user makes connects; auto-run rests */
} DeviceStanding;

/* @device is what requests name, or NULL where there is none. */
void studio_workspace_set_device (StudioWorkspace *self, const char *device, DeviceStanding standing);

/* These two cover all projects, since a kernel goes on running behind another tab. */
gboolean studio_workspace_is_busy (StudioWorkspace *self);
void studio_workspace_stop (StudioWorkspace *self);
