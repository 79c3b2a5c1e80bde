/* A student's copy of a lesson. */

#pragma once

#include "engine/lesson/lesson.h"

/* Puts the starter into @folder as ID.cl, with its headers, the lesson's text and an experiment that runs it. Files
 * that are there stay as they are. Returns the path of ID.cl; @resumed, which may be NULL, tells whether it was there
 * already. */
char *lesson_start (const Lesson *self, const char *folder, gboolean *resumed, GError **error);

/* The same for students who do not have the lesson: the experiment has copies of its inputs, and no expectation.
 * @folder must be new or empty. */
gboolean lesson_hand_out (const Lesson *self, const char *folder, GError **error);
