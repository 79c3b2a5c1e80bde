#include "app/viewer/chart-view.h"

#include <glib/gi18n.h>
#include <math.h>

#define TOP_MARGIN 28
#define BOTTOM_MARGIN 26
#define RIGHT_MARGIN 16
#define LEAST_SPAN 4
#define ACTUAL_ITEM_WIDTH 8

typedef struct
{
  ChartLayout layout;
  gsize count; /* 0 while there is nothing to draw */
  gboolean zoomed;
} StudioChartViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (StudioChartView, studio_chart_view, STUDIO_TYPE_CANVAS_VIEW)

#define PRIVATE(view) ((StudioChartViewPrivate *) studio_chart_view_get_instance_private (STUDIO_CHART_VIEW (view)))

static double
get_items_per_pixel (const ChartLayout *self)
{
  return self->span / (self->x.end - self->x.start);
}

double
chart_layout_get_x (const ChartLayout *self, double item)
{
  return self->x.start + (item - self->first) / get_items_per_pixel (self);
}

gsize
chart_layout_get_items (const ChartLayout *self, gsize count, gsize *end)
{
  *end = MIN (count, (gsize) ceil (self->first + self->span));
  return (gsize) self->first;
}

static double
get_item_at (const ChartLayout *self, double x)
{
  return self->first + (CLAMP (x, self->x.start, self->x.end) - self->x.start) * get_items_per_pixel (self);
}

static char *
studio_chart_view_update_layout (StudioCanvasView *view)
{
  StudioChartView *self = STUDIO_CHART_VIEW (view);
  StudioChartViewClass *class = STUDIO_CHART_VIEW_GET_CLASS (self);
  StudioChartViewPrivate *priv = PRIVATE (self);
  ChartLayout *layout = &priv->layout;
  gconstpointer analysis = studio_canvas_view_get_analysis (view);
  const Point *pointer = studio_canvas_view_get_pointer (view);

  priv->count = analysis ? class->count_items (self, analysis) : 0;
  if (priv->count == 0)
    return NULL;

  layout->span = priv->zoomed ? MIN (layout->span, priv->count) : priv->count;
  layout->first = CLAMP (layout->first, 0, priv->count - layout->span);
  class->scale (self, analysis, layout);
  layout->y.end = TOP_MARGIN;
  layout->y.start = MAX (TOP_MARGIN + 1, gtk_widget_get_height (GTK_WIDGET (self)) - BOTTOM_MARGIN);
  layout->x.start = chart_measure_numbers (GTK_WIDGET (self), &layout->y);
  layout->x.end = MAX (layout->x.start + 1, gtk_widget_get_width (GTK_WIDGET (self)) - RIGHT_MARGIN);

  if (pointer)
    layout->cursor = (gsize) get_item_at (layout, pointer->x);
  layout->cursor = MIN (layout->cursor, priv->count - 1);
  layout->has_cursor = pointer || studio_canvas_view_follows_keys (view);
  return layout->has_cursor ? class->describe (self, analysis, layout) : NULL;
}

static void
studio_chart_view_zoom (StudioCanvasView *view, double factor, const Point *fixed)
{
  StudioChartViewPrivate *priv = PRIVATE (view);
  ChartLayout *layout = &priv->layout;

  if (priv->count == 0)
    return;

  double item = fixed                ? get_item_at (layout, fixed->x)
                : layout->has_cursor ? CLAMP (layout->cursor + 0.5, layout->first, layout->first + layout->span)
                                     : layout->first + layout->span / 2;
  double span = factor > 0 ? layout->span / factor : (layout->x.end - layout->x.start) / ACTUAL_ITEM_WIDTH;

  span = MIN (MAX (span, LEAST_SPAN), priv->count);
  layout->first = item - (item - layout->first) * span / layout->span;
  layout->span = span;
  priv->zoomed = span < priv->count;
}

static void
studio_chart_view_fit (StudioCanvasView *view)
{
  PRIVATE (view)->zoomed = FALSE;
}

static void
studio_chart_view_pan (StudioCanvasView *view, double dx, double dy)
{
  if (PRIVATE (view)->count > 0)
    PRIVATE (view)->layout.first += dx * get_items_per_pixel (&PRIVATE (view)->layout);
}

static void
studio_chart_view_step (StudioCanvasView *view, double right, double down)
{
  StudioChartViewPrivate *priv = PRIVATE (view);
  ChartLayout *layout = &priv->layout;

  if (priv->count == 0)
    return;

  double from = layout->has_cursor ? layout->cursor : ceil (layout->first) - 1;
  double to = from + right * MAX (1, floor (get_items_per_pixel (layout)));

  layout->cursor = (gsize) CLAMP (to, 0, priv->count - 1);
  layout->first = CLAMP (layout->first, layout->cursor + 1 - layout->span, layout->cursor);
}

static void
studio_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioChartView *self = STUDIO_CHART_VIEW (widget);
  const ChartLayout *layout = &PRIVATE (self)->layout;
  gconstpointer analysis = studio_canvas_view_get_analysis (STUDIO_CANVAS_VIEW (self));
  Chart chart = { widget, snapshot };

  if (PRIVATE (self)->count == 0)
    {
      chart_draw_text (&chart, analysis ? _ ("No value is finite.") : _ ("Reading the buffer…"),
                       gtk_widget_get_width (widget) / 2.0, gtk_widget_get_height (widget) / 2.0, 0.5);
      return;
    }

  double x = floor (chart_layout_get_x (layout, layout->cursor + 0.5));

  chart_draw_axes (&chart, &layout->x, &layout->y);
  gtk_snapshot_push_clip (snapshot,
                          &GRAPHENE_RECT_INIT (layout->x.start, 0, layout->x.end - layout->x.start, layout->y.start));
  STUDIO_CHART_VIEW_GET_CLASS (self)->draw (self, analysis, layout, &chart);
  if (layout->has_cursor)
    chart_fill (&chart, chart_get_ink (&chart, 0.55f), x, layout->y.end, 1, layout->y.start - layout->y.end);
  gtk_snapshot_pop (snapshot);
}

static void
studio_chart_view_class_init (StudioChartViewClass *class)
{
  StudioCanvasViewClass *canvas_class = STUDIO_CANVAS_VIEW_CLASS (class);

  GTK_WIDGET_CLASS (class)->snapshot = studio_chart_view_snapshot;
  canvas_class->update_layout = studio_chart_view_update_layout;
  canvas_class->zoom = studio_chart_view_zoom;
  canvas_class->fit = studio_chart_view_fit;
  canvas_class->pan = studio_chart_view_pan;
  canvas_class->step = studio_chart_view_step;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "bufferchart");
}

static void
studio_chart_view_init (StudioChartView *self)
{
}
