/* flags.c parses the flags into these, and flags-apply.c puts them in an experiment. */

#pragma once

#include "engine/experiment/field.h"

typedef struct
{
  Field *field; /* a step's is named by the --step before it, and has no name without one */
  char *value;
} Setting;
