/* A result as text for people. */

#pragma once

#include <stdio.h>

#include "engine/result/result.h"

/* Says so where @path is a source file that picked up the experiment beside it. */
void result_text_print_experiment (const Experiment *experiment, const char *path);

/* These three print nothing where the result has no build. */
void result_text_print_diagnostics (const Result *result, gboolean with_log, FILE *stream);
void result_text_print_log (const Result *result, FILE *stream);
void result_text_print_kernels (const Result *result);

/* The guesses, the kernels' output, the steps, the buffers, the values of @slices, the findings and the notes.
 * Unless @error is set already, it gets what is left to say of the result's failure, so that nothing is said twice. */
void result_text_print_run (const Result *result, GArray *slices, GError **error);
