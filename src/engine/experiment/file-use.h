/* Tells whether an experiment reads a file, as an input or as an expected result, so that nothing is saved over it. */

#pragma once

#include "engine/experiment/experiment.h"

/* From the least to the most protected. */
typedef enum
{
  FILE_UNUSED,
  FILE_INPUT, /* data, a source, a header or the experiment itself */
  FILE_EXPECTED,
} FileUse;

/* Looks at all that @experiment names, whether or not a run would read it, and at @also_read, which is NULL or a
 * result's watched paths. A file is known by any spelling or link. One that does not exist is unused. Blocks. */
FileUse file_use_find (const Experiment *experiment, const GPtrArray *also_read, const char *path);

/* Refuses to replace an expected result, and unless @overwrites an input. @remedy is a sentence for the latter. */
gboolean file_use_check (FileUse use, const char *path, gboolean overwrites, const char *remedy, GError **error);
