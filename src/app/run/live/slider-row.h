/* One param's slider, with its value, its Play button and its settings. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

#define STUDIO_TYPE_SLIDER_ROW (studio_slider_row_get_type ())
G_DECLARE_FINAL_TYPE (StudioSliderRow, studio_slider_row, STUDIO, SLIDER_ROW, GtkBox)

/* It follows the project from here on. Its label joins @labels. */
GtkWidget *studio_slider_row_new (StudioProject *project, const char *name, GtkSizeGroup *labels);
