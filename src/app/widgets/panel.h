/* A row of tabs over a stack of pages. A page is any widget with a "project" property, usually a StudioProjectView,
 * and the panel passes its own project on to each. A page may be a panel itself. window/pages.c lists the pages.
 *
 * The property "folded" says that only the tabs show. "place-wanted" (const Diagnostic *) asks the window to show a
 * place in the source. */

#pragma once

#include "app/widgets/project-view.h"

#define STUDIO_TYPE_PANEL (studio_panel_get_type ())
G_DECLARE_FINAL_TYPE (StudioPanel, studio_panel, STUDIO, PANEL, StudioProjectView)

/* Makes a page of @type, adds it as the last, and returns it. @id and @title are static. */
GtkWidget *studio_panel_add (StudioPanel *self, const char *id, const char *title, GType type);

/* Folds the panel, and from now on folds it whenever its front page has stayed empty for a moment. */
void studio_panel_make_foldable (StudioPanel *self);

/* The panel that holds @page, a widget. */
StudioPanel *studio_panel_of (gpointer page);

/* Brings a page to the front at once, also one in a panel within this one. Returns it, or NULL if there is none. */
GtkWidget *studio_panel_show (StudioPanel *self, const char *id);

/* Brings a page to the front before the next frame. If one result makes several pages ask, the leftmost wins. */
void studio_panel_reveal (StudioPanel *self, const char *id);

/* Says whether a page has anything to show. One that has been filled opens a panel that folded by itself. */
void studio_panel_set_filled (StudioPanel *self, const char *id, gboolean is_filled);

void studio_panel_set_title (StudioPanel *self, const char *id, const char *title);
