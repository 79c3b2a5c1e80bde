/* The pages of the main window, and the panel that each belongs to. */

#pragma once

#include "app/widgets/panel.h"

typedef enum
{
  PANEL_BOTTOM, /* under the editor */
} PanelPlace;

/* Adds to @panel all the pages that belong at @place. */
void pages_fill (StudioPanel *panel, PanelPlace place);
