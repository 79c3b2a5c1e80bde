/* The pages of the main window, and the panel that each belongs to. */

#pragma once

#include "app/widgets/panel.h"

/* Adds to @panel the pages that belong in it. @id is "side", beside the editor, or "bottom", under it. */
void pages_fill (StudioPanel *panel, const char *id);
