/* Find and replace. One bar serves all tabs, so a search goes on in the next. */

#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define STUDIO_TYPE_FIND_BAR (studio_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (StudioFindBar, studio_find_bar, STUDIO, FIND_BAR, AdwBin)

/* @view is the one in front, or NULL. The other functions need one. */
void studio_find_bar_set_view (StudioFindBar *self, GtkSourceView *view);

/* Starts with the selected text, if that lies within a line. */
void studio_find_bar_open (StudioFindBar *self, gboolean replaces);

/* These go round at the ends of the text. */
void studio_find_bar_find_next (StudioFindBar *self);
void studio_find_bar_find_previous (StudioFindBar *self);
