/* Text to read and copy: a log, or compiled code. The property "label" is its accessible name, and "placeholder" is
 * shown while it is empty. */

#pragma once

#include <adwaita.h>

#define STUDIO_TYPE_TEXT_PANE (studio_text_pane_get_type ())
G_DECLARE_FINAL_TYPE (StudioTextPane, studio_text_pane, STUDIO, TEXT_PANE, AdwBin)

/* @text is valid UTF-8; a long one is inserted over several frames. @language is GtkSourceView's id for it, or NULL.
 * Returns FALSE if the pane has this text already. */
gboolean studio_text_pane_show (StudioTextPane *self, const char *text, const char *language);

/* Scrolls the line with this byte of the text to the top. */
void studio_text_pane_go_to (StudioTextPane *self, gsize offset);
