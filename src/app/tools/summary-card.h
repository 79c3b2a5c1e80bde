/* The head of a device's page: its name, its main figures, and what it can and cannot do. */

#pragma once

#include <adwaita.h>

#include "app/tools/entry.h"

/* For an entry that has a summary. */
GtkWidget *summary_card_new (const StudioEntry *entry);
