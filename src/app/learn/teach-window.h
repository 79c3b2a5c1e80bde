/* What a teacher does with one lesson: verifies it, hands it out, and grades a class. */

#pragma once

#include "app/widgets/job-window.h"
#include "app/workspace/workspace.h"
#include "engine/lesson/lesson.h"

#define STUDIO_TYPE_TEACH_WINDOW (studio_teach_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioTeachWindow, studio_teach_window, STUDIO, TEACH_WINDOW, StudioJobWindow)

/* Each job reads the lesson's folder afresh. An answer's row opens it in @workspace. */
void studio_teach_window_present (GtkWindow *parent, const Lesson *lesson, Engine *engine, StudioWorkspace *workspace);
