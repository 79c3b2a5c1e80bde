/* The page about one platform, context or device, or about why there is none. */

#pragma once

#include "app/tools/entry-list.h"
#include "app/tools/inventory.h"

#define STUDIO_TYPE_ATTRIBUTE_PAGE (studio_attribute_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioAttributePage, studio_attribute_page, STUDIO, ATTRIBUTE_PAGE, AdwBin)

/* @entry is the inventory's for @place, which is NULL while the engine has no driver to show. */
void studio_attribute_page_show (StudioAttributePage *self, Engine *engine, StudioEntry *entry,
                                 const InventoryPlace *place);

StudioEntryList *studio_attribute_page_get_list (StudioAttributePage *self);
