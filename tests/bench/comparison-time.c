/* For each line on stdin, compares the floats in the .npy file that it names with those in the argument's, and prints
 * the milliseconds, how many differ and the largest absolute difference. After "memcmp ", it times only that. */

#include <stdio.h>
#include <string.h>

#include "array/array-file.h"
#include "array/comparison.h"

/* A copy, so that no time goes to page faults. */
static Array *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Array) array = array_file_read (path, element_type_get (SCALAR_FLOAT, 1), NULL, &error);
  g_assert_no_error (error);
  g_autoptr (GBytes) bytes = g_bytes_new (g_bytes_get_data (array->bytes, NULL), g_bytes_get_size (array->bytes));
  return array_new (array->type, &array->shape, bytes);
}

int
main (int argc, char **argv)
{
  g_autoptr (Array) expected = load (argv[1]);

  for (char line[4096]; fgets (line, sizeof line, stdin); fflush (stdout))
    {
      gboolean only_reads = g_str_has_prefix (line, "memcmp ");
      g_autoptr (Array) actual = load (g_strchomp (line) + (only_reads ? strlen ("memcmp ") : 0));
      Comparison found = { 0 };
      gint64 start = g_get_monotonic_time ();
      if (only_reads)
        found.n_different = !g_bytes_equal (actual->bytes, expected->bytes);
      else
        comparison_compute (actual, expected, &(Tolerance){ TOLERANCE_DEFAULT }, &found);
      printf ("%.3f %zu %.17g\n", (double) (g_get_monotonic_time () - start) / 1000, found.n_different,
              found.absolute.amount);
    }
  return 0;
}
