/* Brings back the tabs of the last start, and keeps the stored ones up to date, unsaved changes included. */

#pragma once

#include "app/workspace/workspace.h"

/* Opens @files, of which there may be none. The first call for a @workspace restores the session before that, and
 * opens the first example where there is nothing else. */
void stored_session_open (StudioWorkspace *workspace, GFile **files, int n_files);
