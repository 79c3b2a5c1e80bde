/* Draws what charts have in common, in a widget's own font and colour: labels, axes, keys and colour bars. */

#pragma once

#include "app/charts/axis.h"
#include "app/charts/colors.h"

typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot;
} Chart;

GdkRGBA chart_get_ink (const Chart *self, float alpha);
void chart_fill (const Chart *self, GdkRGBA color, double x, double y, double width, double height);
int chart_measure_text (GtkWidget *widget, const char *text);
int chart_measure_line (GtkWidget *widget);

/* Centred on @y. The share @align of its width lies left of @x. */
void chart_draw_text (const Chart *self, const char *text, double x, double y, double align);

/* Centred on @x and @y, on a background of its own, so that it can be read over any colour. */
void chart_draw_tag (const Chart *self, const char *text, double x, double y);

/* Grid lines, with numbers to the left of them and below. @y runs upwards. */
void chart_draw_axes (const Chart *self, const Axis *x, const Axis *y);

/* A swatch and its name, centred on @y. Returns where the next in its row starts. */
double chart_draw_key (const Chart *self, GdkRGBA color, const char *name, double x, double y);

/* A vertical bar of @map at @x, along @axis, with numbers to its right. */
void chart_draw_color_bar (const Chart *self, ColorMap map, const Axis *axis, double x);

/* The width that the numbers of a vertical axis take, with their gap. It changes in steps, so that a chart keeps still.
 */
int chart_measure_numbers (GtkWidget *widget, const Axis *axis);

#define CHART_BAR_WIDTH 12
