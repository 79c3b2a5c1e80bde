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

/* Converts @count values that lie @from_stride bytes apart, and stops before the first that does not fit. Returns how
 * many it converted. A float type rounds but refuses to overflow; an integer type takes only the numbers that it has.
 */
gsize scalar_convert (Scalar self, gpointer to, gsize to_stride, Scalar source, gconstpointer from, gsize from_stride,
                      gsize count);

/* The sentence that says which numbers the type has, for a message about one that does not fit. */
char *scalar_describe_range (Scalar self);

/* Whether @text has the form that scalar_parse() reads, whatever its size. */
gboolean scalar_is_number (const char *text);

/* Reads a decimal or hex number, "nan" or "inf" into @value. Refuses one that does not fit, as scalar_convert() does:
 * "1e3" and "3.0" are whole numbers. Hex digits with no sign may give a signed integer's bits. */
gboolean scalar_parse (Scalar self, const char *text, gpointer value, GError **error);

/* Writes the shortest text that reads back to the same value, or "nan", "inf" or "-inf". Returns @text. */
char *scalar_format (Scalar self, gconstpointer value, char text[SCALAR_TEXT_SIZE]);
