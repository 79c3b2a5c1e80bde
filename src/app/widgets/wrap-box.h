/* Lays its children out in a row, and starts another where they do not fit. A child gets its natural width; one with
 * "hexpand" asks only for its least width, and shares what is left of its row. Add a child with
 * gtk_widget_set_parent().
 *
 * Properties: "spacing", "row-spacing", and "homogeneous", which lines the children up in columns of one width. */

#pragma once

#include <gtk/gtk.h>

#define STUDIO_TYPE_WRAP_BOX (studio_wrap_box_get_type ())
G_DECLARE_FINAL_TYPE (StudioWrapBox, studio_wrap_box, STUDIO, WRAP_BOX, GtkWidget)
