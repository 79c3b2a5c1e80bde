/* What the status line says, and with which mark. */

#pragma once

#include "app/project/project.h"

typedef enum
{
  MOOD_BUSY,
  MOOD_NEUTRAL,
  MOOD_WAITING,  /* a run has worked, and the verdict on its bounds is still to come */
  MOOD_GOOD,     /* a build has worked, or a run or a check was looked at in full and has no finding */
  MOOD_DOUBTFUL, /* a check found nothing, but did not look at everything */
  MOOD_FAILED,
} Mood;

/* Appends to @text what @project's job is doing, or how its last request ended. @project and @machine may be NULL. */
Mood status_text_describe (StudioProject *project, Machine *machine, GString *text);
