/* The lines of the page about a platform, a context or a device. */

#pragma once

#include "app/tools/inventory.h"

/* StudioEntries: a heading for each group, then its attributes. */
GPtrArray *attribute_list_build (const Place *place);
