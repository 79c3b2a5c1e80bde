/* The view of one document, in its tab. */

#pragma once

#include <adwaita.h>

#include "app/editor/document.h"

#define STUDIO_TYPE_PAGE (studio_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioPage, studio_page, STUDIO, PAGE, AdwBin)

StudioPage *studio_page_new (StudioDocument *document);
StudioDocument *studio_page_get_document (StudioPage *self);
GtkSourceView *studio_page_get_view (StudioPage *self);

/* Moves the cursor and the focus there. */
void studio_page_go_to (StudioPage *self, guint line, guint column);
