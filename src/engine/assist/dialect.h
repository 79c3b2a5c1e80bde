/* The arguments that make Clang read OpenCL C as a device's own compiler does. */

#pragma once

#include "engine/devices/device.h"
#include "engine/source/sources.h"

/* The "program" of protocol/assist.xml, floating. @device may be NULL. */
GVariant *dialect_describe_program (const Sources *sources, const Device *device);
