/* OpenCL C's scalar types, and their values as text. Nothing here depends on the locale. */

#pragma once

#include <glib.h>

typedef enum
{
  SCALAR_CHAR,
  SCALAR_UCHAR,
  SCALAR_SHORT,
  SCALAR_USHORT,
  SCALAR_INT,
  SCALAR_UINT,
  SCALAR_LONG,
  SCALAR_ULONG,
  SCALAR_HALF,
  SCALAR_FLOAT,
  SCALAR_DOUBLE,
  N_SCALARS
} Scalar;

/* Room for any value that scalar_format() writes. */
#define SCALAR_TEXT_SIZE 40

const char *scalar_get_name (Scalar self);
gsize scalar_get_size (Scalar self);
gboolean scalar_is_float (Scalar self);
gboolean scalar_is_signed (Scalar self);

/* The value at @value, which need not be aligned. */
double scalar_to_double (Scalar self, gconstpointer value);

/* Reads a decimal or hex number, "nan" or "inf" into @value. Refuses one that does not fit. */
gboolean scalar_parse (Scalar self, const char *text, gpointer value, GError **error);

/* Writes the shortest text that reads back to the same value, or "nan", "inf" or "-inf". Returns @text. */
char *scalar_format (Scalar self, gconstpointer value, char text[SCALAR_TEXT_SIZE]);
