/* What there is to say about a place in the text: its line's problems with their notes and fixes, and its name. */

#pragma once

#include "app/editor/live/checker.h"

/* NULL where there is nothing to say. @hover may be NULL. The card closes the popover that it is in after a fix. */
GtkWidget *card_new (StudioChecker *checker, const GtkTextIter *place, const Hover *hover);

/* Applies the fix for the line of @place, if it has exactly one. */
gboolean card_apply_only_fix (StudioChecker *checker, const GtkTextIter *place);
