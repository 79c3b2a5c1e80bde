/* A buffer as a table of any length, with a current cell and a selection that can be copied. */

#pragma once

#include "app/viewer/view.h"

#define STUDIO_TYPE_TABLE_VIEW (studio_table_view_get_type ())
G_DECLARE_FINAL_TYPE (StudioTableView, studio_table_view, STUDIO, TABLE_VIEW, StudioView)

/* Where the current cell is, counted in components. Setting it scrolls there. */
gsize studio_table_view_get_position (StudioTableView *self);
void studio_table_view_set_position (StudioTableView *self, gsize position);
