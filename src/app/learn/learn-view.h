/* The course, beside the editor: the list of lessons, or the lesson whose code is in front. It reads the lessons when
 * it is first shown.
 *
 * "changed" is emitted when the view is shown or hidden, turns to another page, or starts or ends a grading. */

#pragma once

#include "app/learn/lesson-page.h"

#define STUDIO_TYPE_LEARN_VIEW (studio_learn_view_get_type ())
G_DECLARE_FINAL_TYPE (StudioLearnView, studio_learn_view, STUDIO, LEARN_VIEW, AdwBin)

/* The view is visible while the setting "learn" is on, which the action win.learn toggles. */
void studio_learn_view_set_up (StudioLearnView *self, StudioWorkspace *workspace, Engine *engine, GSettings *settings);

gboolean studio_learn_view_can_submit (StudioLearnView *self);

/* The view owns the one page that shows each lesson in turn. It exists even while the list is in front. */
StudioLessonPage *studio_learn_view_get_page (StudioLearnView *self);
