/* The machines, platforms, contexts and devices in the Tools window's sidebar; each is called a place. The list fills
 * as the drivers answer, and never blocks.
 *
 * The signal "changed" follows each answer, also where the list stays the same and only a report is new. */

#pragma once

#include "engine/devices/engine.h"

typedef enum
{
  PLACE_MACHINE, /* listed only where there are several */
  PLACE_DRIVER,  /* one that has no platform to show: it has not answered, has failed, or offers none */
  PLACE_PLATFORM,
  PLACE_CONTEXT,
  PLACE_DEVICE,
} PlaceKind;

/* All of it is borrowed, until the next "changed". */
typedef struct
{
  PlaceKind kind;
  Driver *driver;               /* NULL for a machine */
  const char *problem;          /* why a driver has no platform; NULL while it may yet answer */
  const PlatformReport *report; /* NULL for a driver */
  const Properties *properties; /* likewise */
  Machine *machine;
} InventoryPlace;

#define STUDIO_TYPE_INVENTORY (studio_inventory_get_type ())
G_DECLARE_FINAL_TYPE (StudioInventory, studio_inventory, STUDIO, INVENTORY, GObject)

/* Starts @engine. */
StudioInventory *studio_inventory_new (Engine *engine);

/* A StudioEntry for each place. A device's key is its id. */
GListModel *studio_inventory_get_entries (StudioInventory *self);

/* NULL if no entry has this key. */
const InventoryPlace *studio_inventory_get_place (StudioInventory *self, const char *key);

/* The PlatformReports of @machine so far. */
GPtrArray *studio_inventory_list_reports (StudioInventory *self, Machine *machine);

/* Asks @driver again; if it is NULL, asks all of them, and looks for new ones. */
void studio_inventory_refresh (StudioInventory *self, Driver *driver);
