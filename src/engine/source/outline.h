/* What the types of a program depend on: its text outside the bodies of functions, and the macros that this text uses.
 * An edit to a function's body, or to a macro that only bodies use, leaves the outline as it was. */

#pragma once

#include "engine/source/sources.h"

typedef struct
{
  char *hash;       /* of that text, those macros and the build options */
  GStrv names;      /* all that occur in it */
  GStrv tested;     /* those of them that an #if or its like tests, directly or through a macro */
  GStrv all_tested; /* likewise, in the whole program */
} Outline;

/* The lists are sorted. They leave out include guards, and the names that the options define. */
Outline *outline_new (const Sources *sources);
void outline_free (Outline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outline, outline_free)
