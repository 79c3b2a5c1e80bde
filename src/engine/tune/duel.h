/* Decides whether the winner of the finals really beats the experiment as given. The fastest of many looks fast partly
 * by luck, so the two are timed afresh, in turns, and the challenger must win nearly every round. */

#pragma once

#include "engine/tune/finals.h"

/* Both have a time, and may be changed. Makes one of them the best, unless both turn out wrong. */
void duel_hold (TuneTrial *start, TuneTrial *challenger, gint64 deadline, FinalsFunc run, gpointer data);
