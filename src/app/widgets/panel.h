/* A row of tabs over a stack of pages. A page is any widget with a "project" property, usually a StudioProjectView,
 * and the panel passes its own project on to each. window/pages.c lists the pages.
 *
 * "place-wanted" (const Diagnostic *) asks the window to show a place in the source. */

#pragma once

#include "app/widgets/project-view.h"

#define STUDIO_TYPE_PANEL (studio_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudioPanel, studio_panel, STUDIO, PANEL, StudioProjectView)

/* Makes a page of @type, and adds it as the last. */
void studio_panel_add (StudioPanel *self, const char *id, const char *title, GType type);

/* The panel that holds @page, a widget. */
StudioPanel *studio_panel_of (gpointer page);

/* Brings a page to the front before the next frame. If one result makes several pages ask, the leftmost wins. */
void studio_panel_reveal (StudioPanel *self, const char *id);

void studio_panel_set_title (StudioPanel *self, const char *id, const char *title);
