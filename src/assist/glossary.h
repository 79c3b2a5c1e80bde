/* A line of explanation for each built-in. */

#pragma once

#include <glib.h>

typedef struct
{
  const char *names;       /* shell patterns, separated by spaces */
  const char *parameters;  /* "x, y"; NULL for what is not a function */
  const char *explanation; /* untranslated */
} Term;

/* NULL for a name that has none. */
const Term *glossary_find (const char *name);
