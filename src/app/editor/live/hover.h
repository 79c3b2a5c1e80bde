/* Shows the card for the place under the pointer. */

#pragma once

#include "app/editor/live/checker.h"

#define STUDIO_TYPE_HOVER (studio_hover_get_type ())
G_DECLARE_FINAL_TYPE (StudioHover, studio_hover, STUDIO, HOVER, GObject)

GtkSourceHoverProvider *studio_hover_new (StudioChecker *checker);
