/* An array laid out in rows and columns, with one component in each cell. A vector has a row for each element; a matrix
 * keeps its rows; a volume has its slices one below the other. */

#pragma once

#include "array/array.h"

#define GRID_TEXT_SIZE 64

typedef struct
{
  gsize row, column;
} Cell;

/* Both corners belong to it. */
typedef struct
{
  Cell first, last;
} CellRange;

typedef struct
{
  const Array *array, *other; /* borrowed; @other is what the cells are compared with, or NULL */
  gsize n_rows, n_columns;
  gboolean hex; /* cells show their bits */
} Grid;

/* Leaves @hex as it is. */
void grid_set_arrays (Grid *self, const Array *array, const Array *other);

/* The cell at a position, which counts components. */
Cell grid_get_cell (const Grid *self, gsize position);

/* The first cell of the element that @text names: by its index, or by one for each axis, as in "2, 3" or "[2][3]". */
gboolean grid_parse_index (const Grid *self, const char *text, Cell *cell, GError **error);

gboolean grid_is_finite (const Grid *self, Cell cell);
gboolean grid_is_changed (const Grid *self, Cell cell);

gsize grid_get_element (const Grid *self, Cell cell);
const Component *grid_get_component (const Grid *self, Cell cell);

/* Each returns @text. */
char *grid_format_cell (const Grid *self, Cell cell, char text[GRID_TEXT_SIZE]);
char *grid_format_other (const Grid *self, Cell cell, char text[GRID_TEXT_SIZE]);
char *grid_format_row_heading (const Grid *self, gsize row, char text[GRID_TEXT_SIZE]);
char *grid_format_column_heading (const Grid *self, gsize column, char text[GRID_TEXT_SIZE]);

/* With tabs and line breaks between the cells, as spreadsheets paste them. */
char *grid_format_range (const Grid *self, CellRange range);

/* The smallest range that holds both cells. */
CellRange cell_range_between (Cell a, Cell b);
