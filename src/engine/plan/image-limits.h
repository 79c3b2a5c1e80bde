/* Whether a device can give a kernel an image. */

#pragma once

#include "engine/plan/planner.h"

/* Refuses a format that the device lacks for such a parameter, and lists those that it has. */
gboolean image_limits_check_format (const Planner *planner, const Parameter *parameter, ImageFormat format,
                                    GError **error);

gboolean image_limits_check_size (const Device *device, const Range *size, GError **error);
