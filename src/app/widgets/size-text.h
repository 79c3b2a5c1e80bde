/* Sizes as people write them, with the width first. A shape has the rows first. */

#pragma once

#include "array/array.h"

/* "1,024" or "640 × 480". */
char *size_text_describe (const Shape *shape);

/* Between "{h}x{w}" and "{w} × {h}". Formulas stay as they are. */
char *size_text_from_shape (const char *shape);
char *size_text_to_shape (const char *size);
