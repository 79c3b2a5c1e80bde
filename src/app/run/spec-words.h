/* Says in words what a buffer's spec gives: "1,024 random floats". */

#pragma once

#include "array/array.h"

/* @text has its formulas replaced, and @type may be NULL. Returns NULL where the spec is plainest as it stands. */
char *spec_words_describe (const char *text, const ElementType *type);
