#include "app/viewer/grid.h"

#include <glib/gi18n.h>

#include "array/difference.h"
#include "array/scalar-private.h"
#include "base/fault.h"

G_STATIC_ASSERT (GRID_TEXT_SIZE >= SCALAR_TEXT_SIZE);

void
grid_set_arrays (Grid *self, const Array *array, const Array *other)
{
  gsize width = array->shape.rank > 1 ? array->shape.sizes[array->shape.rank - 1] : 1;

  *self = (Grid){ array, other, array->count / width, width * array->type->n_components, self->hex };
}

Cell
grid_get_cell (const Grid *self, gsize position)
{
  return (Cell){ position / self->n_columns, position % self->n_columns };
}

gboolean
grid_parse_index (const Grid *self, const char *text, Cell *cell, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, " ,[]", -1);
  g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
  gsize element = 0;

  for (guint i = 0; words[i]; i++)
    if (*words[i])
      g_ptr_array_add (numbers, words[i]);

  Shape shape = numbers->len == 1 ? (Shape){ 1, { self->array->count } } : self->array->shape;
  if (numbers->len != shape.rank)
    return refuse (error, _ ("Write one index, or one for each axis."));
  for (guint axis = 0; axis < shape.rank; axis++)
    {
      guint64 index;

      if (!scalar_parse (SCALAR_ULONG, numbers->pdata[axis], &index, NULL) || index >= shape.sizes[axis])
        return refuse (error, _ ("\"%s\" is not an index from 0 to %zu."), (char *) numbers->pdata[axis],
                       shape.sizes[axis] - 1);
      element = element * shape.sizes[axis] + index;
    }
  *cell = grid_get_cell (self, element * self->array->type->n_components);
  return TRUE;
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

static gconstpointer
locate (const Grid *self, const Array *array, Cell cell)
{
  return array_get_component (array, grid_get_element (self, cell), cell.column % array->type->n_components);
}

gboolean
grid_is_finite (const Grid *self, Cell cell)
{
  return isfinite (scalar_to_double (grid_get_component (self, cell)->scalar, locate (self, self->array, cell)));
}

gboolean
grid_is_changed (const Grid *self, Cell cell)
{
  return self->other
         && difference_is_at (self->array, self->other, grid_get_element (self, cell),
                              cell.column % self->array->type->n_components);
}

static char *
format_value (const Grid *self, const Array *array, Cell cell, char text[GRID_TEXT_SIZE])
{
  Scalar scalar = grid_get_component (self, cell)->scalar;
  gconstpointer value = locate (self, array, cell);

  if (!self->hex)
    return scalar_format (scalar, value, text);
  g_snprintf (text, GRID_TEXT_SIZE, "0x%0*" G_GINT64_MODIFIER "x", 2 * (int) scalar_get_size (scalar),
              scalar_load_bits (scalar, value));
  return text;
}

char *
grid_format_cell (const Grid *self, Cell cell, char text[GRID_TEXT_SIZE])
{
  return format_value (self, self->array, cell, text);
}

char *
grid_format_other (const Grid *self, Cell cell, char text[GRID_TEXT_SIZE])
{
  return format_value (self, self->other, cell, text);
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
