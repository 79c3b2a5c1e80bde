/* Restores the tabs of the last start, and keeps a copy of the open ones on disk, unsaved changes included, so that
 * they survive a crash. */

#pragma once

#include "app/workspace/workspace.h"

#define STUDIO_TYPE_SESSION (studio_session_get_type ())
G_DECLARE_FINAL_TYPE (StudioSession, studio_session, STUDIO, SESSION, GObject)

/* Begins to restore the tabs into @workspace. The session frees itself when that closes. */
StudioSession *studio_session_start (StudioWorkspace *workspace);

/* Opens @files once the tabs have been restored. With neither tabs nor files, the first example opens. */
void studio_session_open (StudioSession *self, GFile **files, int n_files);
