/* Gives a view its marks, completion, hover, fixes and the way to a definition, by pointer and by key. */

#pragma once

#include "app/editor/live/checker.h"

void aids_attach (StudioChecker *checker, GtkSourceView *view);
