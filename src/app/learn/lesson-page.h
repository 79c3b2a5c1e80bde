/* One lesson: its explanation, hints and solution, the diagram, and Submit with its feedback.
 *
 * "lesson-wanted" (guint place) asks for a lesson to be opened; past the last, for the list. "grading-changed" says
 * that grading has started or ended. */

#pragma once

#include "app/learn/course.h"
#include "app/workspace/workspace.h"

#define STUDIO_TYPE_LESSON_PAGE (studio_lesson_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioLessonPage, studio_lesson_page, STUDIO, LESSON_PAGE, AdwBin)

void studio_lesson_page_set_up (StudioLessonPage *self, StudioCourse *course, StudioWorkspace *workspace);

/* Another lesson stops the grading of the one before. */
void studio_lesson_page_show (StudioLessonPage *self, Lesson *lesson);

/* Whether the lesson's code is open, and no grading is under way. */
gboolean studio_lesson_page_can_submit (StudioLessonPage *self);
void studio_lesson_page_submit (StudioLessonPage *self);
gboolean studio_lesson_page_is_grading (StudioLessonPage *self);
void studio_lesson_page_stop (StudioLessonPage *self);
