/* The popup about a place in the text: its line's problems with their notes and fixes, and what the name there means.
 */

#pragma once

#include "app/editor/live/linter.h"

/* NULL where there is nothing to say. @hover may be NULL. The card closes the popover that it is in after a fix. */
GtkWidget *hover_card_new (StudioLinter *linter, const GtkTextIter *place, const Hover *hover);

/* Applies the fix for the line of @place, if it has exactly one. */
gboolean hover_card_apply_only_fix (StudioLinter *linter, const GtkTextIter *place);
