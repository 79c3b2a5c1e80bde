/* Collects what kernels print, which drivers write to descriptor 1. */

#pragma once

#include <glib.h>

void capture_start (void);

/* What was written since the last call. @cut tells that there was more than is kept. */
GBytes *capture_take (gboolean *cut);
