/* Asks all drivers side by side, and hands over their answers as they come. For one thread, which it blocks. */

#pragma once

#include "engine/devices/engine.h"

typedef struct Survey Survey;

typedef enum
{
  SURVEY_DEVICES,    /* loads each driver */
  SURVEY_ATTRIBUTES, /* and describes it as soon as it has loaded */
} SurveyDepth;

typedef struct
{
  Driver *driver;
  guint place;          /* among the engine's drivers */
  GPtrArray *platforms; /* of PlatformReport, with SURVEY_ATTRIBUTES; NULL on failure */
  GError *error;
} SurveyAnswer;

#define SURVEY_IN_ORDER G_MAXINT64

/* Cancelling makes the drivers that have yet to answer fail at once. */
Survey *survey_start (Engine *engine, SurveyDepth depth, GCancellable *cancellable, GError **error);

/* Waits for the drivers that have yet to answer. */
void survey_free (Survey *self);

/* Waits until all have answered, or until the monotonic time @deadline. Returns whether all have. */
gboolean survey_wait (Survey *self, gint64 deadline);

/* The next answer, or NULL when all have been taken. They come in the drivers' order until the monotonic time
 * @deadline; after it, a driver that has answered overtakes those that have not. */
const SurveyAnswer *survey_next (Survey *self, gint64 deadline);

/* Of SurveyAnswer, in the drivers' order. Waits for all. */
GPtrArray *survey_list_answers (Survey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Survey, survey_free)
