/* The lessons, and how far the student has come, which is kept in the settings.
 *
 * "changed" says that the lessons have been read, or that one has been passed. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/lesson/lesson.h"

#define STUDIO_TYPE_COURSE (studio_course_get_type ())
G_DECLARE_FINAL_TYPE (StudioCourse, studio_course, STUDIO, COURSE, GObject)

StudioCourse *studio_course_new (Engine *engine, GSettings *settings);
Engine *studio_course_get_engine (StudioCourse *self);

/* Starts to read the lessons, unless that has been done. */
void studio_course_load (StudioCourse *self);

/* These add the lessons in @folder or remove an added one, and read all lessons anew. @place is that of the first
 * lesson that was added, or else past the end. */
void studio_course_add_async (StudioCourse *self, const char *folder, GAsyncReadyCallback callback, gpointer data);
void studio_course_remove_async (StudioCourse *self, const Lesson *lesson, GAsyncReadyCallback callback, gpointer data);
gboolean studio_course_change_finish (StudioCourse *self, GAsyncResult *result, guint *place, GError **error);

/* The Lessons, and a sentence for each that could not be read. Both are NULL until they have been read. */
GPtrArray *studio_course_get_lessons (StudioCourse *self);
GPtrArray *studio_course_get_problems (StudioCourse *self);

/* The lesson at @place, from 0; or NULL past the end. */
Lesson *studio_course_get_lesson (StudioCourse *self, guint place);
guint studio_course_get_place (StudioCourse *self, const Lesson *lesson);

gboolean studio_course_is_passed (StudioCourse *self, const Lesson *lesson);
void studio_course_note_pass (StudioCourse *self, const Lesson *lesson);

/* How many hints the student has asked for. */
guint studio_course_count_hints (StudioCourse *self, const Lesson *lesson);
void studio_course_set_hints (StudioCourse *self, const Lesson *lesson, guint count);

/* Where the student's code is, or will be. */
char *course_get_answer_path (const Lesson *lesson);

/* Makes the student's files where they are missing. The result is the path of the code. */
void studio_course_start_async (StudioCourse *self, Lesson *lesson, GAsyncReadyCallback callback, gpointer data);
char *studio_course_start_finish (GAsyncResult *result, GError **error);
