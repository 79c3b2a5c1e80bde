/* "opcl run --keep NAME": saves a buffer as its own expectation, and the experiment as it was run. */

#pragma once

#include "engine/run/request.h"

/* Takes the expectations of @names out of @request, since they are about to be replaced, and gives the experiment as it
 * was. @path is the file that was opened. */
Experiment *keeping_begin (Request *request, char *const *names, const char *path, GError **error);

gboolean keeping_finish (Experiment *experiment, const Result *result, char *const *names, const char *path,
                         GError **error);

/* Refuses @flag where saving @experiment, opened from @path, would replace a file that it was not read from. */
gboolean keeping_check_target (const Experiment *experiment, const char *flag, const char *path, GError **error);

/* Saves it to its own file, or else beside @path, and returns where. An edit that was made to the file since it was
 * read is kept. */
char *keeping_save (const Experiment *experiment, const char *path, GError **error);
