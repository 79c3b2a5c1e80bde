/* Writes a buffer's values to stdout, a block at a time, so that any number of them takes little memory. */

#pragma once

#include "array/array.h"

/* Elements @start to @end - 1 of a plan's buffer. */
typedef struct
{
  guint buffer;
  gsize start, end;
} ValueRange;

/* As a matrix where the slice is made of whole rows; otherwise as a list, with an index on each line of a long one. */
void values_print_text (const Array *array, const ValueRange *slice);

/* The components with commas between them, and no brackets. */
void values_print_json (const Array *array, const ValueRange *slice);
