/* The one remedy that fits a finding. */
#pragma once

#include "engine/check/evidence.h"

/* @finding has all but its cure. */
char *cures_choose (const Evidence *evidence, const Memory *memory, const Finding *finding);
