/* What each OpenCL status means, and what to do about it. */

#pragma once

#include <glib.h>

typedef struct
{
  int status;
  const char *name;
  const char *meaning, *fix; /* untranslated */
} StatusRow;

/* Ends with a row that has no name. */
const StatusRow *statuses_list (void);

/* NULL for a status that is not in the list. */
const StatusRow *statuses_find (int status);

/* By number, with or without its sign, or by name, in any case and with or without "CL_". NULL if there is none. */
const StatusRow *statuses_parse (const char *text);

/* The meaning and the fix, translated, for any status. */
char *statuses_explain (int status);
