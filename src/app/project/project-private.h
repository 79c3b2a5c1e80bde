/* What the parts of StudioProject share: project.c edits the experiment, project-requests.c performs it, and
 * project-file.c keeps it in step with its file. */

#pragma once

#include "app/project/entries.h"
#include "app/project/project.h"

struct _StudioProject
{
  GObject parent_instance;

  Engine *engine;
  Runner *runner;
  GPtrArray *side_runners; /* one for each request that runs beside those */
  Experiment *experiment;
  Entries *entries;
  gboolean is_copy, edited;
  StudioDiskFile *file;
  GBytes *saved_text; /* the experiment as it was last read or written */

  char *until;
  Goal goal; /* of the newest request */
  Goal side_goal;
  gboolean unasked, overtakes;
  gboolean held, has_held_request;
  guint preview_timer;

  Result *last_result, *good_result, *last_check;
  GBytes *last_text; /* the experiment that gave the last result */
  Build *last_build, *good_build;
  GPtrArray *problems; /* in place of the last build's */
  char *output;
};

GBytes *project_serialize (const Experiment *experiment);

/* Takes @experiment. */
void project_replace_experiment (StudioProject *self, Experiment *experiment);

void project_set_up_runner (StudioProject *self);
