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
  const Array *array; /* borrowed */
  gsize n_rows, n_columns;
} Grid;

void grid_init (Grid *self, const Array *array);

gsize grid_get_element (const Grid *self, Cell cell);
const Component *grid_get_component (const Grid *self, Cell cell);

/* Each returns @text. */
char *grid_format_cell (const Grid *self, Cell cell, char text[GRID_TEXT_SIZE]);
char *grid_format_row_heading (const Grid *self, gsize row, char text[GRID_TEXT_SIZE]);
char *grid_format_column_heading (const Grid *self, gsize column, char text[GRID_TEXT_SIZE]);

/* With tabs and line breaks between the cells, as spreadsheets paste them. */
char *grid_format_range (const Grid *self, CellRange range);

/* The smallest range that holds both cells. */
CellRange cell_range_between (Cell a, Cell b);
