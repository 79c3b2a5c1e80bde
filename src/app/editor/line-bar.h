/* The Go to Line bar: it asks for a line, or for line:column, and moves the cursor there. */

#pragma once

#include "app/editor/editor-tab.h"

#define STUDIO_TYPE_LINE_BAR (studio_line_bar_get_type ())
G_DECLARE_FINAL_TYPE (StudioLineBar, studio_line_bar, STUDIO, LINE_BAR, AdwBin)

void studio_line_bar_open (StudioLineBar *self, StudioEditorTab *page);
