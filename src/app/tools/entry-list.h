/* A page of StudioEntries, under a bar to search and copy them. Its owner fills it anew at each "search-changed". */

#pragma once

#include <adwaita.h>

#include "app/tools/entry.h"

#define STUDIO_TYPE_ENTRY_LIST (studio_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (StudioEntryList, studio_entry_list, STUDIO, ENTRY_LIST, GtkBox)

/* Adds a control to the end of the bar. */
void studio_entry_list_add_control (StudioEntryList *self, GtkWidget *control);

const char *studio_entry_list_get_query (StudioEntryList *self);
void studio_entry_list_begin_search (StudioEntryList *self);

/* Shows @entries, below @header unless that is NULL. With the same @subject and query as before, the list stays where
 * it is; otherwise it starts at the top. */
void studio_entry_list_show (StudioEntryList *self, const char *subject, StudioEntry *header, GPtrArray *entries);

/* Shows a message in their place. @text is not markup, and @button may be NULL. */
void studio_entry_list_show_status (StudioEntryList *self, const char *icon_name, const char *title, const char *text,
                                    GtkWidget *button);

/* Puts all that is shown on the clipboard. */
void studio_entry_list_copy (StudioEntryList *self);
