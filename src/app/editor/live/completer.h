/* Offers names while a word is typed, and members after "." and "->". */

#pragma once

#include "app/editor/live/linter.h"

#define STUDIO_TYPE_COMPLETER (studio_completer_get_type ())
G_DECLARE_FINAL_TYPE (StudioCompleter, studio_completer, STUDIO, COMPLETER, GObject)

GtkSourceCompletionProvider *studio_completer_new (StudioLinter *linter);

/* Takes the first proposal, if there is one. None is selected at first, so that Enter still ends a line. */
gboolean studio_completer_take_first (StudioCompleter *self);
