#include "array/formats.h"

#include <glib/gi18n.h>

#include "base/fault.h"

typedef struct
{
  const char *title, *extensions[3];
  Array *(*read) (const Input *input, const ElementType *type, const ReadOptions *options, GError **error);
  gboolean (*write) (const Array *array, PictureRange range, Output *output, GError **error);
  gboolean has_columns;
} Format;

static const Format formats[] = {
  { N_ ("NumPy array"), { "npy" }, npy_read, npy_write },
  { N_ ("Comma-separated values"), { "csv" }, csv_read, csv_write, TRUE },
  { N_ ("Tab-separated values"), { "tsv" }, csv_read, tsv_write, TRUE },
  { N_ ("Numbers as text"), { "txt" }, csv_read, txt_write, TRUE },
  { N_ ("PNG picture"), { "png" }, picture_read, picture_write },
  { N_ ("JPEG picture"), { "jpg", "jpeg" }, picture_read },
  { N_ ("Raw bytes"), { "bin", "raw" }, raw_read, raw_write },
};

gboolean
array_file_get_format (guint index, FileFormat *format)
{
  if (index >= G_N_ELEMENTS (formats))
    return FALSE;
  const Format *row = &formats[index];
  *format = (FileFormat){ _ (row->title), { row->extensions[0], row->extensions[1] }, row->write != NULL };
  return TRUE;
}

static char *
list_formats (gboolean for_writing)
{
  GString *list = g_string_new (NULL);
  for (const Format *row = formats; row < formats + G_N_ELEMENTS (formats); row++)
    for (const char *const *extension = row->extensions; *extension && (row->write || !for_writing); extension++)
      g_string_append_printf (list, "%s.%s", list->len > 0 ? ", " : "", *extension);
  return g_string_free (list, FALSE);
}

/* The format called @given, or else the one that @path ends in. */
static const Format *
find_format (const char *path, const char *given, gboolean for_writing, GError **error)
{
  const char *dot = strrchr (path, '.');
  const char *extension = given ? given + (given[0] == '.') : dot ? dot + 1 : "";

  for (const Format *row = formats; row < formats + G_N_ELEMENTS (formats); row++)
    for (const char *const *known = row->extensions; *known && (row->write || !for_writing); known++)
      if (g_ascii_strcasecmp (extension, *known) == 0)
        return row;

  g_autofree char *known = list_formats (for_writing);
  g_autofree char *name = g_filename_display_name (path);
  if (given)
    refuse (error, _ ("There is no file format \"%s\". Use one of these: %s."), given, known);
  else if (for_writing)
    refuse (error, _ ("The name \"%s\" does not end in a known format for saving. Use one of these: %s."), name, known);
  else
    refuse (error, _ ("The name \"%s\" does not end in a known format. Use one of these: %s."), name, known);
  return NULL;
}

gboolean
read_options_apply (const ReadOptions *options, const ElementType *type, Shape *shape, gsize *size, GError **error)
{
  gsize count = shape_get_count (shape);

  if (options && options->shape.rank > 0)
    {
      g_autofree char *wanted = shape_to_string (&options->shape);
      if (shape_get_count (&options->shape) != count)
        return refuse (
            error, _ ("Shape %s has %zu elements of type %s, but the data has %zu. Change the shape, or leave it out."),
            wanted, shape_get_count (&options->shape), type->name, count);
      *shape = options->shape;
    }

  gboolean is_countable = g_size_checked_mul (size, count, type->size) && *size <= G_MAXSSIZE;
  if (options && options->max_size > 0 && (!is_countable || *size > options->max_size))
    {
      g_autofree char *limit = g_format_size_full (options->max_size, G_FORMAT_SIZE_IEC_UNITS);
      g_set_error (
          error, FAULT, options->is_for_device ? FAULT_TOO_LARGE : FAULT_REQUEST,
          _ ("%zu elements of type %s are too many: the limit for one buffer is %s, or %zu elements. Use a smaller buffer."),
          count, type->name, limit, options->max_size / type->size);
      return FALSE;
    }
  if (!is_countable)
    return refuse (error, _ ("%zu elements of type %s are more than any memory holds. Use a smaller buffer."), count,
                   type->name);
  return TRUE;
}

Array *
array_file_read (const char *path, const ElementType *type, const ReadOptions *options, GError **error)
{
  static const ReadOptions defaults;
  if (options == NULL)
    options = &defaults;

  g_autoptr (Input) input = input_open (path, error);
  const Format *format = input ? find_format (path, options->format, FALSE, error) : NULL;
  if (format == NULL)
    return NULL;
  if (input->size == 0)
    {
      refuse (error, _ ("File \"%s\" is empty. A buffer needs at least one element."), input->name);
      return NULL;
    }
  if (options->columns && !format->has_columns)
    {
      refuse (error, _ ("File \"%s\" is not a table, so it has no columns to pick. Leave columns= out."), input->name);
      return NULL;
    }
  return format->read (input, type, options, error);
}

gboolean
array_file_check_writable (const char *path, GError **error)
{
  return find_format (path, NULL, TRUE, error) && output_check (path, error);
}

gboolean
array_file_check_fits (const Array *array, const char *path, GError **error)
{
  const Format *format = find_format (path, NULL, TRUE, error);
  return format && (format->write != picture_write || pixels_describe (&(Pixels){ 0 }, array, error));
}

gboolean
array_file_write (const Array *array, const char *path, PictureRange range, char **note, GError **error)
{
  if (note)
    *note = NULL;
  const Format *format = find_format (path, NULL, TRUE, error);
  g_autoptr (Output) output = format ? output_open (path, error) : NULL;
  if (output == NULL || !format->write (array, range, output, error) || !output_commit (output, error))
    return FALSE;
  if (note && output->note->len > 0)
    *note = g_strchomp (g_strdup (output->note->str));
  return TRUE;
}
