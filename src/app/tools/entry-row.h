/* Shows a StudioEntry in a list view. */

#pragma once

#include <gtk/gtk.h>

#include "app/tools/entry.h"

#define STUDIO_TYPE_ENTRY_ROW (studio_entry_row_get_type ())
G_DECLARE_FINAL_TYPE (StudioEntryRow, studio_entry_row, STUDIO, ENTRY_ROW, GtkBox)

void studio_entry_row_show (StudioEntryRow *self, StudioEntry *entry);

/* What the row was last told to show. */
StudioEntry *studio_entry_row_get_entry (StudioEntryRow *self);

/* Makes @list, whose model holds StudioEntries, show them in these rows. */
void studio_entry_row_use_in (GtkListView *list);
