/* The lines of the page about a platform, a context or a device. */

#pragma once

#include "app/tools/entry.h"
#include "app/tools/inventory.h"

/* The StudioEntries that match @query, under a heading for each group. Without a query, a device's begin with its
 * summary. A query that is an OpenCL status is explained. @title is the place's entry in the inventory. */
GPtrArray *attribute_list_build (const StudioEntry *title, const InventoryPlace *place, const char *query);
