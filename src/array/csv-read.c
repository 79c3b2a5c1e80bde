/* A table's numbers, row by row, become the buffer's components in order. */

#include "array/formats.h"

#include <glib/gi18n.h>

#include "array/csv-plain.h"
#include "base/fault.h"

typedef struct
{
  const char *name;
  const ElementType *type;
  CsvRows *rows;
  GString *number, *elements;
  gsize n_rows, count; /* of whole elements */
  gsize first_index;   /* the number that the table gives its first row */
  guint component;     /* the next to fill */

  char mark; /* the decimal mark, once a cell has had one */
  gboolean is_mark_certain;
  CsvCell doubtful; /* the first cell with a mark */
  gsize doubtful_row, doubtful_column;
} Reader;

static gboolean
refuse_cell (const Reader *self, gsize row, gsize column, const char *reason, GError **error)
{
  /* Translators: the last %s is a sentence or two about the cell. */
  return refuse (error, _ ("Row %zu, column %zu of \"%s\": %s"), row, column + 1, self->name, reason);
}

static gboolean
refuse_empty (const Reader *self, gsize row, gsize column, GError **error)
{
  return refuse_cell (self, row, column, _ ("The cell is empty. Write a number there, or nan."), error);
}

static gboolean
refuse_mark (const Reader *self, gsize row, gsize column, CsvCell cell, GError **error)
{
  g_autofree char *text = csv_cell_describe (cell);
  g_autofree char *reason = g_strdup_printf (
      _ ("\"%s\" may have a thousands separator. Save the file without them, with decimal points and with commas between cells."),
      text);
  return refuse_cell (self, row, column, reason, error);
}

/* As in 1,234 and 12.345, but not 0,123 or 1,23. */
static gboolean
could_group_thousands (const char *text, const char *mark)
{
  text += *text == '-' || *text == '+';
  return *text != '0' && mark > text && mark - text <= 3 && strspn (mark + 1, "0123456789") == 3 && mark[4] == '\0';
}

/* A file has one decimal mark. Where it is not the usual one for the separator, some cell must show that it is one. */
static gboolean
note_mark (Reader *self, char *mark, gsize column, CsvCell cell)
{
  if (self->mark == 0)
    {
      self->mark = *mark;
      self->doubtful = cell;
      self->doubtful_row = self->rows->number;
      self->doubtful_column = column;
    }
  if (*mark != self->mark)
    return FALSE;
  char usual = self->rows->separator == ';' ? ',' : '.';
  gboolean is_float = scalar_is_float (self->type->components[self->component].scalar);
  if (!self->is_mark_certain)
    self->is_mark_certain = (*mark == usual && (is_float || self->rows->separator == ','))
                            || !could_group_thousands (self->number->str, mark);
  *mark = '.';
  return TRUE;
}

static gboolean
refuse_number (const Reader *self, gsize column, CsvCell cell, Scalar scalar, GError **error)
{
  g_autofree char *text = csv_cell_describe (cell);
  g_autofree char *range = scalar_describe_range (scalar);
  g_autofree char *reason =
      scalar_is_number (self->number->str)
          ? g_strdup_printf (_ ("%s does not fit type %s. %s"), text, scalar_get_name (scalar), range)
      : self->n_rows == 0 && self->count == 0 && self->component == 0
          ? g_strdup_printf (
              _ ("\"%s\" is not a plain number. Correct it, or leave its column out with columns= in the experiment's [buffer] group. If this row is a header, start it with #."),
              text)
          : g_strdup_printf (
              _ ("\"%s\" is not a plain number. Correct it, or leave its column out with columns= in the experiment's [buffer] group (Expectations in the app)."),
              text);
  return refuse_cell (self, self->rows->number, column, reason, error);
}

static gboolean
read_value (Reader *self, gsize column, GError **error)
{
  CsvCell cell = csv_rows_get (self->rows, column);
  if (cell.length == 0)
    return refuse_empty (self, self->rows->number, column, error);

  char *text = g_string_set_size (self->number, cell.length)->str, *mark = NULL;
  for (gsize i = 0; i < cell.length; i++)
    {
      text[i] = cell.text[i];
      if (text[i] == '.' || text[i] == ',')
        mark = text + i;
    }
  gboolean is_mark_right = mark == NULL || note_mark (self, mark, column, cell);

  gsize start = self->count * self->type->size;
  if (self->component == 0)
    memset (g_string_set_size (self->elements, start + self->type->size)->str + start, 0, self->type->size);

  const Component *component = &self->type->components[self->component];
  if (!is_mark_right && scalar_is_number (g_strdelimit (text, ",", '.')))
    return refuse_cell (
        self, self->rows->number, column,
        _ ("The numbers up to here have both points and commas. Use one decimal mark, and no thousands separators."),
        error);
  if (!scalar_parse (component->scalar, text, self->elements->str + start + component->offset, NULL))
    return refuse_number (self, column, cell, component->scalar, error);

  if (++self->component == self->type->n_components)
    {
      self->component = 0;
      self->count++;
    }
  return TRUE;
}

/* A matrix may as well start with an unnamed column, so only one that counts from 0 or 1 is left out. */
static gboolean
check_index (Reader *self, gsize column, GError **error)
{
  CsvCell cell = csv_rows_get (self->rows, column);
  if (self->n_rows == 0)
    self->first_index = csv_cell_is_count (cell, 1);
  return csv_cell_is_count (cell, self->first_index + self->n_rows)
         || refuse_cell (
             self, self->rows->number, column,
             _ ("This column has no name and does not count the rows, so it may or may not be data. Name it in the header, "
                "save the table without it, or pick columns with columns= in the experiment's [buffer] group."),
             error);
}

static gboolean
read_row (Reader *self, const CsvLayout *layout, GError **error)
{
  const CsvRows *rows = self->rows;
  if (rows->is_broken)
    return refuse_cell (self, rows->number, rows->n_cells - 1, _ ("A quote opens here and never closes. Close it."),
                        error);
  if (rows->is_too_long)
    return refuse (error,
                   _ ("Row %zu of \"%s\" has more than %d cells, which is the limit. Use more rows, or a .npy file."),
                   rows->number, self->name, CSV_MAX_COLUMNS);
  if (rows->is_comment)
    return TRUE;
  if (rows->n_cells > layout->end)
    return refuse_cell (self, rows->number, rows->n_cells - 1,
                        _ ("This row is longer than the first. Give each row as many cells."), error);
  for (gsize column = 0; column + layout->has_index < layout->start; column++)
    if (csv_rows_get (rows, column).length > 0)
      return refuse_empty (self, layout->first_row, column, error);
  if (layout->has_index && !check_index (self, layout->start - 1, error))
    return FALSE;

  for (guint i = 0; i < layout->columns->len; i++)
    if (!read_value (self, g_array_index (layout->columns, gsize, i), error))
      return FALSE;
  self->n_rows++;
  return TRUE;
}

static void
read_plain_rows (Reader *self, CsvPlain *plain)
{
  plain->allows_points = self->mark == '.' && self->is_mark_certain;
  gsize n_rows = csv_plain_read (plain, self->rows, self->elements);
  self->n_rows += n_rows;
  self->count += n_rows * plain->n_columns / self->type->n_components;
}

static gboolean
choose_shape (const Reader *self, gsize n_columns, const ReadOptions *options, Shape *shape, GError **error)
{
  guint width = self->type->n_components;
  if (self->component > 0 || (n_columns % width != 0 && n_columns > 1 && options->shape.rank == 0))
    return refuse (
        error,
        _ ("\"%s\" has %zu × %zu numbers, but type %s has %u. Give each row that many, or pick them with columns= in the experiment's [buffer] group."),
        self->name, self->n_rows, n_columns, self->type->name, width);

  gboolean is_matrix = self->n_rows > 1 && n_columns > width && n_columns % width == 0;
  *shape = is_matrix ? (Shape){ 2, { self->n_rows, n_columns / width } } : (Shape){ 1, { self->count } };
  return TRUE;
}

Array *
csv_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error)
{
  g_autofree char *text = csv_load_text (input, error);
  if (text == NULL)
    return NULL;

  g_auto (CsvRows) rows = { NULL };
  g_auto (CsvLayout) layout = { 0 };
  csv_rows_init (&rows, text);
  if (!csv_layout_find (&layout, &rows, options->columns, type, input->name, error))
    return NULL;

  g_autoptr (GString) number = g_string_new (NULL);
  g_autoptr (GString) elements = g_string_new (NULL);
  Reader reader = { input->name, type, &rows, number, elements };
  const ReadOptions limit = { .max_size = options->max_size, .is_for_device = options->is_for_device };
  CsvPlain plain = csv_plain_begin (&rows, &layout, type);
  Shape shape;
  gsize size;
  do
    if (!read_row (&reader, &layout, error)
        || (elements->len > limit.max_size && limit.max_size > 0
            && !read_options_apply (&limit, type, &(Shape){ 1, { elements->len / type->size } }, &size, error)))
      return NULL;
    else
      read_plain_rows (&reader, &plain);
  while (csv_rows_next (&rows));

  if (reader.mark != 0 && !reader.is_mark_certain)
    {
      refuse_mark (&reader, reader.doubtful_row, reader.doubtful_column, reader.doubtful, error);
      return NULL;
    }
  if (!choose_shape (&reader, layout.columns->len, options, &shape, error)
      || !read_options_apply (options, type, &shape, &size, error))
    return NULL;

  g_clear_pointer (&text, g_free);
  Storage *storage = storage_new (size, error);
  if (storage == NULL)
    return NULL;
  storage_write (storage, 0, elements->str, size);
  return array_new_from_storage (type, &shape, storage);
}
