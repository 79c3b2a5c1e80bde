/* Asks for a line, or for line:column, and goes there. */

#pragma once

#include "app/editor/page.h"

#define STUDIO_TYPE_LINE_BAR (studio_line_bar_get_type ())
G_DECLARE_FINAL_TYPE (StudioLineBar, studio_line_bar, STUDIO, LINE_BAR, AdwBin)

void studio_line_bar_open (StudioLineBar *self, StudioPage *page);
