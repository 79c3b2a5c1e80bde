/* "opcl run --keep NAME": saves a buffer as its own expectation, and the experiment as it was run. */

#pragma once

#include "engine/run/request.h"

/* Takes the expectations of @names out of @request, since they are about to be replaced, and gives the experiment as it
 * was. @path is the file that was opened. */
Experiment *keeping_begin (Request *request, char *const *names, const char *path, GError **error);

gboolean keeping_finish (Experiment *experiment, const Result *result, char *const *names, const char *path,
                         GError **error);
