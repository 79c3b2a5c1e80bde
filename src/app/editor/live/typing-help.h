/* Help as you type: gives a text view its problem marks, completion, hover cards, fixes and Go to Definition. */

#pragma once

#include "app/editor/live/linter.h"

/* It lasts as long as @view, whose buffer is a StudioDocument. */
void typing_help_attach (StudioLinter *linter, GtkSourceView *view);
