/* Arrays in files. The extension picks the format. */

#pragma once

#include "array/array.h"

typedef struct
{
  const char *format;     /* such as "npy", where the file's name does not tell; or NULL */
  Shape shape;            /* replaces the file's own shape, unless its rank is 0 */
  gsize max_size;         /* an array of more bytes is refused before it is read; 0 for no limit */
  gboolean is_for_device; /* @max_size is a device's, so passing it is a FAULT_TOO_LARGE */
  const char *columns;    /* of a table: names, or numbers from 1, between semicolons or commas; NULL for all */
} ReadOptions;

/* Which values are black and white in a picture. The values themselves never decide this for floats. */
typedef enum
{
  PICTURE_BY_TYPE, /* floats are clamped if they are colours, and scaled if not */
  PICTURE_CLAMPED, /* floats from 0 to 1 */
  PICTURE_SCALED,  /* from the least to the greatest, integers too */
} PictureRange;

typedef struct
{
  const char *title;         /* translated */
  const char *extensions[3]; /* without the dot, and ending in NULL */
  gboolean is_writable;
} FileFormat;

/* For file dialogs: fills in format number @index, or returns FALSE past the last. */
gboolean array_file_get_format (guint index, FileFormat *format);

/* Gives @shape the one that @options asks for, and @size the bytes of such an array. Refuses a shape of another count,
 * and a size over the limit. @options may be NULL. */
gboolean read_options_apply (const ReadOptions *options, const ElementType *type, Shape *shape, gsize *size,
                             GError **error);

/* Converts the file's values to @type, and refuses one that does not fit. @options may be NULL. */
Array *array_file_read (const char *path, const ElementType *type, const ReadOptions *options, GError **error);

/* Says whether a file of this name could be written, so that a run is not wasted on a wrong name. */
gboolean array_file_check_writable (const char *path, GError **error);

/* Says whether the format of @path can hold an array of this type and shape. */
gboolean array_file_check_fits (const Array *array, const char *path, GError **error);

/* Writes atomically. A file that is there keeps its permissions, and a symbolic link is followed. Where values were
 * scaled or clamped to fit a picture, @note, which may be NULL, gets sentences for the user that say so; else NULL. */
gboolean array_file_write (const Array *array, const char *path, PictureRange range, char **note, GError **error);
