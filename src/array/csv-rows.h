/* Cuts the text of a table into rows and cells. */

#pragma once

#include "array/decimal.h"
#include "array/file-io.h"

#define CSV_MAX_COLUMNS (1 << 22)

/* A cell without the quotes and spaces around it. It points into the table's text. */
typedef struct
{
  const char *text;
  guint32 length; /* csv_load_text() gives less than 4 GiB */
  Decimal number; /* where the cell is a usual number and nothing else, as most are */
} CsvCell;

typedef struct
{
  const char *next; /* the text ends in a NUL */
  char separator;   /* ' ' stands for any run of spaces and tabs, and 0 for none */
  gsize number;     /* of the row that was read last, from 1, as a spreadsheet counts */
  gboolean is_comment;
  gboolean is_broken;   /* the row has a quote that is never closed */
  gboolean is_too_long; /* it has more than CSV_MAX_COLUMNS cells, and the rest of the text is skipped */
  CsvCell *cells;
  gsize n_cells; /* up to the last that is not empty */
  gsize capacity;
} CsvRows;

/* All of a file in UTF-8, or whichever superset of ASCII it is in. */
char *csv_load_text (const Input *input, GError **error);

/* Goes to the start of @text and finds its separator. */
void csv_rows_init (CsvRows *self, const char *text);
void csv_rows_clear (CsvRows *self);

/* Reads the next row that is not empty. FALSE at the end. */
gboolean csv_rows_next (CsvRows *self);

/* A cell of the row that was read last. Past the row's end, it is empty. */
CsvCell csv_rows_get (const CsvRows *self, gsize column);

/* Whether the cell is @count, in plain digits. */
gboolean csv_cell_is_count (CsvCell cell, gsize count);

/* The start of the cell, fit for a message. */
char *csv_cell_describe (CsvCell cell);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsvRows, csv_rows_clear)
