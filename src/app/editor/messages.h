/* The panel under the editor: Problems, Build Log, Output, Kernels and Compiled Code.
 *
 * "activated" (const Diagnostic *) says that the user wants to see a problem's place. */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_MESSAGES (studio_messages_get_type ())
G_DECLARE_FINAL_TYPE (StudioMessages, studio_messages, STUDIO, MESSAGES, AdwBin)

/* Turns to the page that has news. @project may be NULL. */
void studio_messages_show (StudioMessages *self, StudioProject *project);
