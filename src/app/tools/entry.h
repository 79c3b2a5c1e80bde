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
  ENTRY_ITEMS = 1 << 5,   /* its cells go on with the list of the entry above */
  ENTRY_TABLE = 1 << 6,   /* a dense line of a table */
  ENTRY_HEADER = 1 << 7,  /* it names a table's columns */
  ENTRY_DIFFERS = 1 << 8, /* its cells are not all alike */
  ENTRY_MACHINE = 1 << 9, /* the headings below belong to it */
} EntryFlags;

/* The strings are plain text and owned; any may be NULL. */
struct _StudioEntry
{
  GObject parent_instance;

  char *key; /* tells it from the others in its list */
  char *title, *subtitle, *value, *tooltip;
  char *raw, *meaning;
  GStrv cells;                   /* columns, in place of a value */
  GArray *summary;               /* of SummaryLine, in place of a value */
  const char *icon_name, *group; /* static */
  EntryFlags flags;
};

/* Adds a new entry to @entries, which owns it. */
StudioEntry *studio_entry_add (GPtrArray *entries, const char *title, const char *subtitle, EntryFlags flags);

/* Adds one to the card of @group, which is begun with its heading unless the last entry is in it. */
StudioEntry *studio_entry_add_to_group (GPtrArray *entries, const char *group, const char *title, const char *subtitle);

/* What it shows, as a line with tabs between the columns; a summary takes several lines. */
char *studio_entry_to_text (const StudioEntry *self);

/* Makes @store hold @entries. Those at its start and end that are as before stay, and with them the focus and the
 * scroll position. */
void studio_entry_update_store (GListStore *store, GPtrArray *entries);
