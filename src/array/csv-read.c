/* A table's numbers, row by row, become the buffer's components in order.
 *
 * A large table is cut into parts, and a copy of the reader takes each on a core of its own. A copy cannot know what
 * came before its part. So where that turns out to matter, or the copy fails, the reader itself reads the part again.
 */

#include "array/formats.h"

#include <glib/gi18n.h>

#include "array/csv-layout.h"
#include "base/fault.h"
#include "base/parallel.h"

/* In bytes of text. Batches start small, as the first rows settle the decimal mark. */
#define MIN_BATCH (64L << 10)
#define MAX_BATCH (16L << 20)

#define GROWTH (64UL << 10)

typedef struct
{
  const char *name;
  const ElementType *type;
  const CsvLayout *layout;
  ReadOptions limit; /* of the size alone */
  CsvRows rows;
  GString *number;   /* a copy of the cell at hand */
  GString *elements; /* the latest, and zeros from @filled on */
  GList *earlier;    /* of GBytes: the elements before those, last first */
  gsize filled;
  gsize n_rows, count; /* of whole elements */
  gsize first_index;   /* the number that the table gives its first row */
  guint component;     /* the next to fill */

  char mark; /* the decimal mark, once a cell has had one */
  gboolean is_mark_certain;
  CsvCell doubtful; /* the first cell with a mark */
  gsize doubtful_row, doubtful_column;
} Reader;

typedef struct
{
  const char *start, *end;
  Reader copy;
  gboolean is_read;
} Part;

typedef struct
{
  const Reader *reader;
  Part parts[PARALLEL_MAX_PARTS];
} Batch;

static void
reader_clear (Reader *self)
{
  csv_rows_clear (&self->rows);
  g_string_free (self->number, TRUE);
  g_string_free (self->elements, TRUE);
  g_list_free_full (self->earlier, (GDestroyNotify) g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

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
      self->doubtful_row = self->rows.number;
      self->doubtful_column = column;
    }
  if (*mark != self->mark)
    return FALSE;
  char usual = self->rows.separator == ';' ? ',' : '.';
  gboolean is_float = scalar_is_float (self->type->components[self->component].scalar);
  if (!self->is_mark_certain)
    self->is_mark_certain = (*mark == usual && (is_float || self->rows.separator == ','))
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
  return refuse_cell (self, self->rows.number, column, reason, error);
}

static gboolean
parse_cell (Reader *self, gsize column, Scalar scalar, gpointer value, GError **error)
{
  CsvCell cell = csv_rows_get (&self->rows, column);
  if (cell.length == 0)
    return refuse_empty (self, self->rows.number, column, error);

  char *text = g_string_set_size (self->number, cell.length)->str, *mark = NULL;
  for (gsize i = 0; i < cell.length; i++)
    {
      text[i] = cell.text[i];
      if (text[i] == '.' || text[i] == ',')
        mark = text + i;
    }

  if (mark && !note_mark (self, mark, column, cell) && scalar_is_number (g_strdelimit (text, ",", '.')))
    return refuse_cell (
        self, self->rows.number, column,
        _ ("The numbers up to here have both points and commas. Use one decimal mark, and no thousands separators."),
        error);
  return scalar_parse (scalar, text, value, NULL) || refuse_number (self, column, cell, scalar, error);
}

ALWAYS_INLINE gboolean
read_value (Reader *self, gsize column, GError **error)
{
  if (self->filled == self->elements->len)
    {
      gsize more = self->type->size * (1 + GROWTH / self->type->size);
      memset (g_string_set_size (self->elements, self->filled + more)->str + self->filled, 0, more);
    }

  const Component *component = &self->type->components[self->component];
  char *value = self->elements->str + self->filled + component->offset;
  const Decimal *number = column < self->rows.n_cells ? &self->rows.cells[column].number : &(Decimal){ 0 };

  /* Most cells say nothing new about the decimal mark, and their text needs no second look. */
  gboolean is_known = number->sign != 0 && (!number->has_point || (self->mark == '.' && self->is_mark_certain));
  if (!(is_known && decimal_store (number, component->scalar, value))
      && !parse_cell (self, column, component->scalar, value, error))
    return FALSE;

  if (++self->component == self->type->n_components)
    {
      self->component = 0;
      self->count++;
      self->filled += self->type->size;
    }
  return TRUE;
}

/* A matrix may as well start with an unnamed column, so only one that counts from 0 or 1 is left out. */
static gboolean
check_index (Reader *self, gsize column, GError **error)
{
  CsvCell cell = csv_rows_get (&self->rows, column);
  if (self->n_rows == 0)
    self->first_index = csv_cell_is_count (cell, 1);
  return csv_cell_is_count (cell, self->first_index + self->n_rows)
         || refuse_cell (
             self, self->rows.number, column,
             _ ("This column has no name and does not count the rows, so it may or may not be data. Name it in the header, "
                "save the table without it, or pick columns with columns= in the experiment's [buffer] group."),
             error);
}

ALWAYS_INLINE gboolean
read_row (Reader *self, GError **error)
{
  const CsvLayout *layout = self->layout;
  const CsvRows *rows = &self->rows;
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

static gboolean
check_size (const Reader *self, GError **error)
{
  gsize size = self->count * self->type->size;
  return size <= self->limit.max_size || self->limit.max_size == 0
         || read_options_apply (&self->limit, self->type, &(Shape){ 1, { self->count } }, &size, error);
}

/* Reads the rows that start before @end. */
static gboolean
read_rows (Reader *self, const char *end, GError **error)
{
  while (self->rows.next < end && csv_rows_next (&self->rows))
    if (!check_size (self, error) || !read_row (self, error))
      return FALSE;
  return TRUE;
}

static void
read_part (guint number, gsize start, gsize end, gpointer data)
{
  Batch *batch = data;
  const CsvRows *rows = &batch->reader->rows;
  Part part = { rows->next + start, rows->next + end, *batch->reader };

  while (number > 0 && part.start < part.end && part.start[-1] != '\n')
    part.start++;
  part.copy.rows = (CsvRows){ part.start, rows->separator };
  part.copy.number = g_string_new (NULL);
  part.copy.elements = g_string_new (NULL);
  part.copy.earlier = NULL;
  part.copy.filled = part.copy.n_rows = part.copy.count = 0;
  part.is_read = read_rows (&part.copy, part.end, NULL);
  batch->parts[number] = part;
}

/* Takes over what a copy has read, if the reader would have read the same. A quoted cell may span the cut. */
static gboolean
adopt (Reader *self, Part *part)
{
  Reader *copy = &part->copy;
  if (!part->is_read || part->start != self->rows.next || copy->mark != self->mark
      || copy->is_mark_certain != self->is_mark_certain)
    return FALSE;

  self->earlier =
      g_list_prepend (self->earlier, g_string_free_to_bytes (g_string_truncate (self->elements, self->filled)));
  self->elements = copy->elements;
  copy->elements = g_string_new (NULL);
  self->filled = copy->filled;
  self->count += copy->count;
  self->n_rows += copy->n_rows;
  self->rows.number += copy->rows.number;
  self->rows.next = copy->rows.next;
  return TRUE;
}

/* Reads the rows that start in the next @size bytes. */
static gboolean
read_batch (Reader *self, gsize size, GError **error)
{
  /* Here each row depends on those before it. */
  if (self->layout->has_index || self->layout->columns->len % self->type->n_components != 0)
    return read_rows (self, self->rows.next + size, error);

  Batch batch = { self };
  gboolean ok = TRUE;
  for (guint i = 0, n_parts = parallel_for (size, 1, read_part, &batch); i < n_parts; i++)
    {
      ok = ok && (adopt (self, &batch.parts[i]) || read_rows (self, batch.parts[i].end, error));
      reader_clear (&batch.parts[i].copy);
    }
  return ok;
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

  const ReadOptions limit = { .max_size = options->max_size, .is_for_device = options->is_for_device };
  g_auto (CsvLayout) layout = { 0 };
  g_auto (Reader) reader = {
    input->name, type, &layout, limit, .number = g_string_new (NULL), .elements = g_string_new (NULL)
  };
  csv_rows_init (&reader.rows, text);
  if (!csv_layout_find (&layout, &reader.rows, options->columns, type, input->name, error)
      || !read_row (&reader, error))
    return NULL;
  for (const char *next, *end = strchr (text, '\0'); (next = reader.rows.next) < end;)
    if (!read_batch (&reader, MIN (end - next, CLAMP (next - text, MIN_BATCH, MAX_BATCH)), error))
      return NULL;

  Shape shape;
  gsize size;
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
  storage_write (storage, size -= reader.filled, reader.elements->str, reader.filled);
  for (GList *link = reader.earlier; link; link = link->next)
    {
      gsize length = g_bytes_get_size (link->data);
      storage_write (storage, size -= length, g_bytes_get_data (link->data, NULL), length);
    }
  return array_new_from_storage (type, &shape, storage);
}
