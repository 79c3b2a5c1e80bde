/* The base class of a page that does long work for one project, such as tuning it. A StudioPanel makes one for each
 * project, when it is first shown, and closes it with that project.
 *
 * Under its content is a bar with a message, a progress bar and a Start button, which turns into Stop. In a subclass's
 * template, a child of the type "end" goes in that bar, and the other children above it. */

#pragma once

#include "app/widgets/project-view.h"

#define STUDIO_TYPE_JOB_PAGE (studio_job_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioJobPage, studio_job_page, STUDIO, JOB_PAGE, StudioProjectView)

struct _StudioJobPageClass
{
  StudioProjectViewClass parent_class;

  /* What the action "job.start" does. Without it, the button shows only while there is work to stop. */
  void (*start) (StudioJobPage *self);
  const char *start_tooltip; /* translated */
};

/* In all of these, @page is a StudioJobPage. */

/* Call it when work starts, with a static sentence for the status line. It makes the project's job busy, so the
 * window's Stop cancels the result too. The work must hold a reference to the page until it has ended. */
GCancellable *studio_job_page_begin (gpointer page, const char *activity);

/* Returns FALSE where the page has been closed, so that nothing is to be shown. */
gboolean studio_job_page_end (gpointer page);

gboolean studio_job_page_is_busy (gpointer page);
gboolean studio_job_page_is_closed (gpointer page);
gboolean studio_job_page_was_stopped (gpointer page);

/* @message need not be valid UTF-8. */
void studio_job_page_say (gpointer page, const char *message);

/* From 0 to 1. The bar shows from then until the work ends. */
void studio_job_page_set_progress (gpointer page, double fraction);

/* Stops the work, and disconnects the page from its project. */
void studio_job_page_close (gpointer page);
