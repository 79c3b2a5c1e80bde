/* Text to read and copy: a log, or compiled code. The property "label" is its accessible name, and "placeholder" is
 * shown while it is empty. */

#pragma once

#include <adwaita.h>

#define STUDIO_TYPE_TEXT_PAGE (studio_text_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioTextPage, studio_text_page, STUDIO, TEXT_PAGE, AdwBin)

/* @text is valid UTF-8; a long one arrives in pieces. @language is GtkSourceView's id for it, or NULL. */
void studio_text_page_show (StudioTextPage *self, const char *text, const char *language);
