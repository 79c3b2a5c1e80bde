/* The names that the language itself has, on one device. A list takes about 0.1 s to make, and is kept for good.
 * Any thread may ask for one. */

#pragma once

#include "assist/suggestions.h"

typedef struct
{
  GPtrArray *suggestions; /* of Suggestion */
  GHashTable *by_name;
  GPtrArray *offered; /* the same, without the compiler's own */
} Builtins;

const Builtins *builtins_get (GStrv dialect);

/* Starts to make the list on another thread, if it is not there yet. Only one thread may call this. */
void builtins_prepare (GStrv dialect);

/* The function, or else the constant or type, that @word is most likely a slip for; NULL if none is close. */
const char *builtins_find_nearest (const Builtins *self, const char *word, gboolean is_function);
