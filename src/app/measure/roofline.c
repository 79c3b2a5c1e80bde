#include "app/measure/roofline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/charts/bars.h"
#include "app/charts/chart.h"

#define TOP 28
#define BOTTOM 44
#define RIGHT 14
#define RADIUS 5
#define ROOF_SERIES 0
#define POINT_SERIES 1

struct _StudioRoofline
{
  GtkWidget parent_instance;

  Throughput step;
};

G_DEFINE_FINAL_TYPE (StudioRoofline, studio_roofline, GTK_TYPE_WIDGET)

static gboolean
has_roof (const Throughput *step)
{
  return step->peak_gbps > 0 && step->peak_gflops > 0;
}

static gboolean
has_point (const Throughput *step)
{
  return isnormal (step->intensity) && isnormal (step->gflops);
}

static double
get_ridge (const Throughput *step)
{
  return step->peak_gflops / step->peak_gbps;
}

static double
get_roof (const Throughput *step, double intensity)
{
  return MIN (step->peak_gflops, step->peak_gbps * intensity);
}

/* Widens a log axis, which may be empty, to the powers of ten that leave some room around @value. */
static void
include (Axis *axis, double value)
{
  double from = pow (10, floor (log10 (value / 1.5))), to = pow (10, ceil (log10 (value * 1.5)));

  axis->from = axis->to > 0 ? MIN (axis->from, from) : from;
  axis->to = MAX (axis->to, to);
}

static void
fit_axes (const Throughput *step, Axis *x, Axis *y)
{
  if (has_point (step))
    {
      include (x, step->intensity);
      include (y, step->gflops);
    }
  if (has_roof (step))
    {
      include (x, get_ridge (step) / 10);
      include (x, get_ridge (step) * 3);
      include (y, get_roof (step, x->from));
      include (y, step->peak_gflops);
    }
}

static void
set_series (cairo_t *cairo, guint series)
{
  GdkRGBA color = color_of_series (series);
  gdk_cairo_set_source_rgba (cairo, &color);
}

static void
draw_roof (cairo_t *cairo, const Throughput *step, const Axis *x, const Axis *y)
{
  const double corners[] = { x->from, get_ridge (step), x->to };

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    cairo_line_to (cairo, axis_get_pixel (x, corners[i]), axis_get_pixel (y, get_roof (step, corners[i])));
  set_series (cairo, ROOF_SERIES);
  cairo_set_line_width (cairo, 2);
  cairo_stroke (cairo);
}

/* A dotted line shows the way to the roof. */
static void
draw_point (cairo_t *cairo, const Throughput *step, const Axis *x, const Axis *y)
{
  double across = axis_get_pixel (x, step->intensity), down = axis_get_pixel (y, step->gflops);

  set_series (cairo, POINT_SERIES);
  cairo_arc (cairo, across, down, RADIUS, 0, 2 * G_PI);
  cairo_fill (cairo);
  if (!has_roof (step))
    return;

  cairo_move_to (cairo, across, down);
  cairo_line_to (cairo, across, axis_get_pixel (y, get_roof (step, step->intensity)));
  cairo_set_dash (cairo, (const double[]){ 3 }, 1, 0);
  cairo_set_line_width (cairo, 1);
  cairo_stroke (cairo);
}

static void
studio_roofline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const Throughput *step = &STUDIO_ROOFLINE (widget)->step;
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  Chart chart = { widget, snapshot };
  Axis x = { .end = width - RIGHT, .is_log = TRUE }, y = { .start = height - BOTTOM, .end = TOP, .is_log = TRUE };

  if (!has_roof (step) && !has_point (step))
    {
      chart_fill (&chart, chart_get_ink (&chart, 0.05f), 0, 0, width, height);
      chart_draw_text (&chart, _ ("The roofline plot needs the peak and the operations."), width / 2.0, height / 2.0,
                       0.5);
      return;
    }

  fit_axes (step, &x, &y);
  x.start = chart_measure_numbers (widget, &y);
  chart_draw_axes (&chart, &x, &y);
  chart_draw_text (&chart, _ ("Operations a byte"), (x.start + x.end) / 2, height - BOTTOM / 4.0, 0.5);
  chart_draw_text (&chart, peak_get_info (step->arithmetic)->unit, 0, TOP / 3.0, 0);

  cairo_t *cairo = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  if (has_roof (step))
    draw_roof (cairo, step, &x, &y);
  if (has_point (step))
    draw_point (cairo, step, &x, &y);
  cairo_destroy (cairo);

  double key = x.start + 2 * TOP;
  if (has_roof (step))
    key = chart_draw_key (&chart, color_of_series (ROOF_SERIES), _ ("The device’s peak"), key, TOP / 3.0);
  if (has_point (step))
    chart_draw_key (&chart, color_of_series (POINT_SERIES), _ ("This step"), key, TOP / 3.0);
}

static void
studio_roofline_class_init (StudioRooflineClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = studio_roofline_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
studio_roofline_init (StudioRoofline *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "caption");
}

static char *
describe (const Throughput *step)
{
  const char *unit = peak_get_info (step->arithmetic)->unit;

  if (!has_point (step))
    return g_strdup (_ ("The roofline plot needs the peak and the operations."));

  g_autofree char *speed = bars_format_figure (step->gflops, unit);
  if (!has_roof (step))
    /* Translators: %s is a speed, such as "12 GFLOPS". */
    return g_strdup_printf (_ ("This step reaches %s. Its operations a byte are %.3g."), speed, step->intensity);

  g_autofree char *roof = bars_format_figure (get_roof (step, step->intensity), unit);
  /* Translators: each %s is a speed, such as "12 GFLOPS". */
  return g_strdup_printf (_ ("This step reaches %s under a roof of %s. Its operations a byte are %.3g."), speed, roof,
                          step->intensity);
}

void
studio_roofline_show (StudioRoofline *self, const Throughput *throughput)
{
  g_autofree char *text = describe (throughput);

  self->step = *throughput;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
