/* Writes values and names for exported host code, as literals that C, C++ and Python read alike. */

#pragma once

#include "array/array.h"
#include "engine/report/json-value.h"

/* Sets "type" as OpenCL names @scalar, and "dtype" as NumPy does. */
void literal_set_type (json_object *object, Scalar scalar);

/* Sets the type, "list" with the numbers, and "single" if there is one. What has no exact literal is listed as bytes.
 */
void literal_set_array (json_object *object, const Array *array);

/* @text with an underscore for each byte but ASCII letters, digits and @also. */
char *literal_make_plain (const char *text, const char *also);
