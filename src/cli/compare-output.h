/* A comparison as text for people, and as JSON. */

#pragma once

#include "engine/compare/compare.h"
#include "engine/report/json-value.h"

/* With @log, each driver's build log too. */
void compare_output_print (const Compare *compare, gboolean log);

/* Adds an object for each row to the array @rows. */
void compare_output_add_json (json_object *rows, const Compare *compare);
