/* What the tests of arrays share. */

#pragma once

#include "array/array.h"

/* As a device lays out struct { int id; float3 position; double mass; }. */
typedef struct
{
  gint32 id;
  gint32 padding[3];
  float position[4];
  double mass;
  double more_padding;
} Particle;

/* A built-in type, or "Particle". */
const ElementType *get_type (const char *name);

/* Copies @count elements. */
Array *make_array (const char *type, gconstpointer data, gsize count);

/* Makes it the working folder. It is deleted when the test ends. */
void enter_empty_folder (void);

/* Checks that the request was blamed, in a message that has @words in it, and clears @error. */
void assert_refused (GError **error, const char *words);
