#include "app/charts/chart.h"

#include <math.h>

#include "app/widgets/style.h"

#define GAP 6
#define ROW_SPACING 32
#define COLUMN_SPACING 56
#define SWATCH 9
#define WIDTH_STEP 16
#define GRID_ALPHA 0.1f
#define TEXT_ALPHA 0.75f

GdkRGBA
chart_get_ink (const Chart *self, float alpha)
{
  GdkRGBA ink;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (self->widget, &ink);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (self->widget), &ink);
#endif
  ink.alpha = style_adjust_alpha (alpha);
  return ink;
}

void
chart_fill (const Chart *self, GdkRGBA color, double x, double y, double width, double height)
{
  gtk_snapshot_append_color (self->snapshot, &color, &GRAPHENE_RECT_INIT (x, y, width, height));
}

int
chart_measure_text (GtkWidget *widget, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

int
chart_measure_line (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return height;
}

void
chart_draw_text (const Chart *self, const char *text, double x, double y, double align)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->widget, text);
  GdkRGBA ink = chart_get_ink (self, TEXT_ALPHA);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  x = MIN (x - align * width, gtk_widget_get_width (self->widget) - width - 2);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot, &GRAPHENE_POINT_INIT (round (x), round (y - height / 2.0)));
  gtk_snapshot_append_layout (self->snapshot, layout, &ink);
  gtk_snapshot_restore (self->snapshot);
}

void
chart_draw_tag (const Chart *self, const char *text, double x, double y)
{
  int width = chart_measure_text (self->widget, text) + GAP, height = chart_measure_line (self->widget);
  float ground = chart_get_ink (self, 1).red > 0.5f ? 0.1f : 1;

  chart_fill (self, (GdkRGBA){ ground, ground, ground, 0.85f }, round (x - width / 2.0), round (y - height / 2.0),
              width, height);
  chart_draw_text (self, text, x, y, 0.5);
}

static int
measure_widest (GtkWidget *widget, const Axis *axis, double spacing)
{
  Tick ticks[AXIS_MAX_TICKS];
  guint n = axis_get_ticks (axis, spacing, ticks);

  /* The longest number is at one of the ends. */
  return n == 0 ? 0 : MAX (chart_measure_text (widget, ticks[0].text), chart_measure_text (widget, ticks[n - 1].text));
}

int
chart_measure_numbers (GtkWidget *widget, const Axis *axis)
{
  return MAX (3, (measure_widest (widget, axis, ROW_SPACING) + 2 * GAP) / WIDTH_STEP + 1) * WIDTH_STEP;
}

void
chart_draw_axes (const Chart *self, const Axis *x, const Axis *y)
{
  GdkRGBA grid = chart_get_ink (self, GRID_ALPHA), frame = chart_get_ink (self, 3 * GRID_ALPHA);
  double spacing = MAX (COLUMN_SPACING, measure_widest (self->widget, x, COLUMN_SPACING) + 4 * GAP);
  Tick ticks[AXIS_MAX_TICKS];

  for (guint i = 0, n = axis_get_ticks (y, ROW_SPACING, ticks); i < n; i++)
    {
      double place = floor (axis_get_pixel (y, ticks[i].value));

      chart_fill (self, ticks[i].value == 0 ? frame : grid, x->start, place, x->end - x->start, 1);
      chart_draw_text (self, ticks[i].text, x->start - GAP, place, 1);
    }
  for (guint i = 0, n = axis_get_ticks (x, spacing, ticks); i < n; i++)
    {
      double place = floor (axis_get_pixel (x, ticks[i].value));

      chart_fill (self, grid, place, y->end, 1, y->start - y->end + GAP / 2.0);
      chart_draw_text (self, ticks[i].text, place, y->start + 2 * GAP + 1, 0.5);
    }
  chart_fill (self, frame, x->start, y->start, x->end - x->start, 1);
}

double
chart_draw_key (const Chart *self, GdkRGBA color, const char *name, double x, double y)
{
  double end = x + SWATCH + GAP + chart_measure_text (self->widget, name);

  if (end < gtk_widget_get_width (self->widget))
    {
      chart_fill (self, color, x, round (y - SWATCH / 2.0), SWATCH, SWATCH);
      chart_draw_text (self, name, x + SWATCH + GAP, y, 0);
    }
  return end + 2 * GAP;
}

void
chart_draw_color_bar (const Chart *self, ColorMap map, const Axis *axis, double x)
{
  GdkRGBA frame = chart_get_ink (self, 3 * GRID_ALPHA);
  GskColorStop stops[9];
  const guint last = G_N_ELEMENTS (stops) - 1;
  Tick ticks[AXIS_MAX_TICKS];

  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      stops[i].offset = (float) i / last;
      stops[i].color = color_map_get (map, stops[i].offset);
    }
  chart_fill (self, frame, x - 1, axis->end - 1, CHART_BAR_WIDTH + 2, axis->start - axis->end + 2);
  gtk_snapshot_append_linear_gradient (
      self->snapshot, &GRAPHENE_RECT_INIT (x, axis->end, CHART_BAR_WIDTH, axis->start - axis->end),
      &GRAPHENE_POINT_INIT (x, axis->start), &GRAPHENE_POINT_INIT (x, axis->end), stops, G_N_ELEMENTS (stops));

  for (guint i = 0, n = axis_get_ticks (axis, ROW_SPACING, ticks); i < n; i++)
    {
      double place = floor (axis_get_pixel (axis, ticks[i].value));

      chart_fill (self, frame, x + CHART_BAR_WIDTH + 1, place, GAP / 2.0, 1);
      chart_draw_text (self, ticks[i].text, x + CHART_BAR_WIDTH + GAP, place, 0);
    }
}
