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

/* The guesses, the kernels' output, the steps, the buffers, and the values of @slices. */
void result_text_print_run (const Result *result, GArray *slices);
