/* The arguments that make Clang read OpenCL C as a device's own compiler does. */

#pragma once

#include "engine/devices/device.h"
#include "engine/source/sources.h"
#include "protocol/assist-calls.h"

/* A request about @sources, with no place yet. @device may be NULL. */
AssistRequest *dialect_make_request (const Sources *sources, const Device *device);
