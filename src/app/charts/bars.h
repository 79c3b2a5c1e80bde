/* A chart of horizontal bars. Names and figures are labels, so a screen reader has all that the bars show. */

#pragma once

#include <gtk/gtk.h>

/* Places are shares of the chart's width, from 0 to 1. */
typedef struct
{
  double from, to;  /* nothing is drawn where @to is 0 */
  double low, high; /* the ends of a whisker; there is none where @high is 0 */
  guint series;     /* for color_of_series() */
} Bar;

/* Adds a row to @grid. @figure follows the bar, and @remark, which may be NULL, follows that. Returns the bar. */
GtkWidget *bars_add (GtkGrid *grid, const char *name, Bar bar, const char *figure, const char *remark);

/* Adds a row of text across all columns. */
void bars_add_note (GtkGrid *grid, const char *text, const char *css_class);

void bars_clear (GtkGrid *grid);

/* Three digits or more, no exponent, and the unit: "812 GB/s", "4.25 µs". */
char *bars_format_figure (double value, const char *unit);
