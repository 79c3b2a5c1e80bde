/* Which version of OpenCL C, feature or extension a built-in needs, and what a device has of those. */

#pragma once

#include "engine/build-log/diagnostic.h"
#include "engine/devices/device.h"
#include "engine/source/language.h"

/* The version in one of a device's properties: 120 for "OpenCL C 1.2 PoCL", and where there is none. */
guint requirements_read_version (const Device *device, const char *property);

/* What @device, which may be NULL, compiles @sources as. */
const Language *requirements_get_language (const Sources *sources, const Device *device);

/* Gives @diagnostic a hint, if it is about something that the language or the device lacks. @device may be NULL. */
void requirements_explain (Diagnostic *diagnostic, const Sources *sources, const Device *device);

/* A hint for options that the driver has refused, if they ask for a language that it does not list; or NULL. */
char *requirements_explain_language (const Sources *sources, const Device *device);
