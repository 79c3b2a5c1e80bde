/* Converts the workspace's open tabs to the Tab records of a stored session, and back. */

#pragma once

#include "app/session/store.h"
#include "app/workspace/workspace.h"

/* The open tabs. Without @with_changes they are as if unsaved changes had been discarded. */
GPtrArray *tabs_capture (StudioWorkspace *workspace, gboolean with_changes);

/* Opens @tabs in their order, but for the files that have gone and had no changes. */
void tabs_restore_async (StudioWorkspace *workspace, GPtrArray *tabs, GAsyncReadyCallback callback, gpointer data);
