/* What holds for every reply of a worker, which may be on another machine. Its reader still checks what depends on the
 * question: which keys are there, their types, and indexes. */

#pragma once

#include <glib.h>

/* Refuses a reply with a list or a text far longer than any driver gives, or with a time or a rate that is negative,
 * not a number or absurd. Replies to other methods than the worker's pass. */
gboolean reply_check (const char *method, GVariant *reply, GError **error);

/* Gives FALSE, with an error around the sentence @flaw. */
gboolean reply_refuse (const char *flaw, GError **error);
