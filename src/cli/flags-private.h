/* flags.c parses the flags into these, and flags-apply.c puts them in an experiment. */

#pragma once

#define ARG_PREFIX "arg."

typedef struct
{
  char *step; /* the --step before it, or NULL */
  char *key, *value;
} Setting;
