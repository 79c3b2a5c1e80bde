/* Chooses the winner among the trials of a search. */

#pragma once

#include "engine/tune/tuner.h"

/* Times the fastest trials again, checks the best for findings, and sets the tuning's @best if one is right. */
void winner_find (Tuner *self);

/* Fails, with the reason, where there is no best. */
gboolean winner_check_found (const Tuning *tuning, GError **error);
