/* What a project's builds, runs and checks have produced so far. StudioJob fills it, and views show it.
 *
 * Read the fields directly. Each is also a property, which is notified when it changes, and only once all fields are
 * up to date. The object owns them; all but @output are NULL until there is one. */

#pragma once

#include "engine/result/result.h"

#define STUDIO_TYPE_RESULTS (studio_results_get_type ())
G_DECLARE_FINAL_TYPE (StudioResults, studio_results, STUDIO, RESULTS, GObject)

struct _StudioResults
{
  GObject parent_instance;

  Result *last;        /* whatever its goal and outcome */
  Result *good;        /* the last run that worked, unmet expectations aside */
  Result *check;       /* the last check, whose findings stay listed after later builds and runs */
  Result *verdict;     /* the last run whose bounds were checked; NULL where that check has no line to show */
  Build *build;        /* the last build */
  Build *good_build;   /* the last one that succeeded */
  GPtrArray *problems; /* the Diagnostics to list: those of @build, unless others have been set since */
  char *output;        /* what the kernels printed in the last run or check */

  char *last_text; /* the experiment that gave @last; not a property */
};

/* These two keep a reference to what they are given. @experiment is the one that gave @result. */
void studio_results_add_build (StudioResults *self, Build *build);
void studio_results_add (StudioResults *self, Result *result, const Experiment *experiment);

/* Takes in @checked, which bounds_check() made of the newest run. It takes that run's place as @last, and as @good.
 * The latter is not notified, since its buffers are the same. */
void studio_results_add_verdict (StudioResults *self, Result *checked);

/* Whether @check or @verdict has a finding to list. */
gboolean studio_results_have_findings (StudioResults *self);

/* Lists @diagnostics until the next build. It keeps a reference, so do not change them. */
void studio_results_set_problems (StudioResults *self, GPtrArray *diagnostics);

/* The last result, or NULL if @experiment is not the one that gave it. */
Result *studio_results_get_current (StudioResults *self, const Experiment *experiment);
