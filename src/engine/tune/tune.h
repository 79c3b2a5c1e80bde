/* Searches the work-group sizes of an experiment's steps, and values of its params and defines, for the fastest variant
 * that is right. The experiment as given is one of them, and wins unless it is clearly beaten. docs/command.md has the
 * method. */

#pragma once

#include "engine/run/request.h"
#include "engine/tune/tuning.h"

/* Blocks, and always gives an answer. @request's goal is GOAL_RUN. */
Tuning *tune_perform (const Request *request, const TuneOptions *options, Engine *engine, GCancellable *cancellable);
