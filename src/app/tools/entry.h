/* One line of a list in the Tools window. It does not change once it is in a list. */

#pragma once

#include <gio/gio.h>

#define STUDIO_TYPE_ENTRY (studio_entry_get_type ())
G_DECLARE_FINAL_TYPE (StudioEntry, studio_entry, STUDIO, ENTRY, GObject)

typedef enum
{
  ENTRY_HEADING = 1 << 0,
  ENTRY_NESTED = 1 << 1, /* it belongs to the heading above */
  ENTRY_FIRST = 1 << 2,  /* of its group */
  ENTRY_LAST = 1 << 3,
  ENTRY_FAILED = 1 << 4,
} EntryFlags;

/* The strings are plain text and owned; any but the title may be NULL. */
struct _StudioEntry
{
  GObject parent_instance;

  char *key; /* tells it from the others in its list */
  char *title, *subtitle, *value, *tooltip;
  const char *icon_name; /* static */
  EntryFlags flags;
};

/* Adds a new entry to @entries, which owns it. */
StudioEntry *studio_entry_add (GPtrArray *entries, const char *title, const char *subtitle, EntryFlags flags);

/* Makes @store hold @entries. Those at its start and end that are as before stay, and with them the focus and the
 * scroll position. */
void studio_entry_update_store (GListStore *store, GPtrArray *entries);
