/* A window with one job at a time behind it. The action "job.start" is enabled between jobs, and "job.stop" during one.
 * Closing the window stops the job, which must hold a reference to the window until it has ended. */

#pragma once

#include "app/widgets/dialog-window.h"

#define STUDIO_TYPE_JOB_WINDOW (studio_job_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioJobWindow, studio_job_window, STUDIO, JOB_WINDOW, StudioDialogWindow)

struct _StudioJobWindowClass
{
  StudioDialogWindowClass parent_class;

  /* What "job.start" does. */
  void (*start) (StudioJobWindow *self);
};

/* Call it when a job starts. Returns the job's cancellable, which the window keeps until the next job. */
GCancellable *studio_job_window_begin (StudioJobWindow *self);

/* Says that it has ended. Returns FALSE where the window has been closed, so that nothing is to be shown. */
gboolean studio_job_window_end (StudioJobWindow *self);

gboolean studio_job_window_is_busy (StudioJobWindow *self);
gboolean studio_job_window_was_stopped (StudioJobWindow *self);

typedef void (*JobUpdateFunc) (StudioJobWindow *self, gpointer update);

/* For a job's threads: has the main thread @show @update, unless the window is closed by then, and then free it.
 * Updates arrive in order, and before the callback of a GTask that posted them. */
void studio_job_window_post (StudioJobWindow *self, JobUpdateFunc show, gpointer update, GDestroyNotify free_update);
