/* Where a table's numbers are: past its titles and header, in the columns that were asked for. */

#pragma once

#include "array/csv-rows.h"
#include "array/element-type.h"

typedef struct
{
  gsize first_row;    /* of numbers */
  gsize start, end;   /* the table's columns, from 0; those around them are empty */
  gboolean has_index; /* the column before @start has no name, so it must number the rows */
  GArray *columns;    /* of gsize: the ones to read, in order */
} CsvLayout;

/* Leaves @rows on the first row of numbers. @wanted is ReadOptions.columns, and @name the file's. */
gboolean csv_layout_find (CsvLayout *self, CsvRows *rows, const char *wanted, const ElementType *type, const char *name,
                          GError **error);
void csv_layout_clear (CsvLayout *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsvLayout, csv_layout_clear)
