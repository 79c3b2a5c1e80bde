/* The text of the Reference window's pages, which are Markdown files in data/reference. */

#pragma once

#include "engine/devices/device.h"

/* The text of the page of this name. Each "[[condition]]" in it becomes a word on whether @device, which may be NULL,
 * meets it. A condition is an OpenCL version, or the name of an extension, a feature or an attribute that is set. With
 * a version and a name, the version is enough before 3.0, which made such things optional. */
char *reference_read_page (const char *name, const Device *device);
