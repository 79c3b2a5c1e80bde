#include "app/viewer/histogram-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "array/histogram.h"

#define LEAST_BINS 10

struct _StudioHistogramView
{
  StudioChartView parent_instance;

  GtkToggleButton *log_button;
};

G_DEFINE_FINAL_TYPE (StudioHistogramView, studio_histogram_view, STUDIO_TYPE_CHART_VIEW)

static gpointer
count_values (Array *array, const Statistics *statistics, int component)
{
  Histogram *histogram = g_new (Histogram, 1);
  gboolean each_fits = statistics->is_whole && statistics->max - statistics->min < HISTOGRAM_MAX_BINS;
  double n_bins = each_fits ? HISTOGRAM_MAX_BINS : sqrt (array->count * array->type->n_components);

  histogram_compute (array, statistics, (guint) CLAMP (n_bins, LEAST_BINS, HISTOGRAM_MAX_BINS), histogram);
  return histogram;
}

static gsize
count_bins (StudioChartView *view, gconstpointer analysis)
{
  const Histogram *histogram = analysis;

  return histogram->n_bins;
}

/* An integer lies in the middle of its place on the axis. */
static double
get_value (const Histogram *histogram, double bin)
{
  double share = bin / histogram->n_bins;

  return histogram->low * (1 - share) + histogram->high * share - (histogram->is_whole ? 0.5 : 0);
}

static void
scale_axes (StudioChartView *view, gconstpointer analysis, ChartLayout *layout)
{
  const Histogram *histogram = analysis;
  gsize peak = 1, end;

  for (gsize bin = chart_layout_get_items (layout, histogram->n_bins, &end); bin < end; bin++)
    peak = MAX (peak, histogram->counts[bin]);

  layout->x.is_whole = histogram->is_whole;
  axis_cover (&layout->x, get_value (histogram, layout->first), get_value (histogram, layout->first + layout->span), 0);
  layout->y.is_whole = TRUE;
  layout->y.is_log = gtk_toggle_button_get_active (STUDIO_HISTOGRAM_VIEW (view)->log_button);
  layout->y.from = layout->y.is_log ? 0.5 : 0;
  layout->y.to = layout->y.is_log ? MAX (10, peak * 1.5) : peak * 1.05;
}

static void
draw_bars (StudioChartView *view, gconstpointer analysis, const ChartLayout *layout, const Chart *chart)
{
  const Histogram *histogram = analysis;
  double width = chart_layout_get_x (layout, 1) - chart_layout_get_x (layout, 0);
  double gap = histogram->width == 0 ? 0.48 * width : width >= 5 ? 0.5 : 0;
  gsize end;

  for (gsize bin = chart_layout_get_items (layout, histogram->n_bins, &end); bin < end; bin++)
    if (histogram->counts[bin] > 0)
      {
        double left = round (chart_layout_get_x (layout, bin) + gap);
        double right = round (chart_layout_get_x (layout, bin + 1) - gap);

        /* One value among millions still shows. */
        double top = MIN (layout->y.start - 2, round (axis_get_pixel (&layout->y, histogram->counts[bin])));

        chart_fill (chart, color_of_series (layout->has_cursor && bin == layout->cursor), left, top,
                    MAX (1, right - left), layout->y.start - top);
      }

  g_autofree char *title = g_strdup_printf (
      ngettext ("Values in %u bin", "Values in each of %u bins", histogram->n_bins), histogram->n_bins);
  chart_draw_text (chart, title, layout->x.start, CHART_KEY_ROW, 0);
}

static char *
describe_bin (StudioChartView *view, gconstpointer analysis, const ChartLayout *layout)
{
  const Histogram *histogram = analysis;
  g_autofree char *name = histogram_name_bin (histogram, layout->cursor);
  gsize count = histogram->counts[layout->cursor];

  /* Translators: %s is a number, or a range such as [0, 0.5). */
  return g_strdup_printf (ngettext ("%s: %zu value", "%s: %zu values", count), name, count);
}

static void
studio_histogram_view_class_init (StudioHistogramViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  StudioChartViewClass *chart_class = STUDIO_CHART_VIEW_CLASS (class);

  STUDIO_CANVAS_VIEW_CLASS (class)->analyze = count_values;
  STUDIO_CANVAS_VIEW_CLASS (class)->free_analysis = g_free;
  chart_class->count_items = count_bins;
  chart_class->scale = scale_axes;
  chart_class->draw = draw_bars;
  chart_class->describe = describe_bin;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/histogram-view.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioHistogramView, log_button);
  gtk_widget_class_bind_template_callback (widget_class, studio_canvas_view_refresh);
}

static void
studio_histogram_view_init (StudioHistogramView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_canvas_view_add_control (STUDIO_CANVAS_VIEW (self), GTK_WIDGET (self->log_button), NULL);
}
