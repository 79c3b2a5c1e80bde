/* Arrays with known contents. */

#pragma once

#include "array/array.h"

/* Copies @values, which hold the elements in the device's layout. */
Array *make_array (const char *type, const char *shape, gconstpointer values);

/* Of a type made of ints, whose components count up from @start. */
Array *make_counting_array (const char *type, const char *shape, int start);
