/* Indents C as it is typed: after Enter, and when a brace begins a line. It uses the file's own step. */

#pragma once

#include <gtksourceview/gtksource.h>

#define STUDIO_TYPE_INDENTER (studio_indenter_get_type ())
G_DECLARE_FINAL_TYPE (StudioIndenter, studio_indenter, STUDIO, INDENTER, GObject)

/* Gives @view an indenter, and the step of the text that it shows: a tab, or a number of spaces. */
void studio_indenter_attach (GtkSourceView *view);

#define INDENT_AS_FILE 0
#define INDENT_TAB (-1)

/* @step is a number of spaces, or one of the two above. */
void studio_indenter_set_step (GtkSourceView *view, int step);
