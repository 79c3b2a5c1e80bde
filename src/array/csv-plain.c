#include "array/csv-plain.h"

#include "array/plain-number.h"
#include "base/parallel.h"

#define LEAST_REACH (64UL << 10)
#define MOST_REACH (16UL << 20)

/* The rows that start in one stretch of the text. */
typedef struct
{
  GString *elements;
  gsize n_rows;
  const char *next;
  gboolean is_whole;
} Part;

typedef struct
{
  const CsvPlain *table;
  const char *text;
  Part parts[PARALLEL_MAX_PARTS];
} Job;

CsvPlain
csv_plain_begin (const CsvRows *rows, const CsvLayout *layout, const ElementType *type)
{
  gboolean suits = layout->columns->len == layout->end && layout->end % type->n_components == 0
                   && strchr ("\t;|, ", rows->separator) != NULL;
  for (guint i = 0; suits && i < layout->columns->len; i++)
    suits = g_array_index (layout->columns, gsize, i) == i;
  return (CsvPlain){ type, suits ? layout->end : 0, rows->separator, strchr (rows->next, '\0'), LEAST_REACH };
}

static const char *
read_cell (const CsvPlain *table, const char *text, Scalar scalar, gpointer value)
{
  while (*text == ' ')
    text++;
  const char *end = plain_number_read (scalar, text, value);
  return end && (table->allows_points || memchr (text, '.', end - text) == NULL) ? end : NULL;
}

/* Returns the start of the next row, or NULL. */
static const char *
read_row (const CsvPlain *table, const char *text, char *element)
{
  const ElementType *type = table->type;
  for (gsize column = 0; column < table->n_columns; element += type->size)
    {
      memset (element, 0, type->size);
      for (const Component *each = type->components; each < type->components + type->n_components; each++)
        if ((column++ > 0 && *text++ != table->separator)
            || (text = read_cell (table, text, each->scalar, element + each->offset)) == NULL)
          return NULL;
    }
  text += *text == '\r';
  return *text == '\n' ? text + 1 : NULL;
}

static void
read_part (guint number, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  const CsvPlain *table = job->table;
  gsize row_size = table->n_columns / table->type->n_components * table->type->size;
  Part part = { number == 0 ? job->parts[0].elements : g_string_new (NULL), 0, job->text + start };
  const char *stop = job->text + end;

  while (number > 0 && part.next < stop && part.next[-1] != '\n')
    part.next++;
  /* Side by side, the parts' strings would share a cache line, so the length is kept here. */
  gsize length = part.elements->len;
  for (const char *next; part.next < stop; part.next = next, part.n_rows++, length += row_size)
    {
      if (length + row_size > part.elements->len)
        g_string_set_size (part.elements, length + MAX (row_size, MIN (part.n_rows * row_size, LEAST_REACH)));
      if ((next = read_row (table, part.next, part.elements->str + length)) == NULL)
        break;
    }
  g_string_truncate (part.elements, length);
  part.is_whole = part.next >= stop;
  job->parts[number] = part;
}

gsize
csv_plain_read (CsvPlain *self, CsvRows *rows, GString *elements)
{
  if (self->n_columns == 0)
    return 0;

  Job job = { self, rows->next, { { elements } } };
  guint n_parts = parallel_for (MIN (self->reach, (gsize) (self->end - rows->next)), 1, read_part, &job);
  gsize n_rows = 0;
  gboolean goes_on = TRUE;

  for (const Part *part = job.parts; part < job.parts + n_parts; part++)
    {
      if (goes_on && part->n_rows > 0)
        {
          if (part > job.parts)
            g_string_append_len (elements, part->elements->str, (gssize) part->elements->len);
          n_rows += part->n_rows;
          rows->next = part->next;
        }
      goes_on &= part->is_whole;
      if (part > job.parts)
        g_string_free (part->elements, TRUE);
    }
  rows->number += n_rows;
  self->reach = goes_on ? MIN (2 * self->reach, MOST_REACH) : LEAST_REACH;
  return n_rows;
}
