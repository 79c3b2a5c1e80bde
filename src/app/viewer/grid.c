#include "app/viewer/grid.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT (GRID_TEXT_SIZE >= SCALAR_TEXT_SIZE);

void
grid_init (Grid *self, const Array *array)
{
  gsize width = array->shape.rank > 1 ? array->shape.sizes[array->shape.rank - 1] : 1;

  *self = (Grid){ array, array->count / width, width * array->type->n_components };
}

gsize
grid_get_element (const Grid *self, Cell cell)
{
  return (cell.row * self->n_columns + cell.column) / self->array->type->n_components;
}

const Component *
grid_get_component (const Grid *self, Cell cell)
{
  return &self->array->type->components[cell.column % self->array->type->n_components];
}

char *
grid_format_cell (const Grid *self, Cell cell, char text[GRID_TEXT_SIZE])
{
  guint component = cell.column % self->array->type->n_components;

  return array_format_component (self->array, grid_get_element (self, cell), component, text);
}

char *
grid_format_row_heading (const Grid *self, gsize row, char text[GRID_TEXT_SIZE])
{
  const Shape *shape = &self->array->shape;

  if (shape->rank == 3)
    g_snprintf (text, GRID_TEXT_SIZE, "%zu, %zu", row / shape->sizes[1], row % shape->sizes[1]);
  else
    g_snprintf (text, GRID_TEXT_SIZE, "%zu", row);
  return text;
}

char *
grid_format_column_heading (const Grid *self, gsize column, char text[GRID_TEXT_SIZE])
{
  Cell cell = { 0, column };
  const char *component = grid_get_component (self, cell)->name;
  char *end;

  if (self->array->shape.rank > 1)
    g_snprintf (text, GRID_TEXT_SIZE, "%zu%s%s", grid_get_element (self, cell), *component ? "." : "", component);
  else
    g_strlcpy (text, *component ? component : _ ("Value"), GRID_TEXT_SIZE);

  /* A long name may have been cut inside a character. */
  g_utf8_validate (text, -1, (const char **) &end);
  *end = '\0';
  return text;
}

char *
grid_format_range (const Grid *self, CellRange range)
{
  GString *out = g_string_new (NULL);
  char text[GRID_TEXT_SIZE];

  for (gsize row = range.first.row; row <= range.last.row; row++)
    for (gsize column = range.first.column; column <= range.last.column; column++)
      {
        if (out->len > 0)
          g_string_append_c (out, column == range.first.column ? '\n' : '\t');
        g_string_append (out, grid_format_cell (self, (Cell){ row, column }, text));
      }
  return g_string_free (out, FALSE);
}

CellRange
cell_range_between (Cell a, Cell b)
{
  return (CellRange){ { MIN (a.row, b.row), MIN (a.column, b.column) },
                      { MAX (a.row, b.row), MAX (a.column, b.column) } };
}
