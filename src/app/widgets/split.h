/* Holds one GtkPaned, and stacks its two panes where they would not fit side by side. */

#pragma once

#include <gtk/gtk.h>

#define STUDIO_TYPE_SPLIT (studio_split_get_type ())
G_DECLARE_FINAL_TYPE (StudioSplit, studio_split, STUDIO, SPLIT, GtkWidget)
