/* What is wrong with a result, as text for people. */

#pragma once

#include "engine/result/result.h"

/* The findings, the notes, and what was and was not checked. Unless @error is set already, it gets what is left to say
 * of the result's failure, so that nothing is said twice. */
void verdict_text_print (const Result *result, GError **error);
