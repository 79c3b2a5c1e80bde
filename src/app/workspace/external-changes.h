/* Reacts when another program changes or deletes an open file. A file without unsaved changes is reloaded; about any
 * other the user is asked. */

#pragma once

#include "app/workspace/workspace.h"

/* @file is that of @document's text or of its project's experiment. It is watched for as long as it belongs to a tab of
 * @workspace. A second call for the same file does nothing. */
void external_changes_watch (StudioWorkspace *workspace, StudioDocument *document, StudioDiskFile *file);
