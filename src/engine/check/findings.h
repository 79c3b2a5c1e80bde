/* From events to findings: each fault once, in the order of the launches and lines, with its echoes folded under it. */
#pragma once

#include "engine/check/records.h"

/* Puts the findings before those that @result has, and adds to what is unchecked. @events are from events_new(). */
void findings_add_from_events (Result *result, const Rewritten *rewritten, GHashTable *events);
