/* Ranks and describes the tuner's trials, each a timed run of one variant, for the Tune window's views. */

#pragma once

#include "engine/tune/tune.h"

/* Whether @trial did better than @other, which may be NULL. */
gboolean trials_is_ahead (const TuneTrial *trial, const TuneTrial *other);

/* The best of @trials so far, or NULL where none is right. */
TuneTrial *trials_find_leader (const GPtrArray *trials);

/* Its values, and its time or why it failed. */
char *trials_explain (const TuneTrial *trial);
