/* Devices side by side: those of each machine, and those of reports that were opened. */

#pragma once

#include "app/tools/entry-list.h"
#include "app/tools/inventory.h"

#define STUDIO_TYPE_COMPARE_PAGE (studio_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioComparePage, studio_compare_page, STUDIO, COMPARE_PAGE, AdwBin)

/* Offers the devices of these PlatformReports, in place of earlier ones from @path. */
void studio_compare_page_add_report (StudioComparePage *self, const char *path, GPtrArray *platforms);

/* Offers the devices that @inventory knows on these Machines, in place of those of the last call. */
void studio_compare_page_show_machines (StudioComparePage *self, GPtrArray *machines, StudioInventory *inventory);

StudioEntryList *studio_compare_page_get_list (StudioComparePage *self);
