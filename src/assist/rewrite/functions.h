/* Rewrites a source, function by function. All other text stays as it is. */
#pragma once

#include "assist/rewrite/emitter.h"

GString *functions_rewrite_unit (Emitter *self, ProgramUnit *unit);
