/* For each line on stdin, times the statistics and the histogram of the floats in a .npy file, and prints the
 * milliseconds, the sum, the deviation and the fullest bin. */

#include <stdio.h>

#include "array/array-file.h"
#include "array/histogram.h"

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Array) array = array_file_read (argv[1], element_type_get (SCALAR_FLOAT, 1), NULL, &error);
  g_assert_no_error (error);

  for (char line[8]; fgets (line, sizeof line, stdin);)
    {
      Statistics statistics;
      Histogram histogram;
      gint64 start = g_get_monotonic_time ();
      statistics_compute (array, &statistics);
      histogram_compute (array, &statistics, HISTOGRAM_MAX_BINS, &histogram);
      printf ("%.3f %.17g %.17g %zu\n", (double) (g_get_monotonic_time () - start) / 1000, statistics.sum,
              statistics.deviation, histogram_get_peak (&histogram));
      fflush (stdout);
    }
  return 0;
}
