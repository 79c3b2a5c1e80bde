/* The quick way through a table's usual rows, which have plain numbers and nothing else. It takes several cores. */

#pragma once

#include "array/csv-layout.h"

typedef struct
{
  const ElementType *type;
  gsize n_columns; /* 0 if this table's rows are not of that kind */
  char separator;
  const char *end; /* of the text */
  gsize reach;     /* how much text to try next: it grows as long as all rows are plain */
  gboolean allows_points;
} CsvPlain;

CsvPlain csv_plain_begin (const CsvRows *rows, const CsvLayout *layout, const ElementType *type);

/* Appends the elements of some of the next rows, moves @rows past them, and says how many rows they were. It never
 * passes a row that needs a closer look, and so has no errors. */
gsize csv_plain_read (CsvPlain *self, CsvRows *rows, GString *elements);
