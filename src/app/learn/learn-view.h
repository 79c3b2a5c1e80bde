/* The course, beside the editor: the list of lessons, or the lesson whose code is in front. It reads the lessons when
 * it is first shown.
 *
 * "changed" is emitted when the view is shown or hidden, turns to another page, or starts or ends a grading. */

#pragma once

#include "app/learn/lesson-page.h"

#define STUDIO_TYPE_LEARN_VIEW (studio_learn_view_get_type ())
G_DECLARE_FINAL_TYPE (StudioLearnView, studio_learn_view, STUDIO, LEARN_VIEW, AdwBin)

/* @button shows and hides the view. It reads "Start Lesson 1" until a lesson has been opened. */
void studio_learn_view_set_up (StudioLearnView *self, GtkButton *button, StudioWorkspace *workspace, Engine *engine,
                               GSettings *settings);

gboolean studio_learn_view_can_submit (StudioLearnView *self);
StudioLessonPage *studio_learn_view_get_page (StudioLearnView *self);
