#include "array/csv-layout.h"

#include <glib/gi18n.h>

#include "array/field-order.h"
#include "base/fault.h"

#define MAX_LEADING_ROWS 100
#define SHOWN_NAMES 20

static gboolean
cell_is (CsvCell cell, const char *text)
{
  return strlen (text) == cell.length && g_ascii_strncasecmp (cell.text, text, cell.length) == 0;
}

/* What follows the signs, brackets, quotes and symbols at the start of @text, if that is a digit. Otherwise NULL. */
static const char *
find_digits (const char *text)
{
  for (gunichar c;
       *text != '\0' && g_unichar_validate (c = g_utf8_get_char_validated (text, -1)) && !g_unichar_isalpha (c);
       text = g_utf8_next_char (text))
    if (g_unichar_isdigit (c))
      return text;
  return NULL;
}

/* What follows the number at @digits, with any marks and a suffix as in C's 1.5f or 0xffu. */
static const char *
skip_number (const char *digits)
{
  gboolean is_hex = g_ascii_strncasecmp (digits, "0x", 2) == 0;
  const char *rest = digits + strspn (digits, is_hex ? "0123456789.+-xXpPabcdefABCDEF" : "0123456789.,+-eE_'");
  rest += strspn (rest, "fFuUlL");
  return rest + strspn (rest, "%)]}';, ");
}

/* Mistyped and missing numbers count too, so that a bad first row is reported and not taken for a header. */
static gboolean
is_value (CsvCell cell, gboolean is_alone)
{
  static const char *const missing[] = { "NA", "N/A", "null", "none", "true", "false", "-", "?" };
  for (gsize i = 0; i < G_N_ELEMENTS (missing); i++)
    if (cell_is (cell, missing[i]))
      return TRUE;

  g_autofree char *text = g_strndup (cell.text, cell.length);
  const char *digits = find_digits (text);
  return scalar_is_number (text) || (text[0] == '#' && g_ascii_isupper (text[1]))
         || (digits && (is_alone || *skip_number (digits) == '\0'));
}

/* Such as "1.5 kg,2.5 kg". One name may start with a digit, but a row of nothing else is not known to be a header. */
static gboolean
has_only_numerals (const CsvRows *rows)
{
  gsize count = 0;
  for (gsize i = 0; i < rows->n_cells; i++)
    if (rows->cells[i].length > 0 && !is_value (rows->cells[i], TRUE))
      return FALSE;
    else
      count += rows->cells[i].length > 0;
  return count > 1;
}

static gsize
count_indent (const CsvRows *rows)
{
  gsize column = 0;
  while (column + 1 < rows->n_cells && rows->cells[column].length == 0)
    column++;
  return column;
}

static gboolean
has_values (const CsvRows *rows, gboolean follows_header)
{
  /* Under a single column's header, "about 1.5" is a bad cell and no second header. */
  if (follows_header && rows->separator == 0 && !rows->is_comment)
    {
      CsvCell cell = rows->cells[0];
      const char *space = memrchr (cell.text, ' ', cell.length);
      if (cell.length == 0 || (space && is_value ((CsvCell){ space + 1, cell.text + cell.length - space - 1 }, FALSE)))
        return TRUE;
    }

  /* Between spaces, a title such as "Run 2" falls apart into cells. */
  gsize n_judged =
      rows->separator == ' ' && rows->cells[0].length > 0 && !is_value (rows->cells[rows->n_cells - 1], TRUE)
          ? 1
          : rows->n_cells;
  for (gsize i = 0; i < n_judged && !rows->is_comment; i++)
    if (is_value (rows->cells[i], rows->separator == 0))
      return TRUE;
  return !rows->is_comment && has_only_numerals (rows);
}

/* The first column called @name, from @column on; or else the number of cells. */
static gsize
find_name (const CsvRows *header, const char *name, gsize column)
{
  while (column < header->n_cells && !cell_is (header->cells[column], name))
    column++;
  return column;
}

static gboolean
has_a_name (const CsvRows *rows, GStrv names)
{
  for (char **name = names; name && *name; name++)
    if (!scalar_is_number (*name) && **name != '\0' && find_name (rows, *name, 0) < rows->n_cells)
      return TRUE;
  return FALSE;
}

/* A title may hold numbers where a wider row after it is the header that was asked for. */
static gboolean
precedes_header (const CsvRows *title, GStrv names)
{
  g_auto (CsvRows) rows = { title->next, title->separator };
  for (int i = 0; names && i < MAX_LEADING_ROWS && csv_rows_next (&rows); i++)
    if (has_a_name (&rows, names))
      return rows.n_cells > title->n_cells;
  return FALSE;
}

/* pandas calls unnamed columns 0, 1, 2 and so on. The rows' numbers, under an empty cell, tell that from data. */
static gboolean
numbers_columns (const CsvRows *rows)
{
  gsize indent = count_indent (rows);
  for (gsize column = indent; column < rows->n_cells; column++)
    if (indent == 0 || !csv_cell_is_count (rows->cells[column], column - indent))
      return FALSE;

  g_auto (CsvRows) below = { rows->next, rows->separator };
  return csv_rows_next (&below) && count_indent (&below) + 1 == indent
         && csv_cell_is_count (below.cells[indent - 1], 0);
}

/* The header is the row that has a wanted name, or else the last of the widest rows before the numbers. */
static gboolean
skip_to_numbers (CsvRows *rows, CsvRows *header, GStrv names)
{
  gboolean is_named = FALSE;
  for (int i = 0; i <= MAX_LEADING_ROWS && csv_rows_next (rows);)
    {
      gboolean has_name = !is_named && (has_a_name (rows, names) || (header->n_cells <= 1 && numbers_columns (rows)));
      if (rows->is_broken || rows->is_too_long
          || (!has_name && has_values (rows, header->n_cells > 0) && (is_named || !precedes_header (rows, names))))
        return TRUE;
      i += !rows->is_comment;
      if (!is_named && (has_name || rows->n_cells >= header->n_cells || header->is_comment || rows->separator == ' '))
        {
          csv_rows_clear (header);
          *header = *rows;
          header->cells = g_memdup2 (rows->cells, rows->n_cells * sizeof (CsvCell));
          is_named = has_name;
        }
    }
  return FALSE;
}

static gboolean
refuse_column (const CsvLayout *self, const CsvRows *header, const char *wanted, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (gsize i = 0; i < MIN (header->n_cells, SHOWN_NAMES); i++)
    {
      g_autofree char *text = csv_cell_describe (header->cells[i]);
      g_string_append_printf (names, "%s\"%s\"", i > 0 ? ", " : "", text);
    }
  if (names->len == 0)
    return refuse (error, _ ("\"%s\" has no column \"%s\", and no header. Use a number from 1 to %zu."), name, wanted,
                   self->end);
  return refuse (error, _ ("\"%s\" has no column \"%s\". Use a number from 1 to %zu, or a name from its header: %s."),
                 name, wanted, self->end, names->str);
}

static gboolean
pick_columns (CsvLayout *self, const CsvRows *header, GStrv names, const char *name, GError **error)
{
  for (char **wanted = names; *wanted; wanted++)
    {
      guint64 number;
      gsize column = find_name (header, *wanted, 0);
      if (**wanted == '\0')
        continue;
      if (g_ascii_string_to_unsigned (*wanted, 10, 1, self->end, &number, NULL))
        column = number - 1;
      else if (column == header->n_cells)
        return refuse_column (self, header, *wanted, name, error);
      else if (find_name (header, *wanted, column + 1) < header->n_cells)
        return refuse (error, _ ("\"%s\" has several columns called \"%s\". Use the column's number."), name, *wanted);
      g_array_append_val (self->columns, column);
    }
  return TRUE;
}

/* A header of the components' names gives their order. */
static gboolean
match_components (CsvLayout *self, const CsvRows *header, const ElementType *type, const char *file, GError **error)
{
  if (type->n_components != self->end - self->start)
    return TRUE;

  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  for (gsize column = self->start; column < self->end; column++)
    g_ptr_array_add (names, g_strndup (csv_rows_get (header, column).text, csv_rows_get (header, column).length));

  /* A comment or a title may hold any words, so it is believed only where it has all the names. */
  gboolean is_sure = !header->is_comment && header->n_cells == self->end;
  g_autofree guint *order = field_order_find (type, (const char *const *) names->pdata, file, is_sure ? error : NULL);
  for (guint i = 0; order && i < type->n_components; i++)
    g_array_append_vals (self->columns, &(gsize){ self->start + order[i] }, 1);
  return order || !is_sure;
}

static gboolean
is_digits (CsvCell cell)
{
  return strspn (cell.text, "+-0123456789") == cell.length;
}

gboolean
csv_layout_find (CsvLayout *self, CsvRows *rows, const char *wanted, const ElementType *type, const char *name,
                 GError **error)
{
  g_auto (CsvRows) header = { NULL };
  g_auto (GStrv) names = wanted ? g_strsplit (wanted, strchr (wanted, ';') ? ";" : ",", -1) : NULL;
  for (char **text = names; text && *text; text++)
    g_strstrip (*text);

  if (!skip_to_numbers (rows, &header, names))
    return refuse (error, _ ("\"%s\" has no numbers in its first %d rows. A buffer needs at least one element."), name,
                   MAX_LEADING_ROWS);

  *self = (CsvLayout){ rows->number, count_indent (rows), rows->n_cells, FALSE,
                       g_array_new (FALSE, FALSE, sizeof (gsize)) };
  if (header.n_cells > 1 && !header.is_comment && rows->separator != ' ')
    {
      self->start = MIN (self->start, count_indent (&header));
      self->end = MAX (self->end, header.n_cells);
    }

  if (header.n_cells == 1 && !header.is_comment && wanted == NULL && rows->separator == ',' && rows->n_cells == 2
      && is_digits (rows->cells[0]) && is_digits (rows->cells[1]))
    return refuse (
        error,
        _ ("Row %zu of \"%s\" could be two numbers, or one with a decimal comma. For two, give each column a name in the header. For one, add the first line \"sep=;\"."),
        rows->number, name);

  if (names && !pick_columns (self, &header, names, name, error))
    return FALSE;

  /* pandas and R write the rows' numbers so. */
  self->has_index = self->columns->len == 0 && header.n_cells > 1 && !header.is_comment && rows->separator != ' '
                    && count_indent (&header) > count_indent (rows);
  self->start += self->has_index;
  if (self->columns->len == 0 && !match_components (self, &header, type, name, error))
    return FALSE;

  if (self->columns->len == 0)
    for (gsize column = self->start; column < self->end; column++)
      g_array_append_val (self->columns, column);
  return TRUE;
}

void
csv_layout_clear (CsvLayout *self)
{
  g_clear_pointer (&self->columns, g_array_unref);
}
