/* What is known so far of the macros that devices' compilers define by themselves. run/macro-probe.h finds it out.
 *
 * Answers are kept for a device and its -cl- options. They are never stored: they also depend
 * on the driver's environment, which may be on another machine. Any thread may call these. */

#pragma once

#include "engine/devices/device.h"
#include "engine/source/sources.h"

/* The options that the answers depend on, as one line. */
char *known_macros_dup_options (const Sources *sources);

gboolean known_macros_has (const Device *device, const Sources *sources, const char *name);

/* @directives makes the macro what it is for the driver. It is "" for a name that Clang may keep as it is. */
void known_macros_add (const Device *device, const Sources *sources, const char *name, const char *directives);

/* A header that makes Clang agree with the driver on them, but for those that the options of @sources set. NULL if it
 * would be empty. */
char *known_macros_dup_header (const Device *device, const Sources *sources);
