/* Ties the editor's documents to their projects, and gives their jobs the chosen device and the unsaved text. Each
 * source file has a project; a header has none, so the current project stays current while a header is in front.
 *
 * Properties: "project" is the current one, and is notified whenever a tab is shown, saved, closed or given a new
 * project. "device" is notified by studio_workspace_set_device(). Signals: "project-notify::NAME" repeats
 * "notify::NAME" from the parts of all projects, for those who do not want to reconnect whenever another is current.
 * "closing" comes while the editor still has its tabs. */

#pragma once

#include "app/editor/editor.h"
#include "app/project/project.h"

#define STUDIO_TYPE_WORKSPACE (studio_workspace_get_type ())
G_DECLARE_FINAL_TYPE (StudioWorkspace, studio_workspace, STUDIO, WORKSPACE, GObject)

typedef enum
{
  DEVICE_READY,
  DEVICE_AWAITED,     /* the devices are still being listed, and requests wait */
  DEVICE_UNCONNECTED, /* its machine is not connected: F5 connects it, but auto-run does not */
} DeviceState;

/* Read these directly. */
struct _StudioWorkspace
{
  GObject parent_instance;

  StudioEditor *editor;   /* NULL once the workspace has been disposed */
  StudioDocument *source; /* the document whose project is current, or NULL */

  /*< private >*/
  GPtrArray *sources; /* the StudioDocuments that have a project */
  Engine *engine;
  GSettings *settings;
  char *device;
  DeviceState device_state;
  gboolean preview_is_due;
};

StudioWorkspace *studio_workspace_new (StudioEditor *editor, Engine *engine, GSettings *settings);

/* The current project, or NULL. */
StudioProject *studio_workspace_get_project (StudioWorkspace *self);

/* Shows @document. Takes @experiment, which is NULL for a header. A document that has a project keeps it, unless
 * @experiment comes from another file. */
void studio_workspace_add (StudioWorkspace *self, StudioDocument *document, Experiment *experiment);

/* Gives an open @document a new project. Takes @experiment and, unless it is NULL, its @edited version. */
void studio_workspace_set_experiment (StudioWorkspace *self, StudioDocument *document, Experiment *experiment,
                                      Experiment *edited);

/* @device is what requests name, or NULL where there is none. */
void studio_workspace_set_device (StudioWorkspace *self, const char *device, DeviceState device_state);

/* Runs the current project, unless that would have to connect to its machine. */
void studio_workspace_run (StudioWorkspace *self);

/* These cover all projects, since a kernel goes on running behind another tab. */
gboolean studio_workspace_is_busy (StudioWorkspace *self);
gboolean studio_workspace_works_for_user (StudioWorkspace *self);
void studio_workspace_stop (StudioWorkspace *self);
