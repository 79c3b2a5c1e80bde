/* A row with the parts of a spec such as "expr:480x640:x*y": its size, and its value or formula. */

#pragma once

#include <gtk/gtk.h>

#define STUDIO_TYPE_SPEC_EDITOR (studio_spec_editor_get_type ())
G_DECLARE_FINAL_TYPE (StudioSpecEditor, studio_spec_editor, STUDIO, SPEC_EDITOR, GtkBox)

/* It edits the text of @spec, follows it, and hides itself once that has no size. Enter activates @spec. */
GtkWidget *studio_spec_editor_new (GtkEntry *spec);

/* The shape in the text of a spec, or NULL. */
char *spec_editor_find_shape (const char *spec);
