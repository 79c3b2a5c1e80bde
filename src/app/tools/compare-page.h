/* Devices side by side: this machine's, and those of reports that were opened. */

#pragma once

#include "app/tools/entry-list.h"

#define STUDIO_TYPE_COMPARE_PAGE (studio_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioComparePage, studio_compare_page, STUDIO, COMPARE_PAGE, AdwBin)

/* Offers the devices of these PlatformReports, in place of earlier ones from @path, which is NULL for this machine. */
void studio_compare_page_add_report (StudioComparePage *self, const char *path, GPtrArray *platforms);

StudioEntryList *studio_compare_page_get_list (StudioComparePage *self);
