/* Saving and opening reports: asks for a file, does the work on a thread, and tells @window's user how it went. */

#pragma once

#include <gtk/gtk.h>

#include "app/tools/inventory.h"

typedef void (*ReportOpened) (GtkWidget *window, const char *path, GPtrArray *platforms);

/* Saves what @inventory holds once the file is chosen. @suffix is "json" or "md"; the name's own ending decides. */
void report_dialog_save (GtkWidget *window, StudioInventory *inventory, Engine *engine, Machine *machine,
                         const char *suffix);

/* Calls @opened if a report was read and @window is still open. */
void report_dialog_open (GtkWidget *window, ReportOpened opened);
