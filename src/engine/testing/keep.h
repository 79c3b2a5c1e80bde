/* Saves a buffer of a result as the expected value of later runs: "opcl run --keep", and Keep in the window. */

#pragma once

#include "engine/result/result.h"

/* Whether @result is of a whole run without faults: not of a check, and not ended early. */
gboolean keep_is_possible (const Result *result);

/* Refuses a @result whose sources or inputs differ from those of @planned, a plan of the same experiment as things
 * stand. It may compare large buffers. */
gboolean keep_check_current (const Result *result, const Result *planned, GError **error);

/* Writes the buffer @name of @result beside the experiment, as "STEM.NAME.expected.npy", and returns the spec that
 * reads it. A file is replaced only where it is that buffer's expectation already; otherwise the name gets a number.
 * Blocks, so the window calls it on a thread, with a copy of its experiment. */
char *keep_write (const Experiment *experiment, const Result *result, const char *name, GError **error);

/* Makes @spec the expectation of the buffer @name, and writes down what @result guessed, since the answer is right for
 * those inputs alone. The caller saves the experiment. */
gboolean keep_record (Experiment *experiment, const Result *result, const char *name, const char *spec, GError **error);
