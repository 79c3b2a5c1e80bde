/* Where the visible cells of a table lie, and their drawing. Scrolling is counted in rows and columns, never in pixels,
 * so that nothing overflows however long the table is. */

#pragma once

#include <gtk/gtk.h>

#include "app/viewer/grid.h"

typedef struct
{
  Grid grid;
  double top, left;  /* the row and the column at the body's corner; either may be partly hidden */
  int width, height; /* of the headings and the body together */
  int gutter_width, column_width, row_height;
} TableLayout;

/* Sizes rows and columns for @widget's font. Columns widen to hold the cells in view, and never narrow by themselves.
 */
void table_layout_measure (TableLayout *self, GtkWidget *widget);

/* How many fit in the body. */
double table_layout_get_page_rows (const TableLayout *self);
double table_layout_get_page_columns (const TableLayout *self);

/* The cell nearest to a point. */
Cell table_layout_find_cell (const TableLayout *self, double x, double y);

/* Where @range lies, cut off a little outside the body. */
GdkRectangle table_layout_get_bounds (const TableLayout *self, CellRange range);
graphene_rect_t table_layout_get_body (const TableLayout *self);

/* The headings of @current stand out. */
void table_paint (const TableLayout *layout, Cell current, GtkWidget *widget, GtkSnapshot *snapshot);
