/* Looks in on a simulator while it runs: to tell of progress, and so that what it has found outlives a timeout or a
 * crash. */

#pragma once

#include "engine/run/request.h"

typedef struct Vigil Vigil;

Vigil *vigil_start (Helper *worker, const Request *request);

/* Frees it, and gives the simulator's account as it was last seen, or NULL. */
GVariant *vigil_end (Vigil *self);
