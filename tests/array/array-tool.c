/* array-tool TYPE FROM [TO [COLUMNS]]: reads a file as TYPE, and saves it and prints its shape, or else its elements.
 */

#include <stdio.h>

#include "array/array-file.h"
#include "support.h"

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, >=, 3);

  g_autoptr (GError) error = NULL;
  g_autofree char *note = NULL;
  ReadOptions options = { .columns = argc > 4 ? argv[4] : NULL };
  g_autoptr (Array) array = array_file_read (argv[2], get_type (argv[1]), &options, &error);
  if (array == NULL || (argc > 3 && !array_file_write (array, argv[3], PICTURE_BY_TYPE, &note, &error)))
    {
      fprintf (stderr, "%s\n", error->message);
      return 2;
    }
  if (note)
    fprintf (stderr, "%s\n", note);

  for (gsize i = 0; i < (argc > 3 ? 1 : array->count); i++)
    {
      g_autofree char *text = argc > 3 ? shape_to_string (&array->shape) : array_format_element (array, i);
      puts (text);
    }
  return 0;
}
