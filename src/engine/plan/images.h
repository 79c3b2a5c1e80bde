/* Makes a plan's buffer an image: chooses its format, and reads its data as pixels. */

#pragma once

#include "engine/plan/planner.h"

/* 1, 2 or 3; 0 for the kinds of image that cannot be given. */
guint images_count_dimensions (const Parameter *parameter);

/* @text is a buffer's spec, or "image:FORMAT:SPEC". @format is the [buffer] group's, or NULL. */
gboolean images_fill (Planner *planner, const PlanStep *step, PlanArgument *argument, const char *text,
                      const char *format, ReadOptions *options, PlanBuffer *buffer, GError **error);

/* Refuses a buffer that exists, unless it is the kind of image, or of plain buffer, that @parameter takes. */
gboolean images_check_use (const Planner *planner, const PlanStep *step, const Parameter *parameter,
                           const PlanBuffer *buffer, GError **error);
