#include "array/csv-rows.h"

#include <glib/gi18n.h>

#include "base/fault.h"

#define MAX_TEXT_SIZE (2UL << 30)
#define SAMPLE_ROWS 200
#define SHOWN_BYTES 60

char *
csv_load_text (const Input *input, GError **error)
{
  g_autofree char *text = input->size <= MAX_TEXT_SIZE ? g_try_malloc0 (input->size + 2) : NULL;
  gsize size = input->size;
  if (text == NULL)
    {
      refuse (error, _ ("File \"%s\" is too large for a table, which has at most 2 GiB. Save it as .npy."),
              input->name);
      return NULL;
    }
  if (!input_read (input, 0, text, size, error))
    return NULL;

  if (memcmp (text, "\xff\xfe", 2) == 0 || memcmp (text, "\xfe\xff", 2) == 0)
    {
      g_autofree char *wide = g_steal_pointer (&text);
      text = g_convert (wide, (gssize) size, "UTF-8", "UTF-16", NULL, &size, NULL);
    }
  if (text && strlen (text) == size)
    return g_steal_pointer (&text);
  refuse (error, _ ("File \"%s\" is not text. Save it as CSV in UTF-8, or name its real format."), input->name);
  return NULL;
}

static inline gboolean
is_padding (char c, char separator)
{
  return c == ' ' || (c == '\t' && separator != '\t');
}

static inline const char *
skip_padding (const char *text, char separator)
{
  while (is_padding (*text, separator))
    text++;
  return text;
}

static inline gboolean
ends_cell (char c, char separator)
{
  return c == separator || c == '\n' || c == '\r' || c == '\0' || (c == '\t' && separator == ' ');
}

static const char *
find_closing_quote (const char *opening)
{
  const char *quote = strchr (opening + 1, '"');
  while (quote && quote[1] == '"')
    quote = strchr (quote + 2, '"');
  return quote;
}

/* Returns the cell's end. */
static const char *
read_cell (CsvRows *self, const char *start, CsvCell *cell)
{
  char separator = self->separator;
  const char *closing = *start == '"' && !self->is_comment ? find_closing_quote (start) : start;
  if (closing == NULL)
    {
      self->is_broken = TRUE;
      closing = start + strlen (start);
    }

  const char *end = closing;
  while (!ends_cell (*end, separator))
    end++;
  const char *last = end;
  if (closing > start && *closing == '"' && (end == closing + 1 || skip_padding (closing + 1, separator) == end))
    {
      start = skip_padding (start + 1, 0);
      last = closing;
    }
  while (last > start && is_padding (last[-1], 0))
    last--;
  *cell = (CsvCell){ start, last - start };
  return end;
}

ALWAYS_INLINE void
read_row (CsvRows *self)
{
  /* A spreadsheet's errors, such as #N/A and #DIV/0!, are no comments. */
  const char separator = self->separator, *at = skip_padding (self->next, separator);
  self->is_comment = at[0] == '#' && !(g_ascii_isupper (at[1]) && (g_ascii_isupper (at[2]) || at[2] == '/'));
  at += self->is_comment;
  self->n_cells = 0;
  self->number++;

  /* Reading a number finds its cell's end as well, unless "sep=" has named a character that numbers have. */
  gboolean scans = !g_ascii_isalnum (separator) && separator != '.' && separator != '-' && separator != '+';
  for (gsize column = 0;; column++, at++)
    {
      if (column == CSV_MAX_COLUMNS)
        {
          self->is_too_long = TRUE;
          self->n_cells = column;
          at += strlen (at);
          break;
        }
      if (column == self->capacity)
        {
          self->capacity = CLAMP (2 * column, 16, CSV_MAX_COLUMNS);
          self->cells = g_renew (CsvCell, self->cells, self->capacity);
        }

      CsvCell *cell = &self->cells[column];
      const char *start = skip_padding (at, separator);
      at = scans ? decimal_scan (start, &cell->number) : NULL;
      if (at && ends_cell (*at, separator))
        cell->text = start, cell->length = at - start;
      else
        at = read_cell (self, start, cell);

      /* In a single column, programs write a missing value as "", to tell it from an empty row. */
      if (cell->length > 0 || (separator == 0 && *start == '"' && !self->is_comment))
        self->n_cells = column + 1;
      if (ends_cell (*at, 0))
        break;
    }
  self->next = at + (*at != '\0') + (at[0] == '\r' && at[1] == '\n');
}

gboolean
csv_rows_next (CsvRows *self)
{
  while (*self->next != '\0')
    {
      read_row (self);
      if (self->n_cells > 0)
        return TRUE;
    }
  return FALSE;
}

/* Only rows with a digit have a say, as titles and headers hold any punctuation. */
static gboolean
splits_most_rows (const CsvRows *start, char separator)
{
  g_auto (CsvRows) rows = { start->next, separator };
  int votes = 0;
  gboolean splits = FALSE;
  for (int i = 0; i < SAMPLE_ROWS && csv_rows_next (&rows); i++)
    {
      if (rows.is_comment)
        continue;
      const char *at = rows.cells[0].text,
                 *end = rows.cells[rows.n_cells - 1].text + rows.cells[rows.n_cells - 1].length;
      splits = rows.n_cells > 1 || (separator != ' ' && end[*end == '"'] == separator);
      while (at < end && !g_ascii_isdigit (*at))
        at++;
      if (at < end)
        votes += splits ? 1 : -1;
    }
  return votes > 0 || (votes == 0 && splits);
}

void
csv_rows_init (CsvRows *self, const char *text)
{
  *self = (CsvRows){ g_str_has_prefix (text, "\xef\xbb\xbf") ? text + 3 : text };
  if (g_ascii_strncasecmp (self->next, "sep=", 4) == 0 && !ends_cell (self->next[4], 0) && ends_cell (self->next[5], 0))
    {
      self->separator = self->next[4];
      read_row (self);
      return;
    }
  const char *separators = "\t;|, ";
  while (*separators != '\0' && !splits_most_rows (self, *separators))
    separators++;
  self->separator = *separators;
}

void
csv_rows_clear (CsvRows *self)
{
  g_free (self->cells);
}

CsvCell
csv_rows_get (const CsvRows *self, gsize column)
{
  return column < self->n_cells ? self->cells[column] : (CsvCell){ "", 0 };
}

gboolean
csv_cell_is_count (CsvCell cell, gsize count)
{
  gsize left = cell.length;
  do
    if (left == 0 || cell.text[--left] != (char) ('0' + count % 10))
      return FALSE;
  while ((count /= 10) > 0);
  return left == 0;
}

char *
csv_cell_describe (CsvCell cell)
{
  g_autofree char *start = g_utf8_make_valid (cell.text, (gssize) MIN (cell.length, SHOWN_BYTES));
  return g_strconcat (start, cell.length > SHOWN_BYTES ? "…" : "", NULL);
}
