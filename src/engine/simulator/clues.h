/* Looks in the source text for what the simulator's reports leave out, such as the name and type of an array. */

#pragma once

#include "array/element-type.h"
#include "engine/source/sources.h"

/* The text of a line, counted from 1; "" where there is none. It need not be UTF-8. */
char *clues_get_line (const SourceFile *file, guint line);

/* The name of the array that an instruction at this byte column of @line reads or writes, or NULL. @is_flat tells
 * whether it has one subscript. */
char *clues_find_array (const char *line, guint column, gboolean *is_flat);

/* The element type of a local array that the sources declare with a built-in type, or NULL. */
const ElementType *clues_find_local_type (const Sources *sources, const char *name);

typedef struct
{
  gboolean may_leave_unset;    /* there is local memory, or perhaps a variable without a first value */
  const char *misleading_call; /* a built-in whose result the simulator takes for uninitialised, or NULL */
} UnsetClues;

/* Scans all the text except the bodies of other kernels that nothing calls. */
UnsetClues clues_on_unset_values (const Sources *sources, const char *kernel);
