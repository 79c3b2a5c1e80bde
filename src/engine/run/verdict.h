/* Judges a finished run: adds findings to its Result for stray writes and reads, and for buffers that miss an expect.
 */

#pragma once

#include "engine/result/result.h"

/* Adds a finding for each damaged guard zone, and returns whether there was one. */
gboolean verdict_find_overruns (Result *result, const RunReply *reply);

/* Adds the other findings and notes of a run that reached its end. */
void verdict_judge (Result *result, const RunReply *reply);

/* The sentences on a @comparison that does not pass. */
char *verdict_describe_mismatch (const char *name, const Array *data, const Array *right, const Comparison *comparison);

/* Fails where there are findings. */
gboolean verdict_check_findings (const Result *result, GError **error);

/* Puts the guessed sizes and arguments that may have caused the failure before the message of @error. */
void verdict_blame_guesses (const Result *result, GError **error);

/* Fails with FAULT_INCOMPLETE where something is unchecked. For a check without findings. */
gboolean verdict_check_complete (const Result *result, GError **error);
