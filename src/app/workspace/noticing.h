/* What happens when another program changes or deletes a file that is open: a text without changes is reloaded, and
 * the user is asked about any other. */

#pragma once

#include "app/workspace/workspace.h"

/* Each of these lasts for as long as the document, or its present project, is in the @workspace. */
void noticing_follow_text (StudioWorkspace *workspace, StudioDocument *document);
void noticing_follow_experiment (StudioWorkspace *workspace, StudioDocument *document);
