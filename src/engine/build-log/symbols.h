/* Why a link failed, from the text of the sources: drivers give no place, and some no log at all. */

#pragma once

#include "engine/build-log/diagnostic.h"

/* Adds to @diagnostics an error for each function or constant that two sources define, and each function that is called
 * but not defined. These replace the driver's errors about the same name, which have no place.
 *
 * Conditions and macros are not evaluated, so this is only for a link that did fail. @log is the driver's. */
void symbols_explain_link (const Sources *sources, const char *log, gboolean as_library, GPtrArray *diagnostics);
