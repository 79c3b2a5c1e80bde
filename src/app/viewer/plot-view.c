#include "app/viewer/plot-view.h"

#include <glib/gi18n.h>

#include "array/envelope.h"

#define MAX_SERIES 16
#define LINE_WIDTH 1.5
#define DOT_RADIUS 2.5
#define LINE_SPACING 2 /* the pixels that an element needs, to be drawn with a line of its own */
#define DOT_SPACING 10
#define MARK_HEIGHT 8

struct _StudioPlotView
{
  StudioChartView parent_instance;

  GtkWidget *options;
  GtkDropDown *components;
};

/* The elements @start to @end - 1, which are drawn at one place. */
typedef struct
{
  gsize start, end;
} Column;

typedef struct
{
  const Envelope *envelope;
  const ChartLayout *layout;
  const Chart *chart;
  guint first, n_series;
} Plot;

G_DEFINE_FINAL_TYPE (StudioPlotView, studio_plot_view, STUDIO_TYPE_CHART_VIEW)

static guint
count_series (const ElementType *type, int component)
{
  return component == ALL_COMPONENTS ? MIN (type->n_components, MAX_SERIES) : 1;
}

static gpointer
make_envelope (Array *array, const Statistics *statistics, int component)
{
  return envelope_new (array, MAX (0, component), count_series (array->type, component));
}

static const char *
name_all (const ElementType *type)
{
  return type->n_components > MAX_SERIES ? _ ("First Sixteen") : _ ("All");
}

static gsize
count_elements (StudioChartView *view, gconstpointer envelope)
{
  return envelope_get_array (envelope)->count;
}

static Plot
get_plot (StudioChartView *view, const Envelope *envelope, const ChartLayout *layout, const Chart *chart)
{
  int component = studio_canvas_view_get_component (STUDIO_CANVAS_VIEW (view));

  return (Plot){ envelope, layout, chart, MAX (0, component),
                 count_series (envelope_get_array (envelope)->type, component) };
}

static Extent
measure_all (const Plot *self, Column column)
{
  Extent extent = EXTENT_EMPTY;

  for (guint s = 0; s < self->n_series; s++)
    {
      Extent own = envelope_measure (self->envelope, self->first + s, column.start, column.end);
      extent_add (&extent, &own);
    }
  return extent;
}

static Column
get_visible (const Plot *self)
{
  Column visible;

  visible.start = chart_layout_get_items (self->layout, envelope_get_array (self->envelope)->count, &visible.end);
  return visible;
}

static double
get_density (const Plot *self)
{
  return self->layout->span / (self->layout->x.end - self->layout->x.start);
}

/* The column that holds @index. Columns are fixed to the data, so that they do not flicker in a pan. They are about a
 * pixel wide, and once they are as wide as the envelope's grain they end on it, so that the array is not read. */
static Column
get_column (const Plot *self, gsize index)
{
  gsize grain = envelope_get_grain (self->envelope), unit = get_density (self) >= grain ? grain : 1;
  double width = MAX (1, get_density (self) / unit);
  gsize own = index / unit;
  double number = floor (own / width);
  gsize start = MIN (own, (gsize) ceil (number * width)), end = MAX (own + 1, (gsize) ceil ((number + 1) * width));

  return (Column){ start * unit, MIN (end * unit, envelope_get_array (self->envelope)->count) };
}

static void
scale_axes (StudioChartView *view, gconstpointer envelope, ChartLayout *layout)
{
  Plot plot = get_plot (view, envelope, layout, NULL);
  Extent extent = measure_all (&plot, get_visible (&plot));

  layout->x = (Axis){ layout->first - 0.5, layout->first + layout->span - 0.5, .is_whole = TRUE };
  layout->y.is_whole = studio_view_get_buffer (STUDIO_VIEW (view))->statistics.is_whole;
  if (extent.min > extent.max)
    extent.min = extent.max = 0;
  axis_cover (&layout->y, extent.min, extent.max, 0.05);
}

/* A neighbour out of view may be far beyond what cairo can place. */
static double
get_y (const Plot *self, double value)
{
  return CLAMP (axis_get_pixel (&self->layout->y, value), -1e5, 1e5);
}

/* NaN is a band from top to bottom; an infinity is a mark at the edge that it lies beyond. */
static void
mark (const Plot *self, cairo_t *cr, ExtentFlags flags, double x, double width)
{
  const Axis *y = &self->layout->y;
  GdkRGBA nan = color_from_rgb (COLOR_OF_NAN), infinity = color_from_rgb (COLOR_OF_INFINITY);

  cairo_save (cr);
  if (flags & EXTENT_NAN)
    {
      nan.alpha = 0.6f;
      gdk_cairo_set_source_rgba (cr, &nan);
      cairo_rectangle (cr, x, y->end, width, y->start - y->end);
      cairo_fill (cr);
    }
  gdk_cairo_set_source_rgba (cr, &infinity);
  if (flags & EXTENT_PLUS_INFINITY)
    cairo_rectangle (cr, x - 1, y->end, width + 2, MARK_HEIGHT);
  if (flags & EXTENT_MINUS_INFINITY)
    cairo_rectangle (cr, x - 1, y->start - MARK_HEIGHT, width + 2, MARK_HEIGHT);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* Each segment is a stroke of its own: cairo is far slower on one long path that crosses itself. */
static void
draw_line (const Plot *self, cairo_t *cr, guint component)
{
  const Array *array = envelope_get_array (self->envelope);
  Column visible = get_visible (self);
  Point last = { 0, NAN };

  for (gsize i = MAX (1, visible.start) - 1; i < MIN (visible.end + 1, array->count); i++)
    {
      double value = array_get_double (array, i, component);
      Point point = { chart_layout_get_x (self->layout, i + 0.5), isfinite (value) ? get_y (self, value) : NAN };

      if (!isfinite (value))
        mark (self, cr, envelope_measure (self->envelope, component, i, i + 1).flags, round (point.x) - 1, 2);
      else if (get_density (self) * DOT_SPACING <= 1)
        {
          cairo_arc (cr, point.x, point.y, DOT_RADIUS, 0, 2 * G_PI);
          cairo_fill (cr);
        }
      if (isfinite (value))
        {
          cairo_move_to (cr, isnan (last.y) ? point.x - 1 : last.x, isnan (last.y) ? point.y : last.y);
          cairo_line_to (cr, point.x, point.y);
          cairo_stroke (cr);
        }
      last = point;
    }
}

/* A bar for each column, from its least value to its greatest, and on to meet the bar before. */
static void
draw_bars (const Plot *self, cairo_t *cr, guint component)
{
  Column visible = get_visible (self);
  Extent last = EXTENT_EMPTY;

  for (gsize i = visible.start; i < visible.end;)
    {
      Column column = get_column (self, i);
      Extent extent = envelope_measure (self->envelope, component, column.start, column.end);
      double x = MIN (self->layout->x.end - 1, round (chart_layout_get_x (self->layout, i)));
      double width = MAX (1, round (chart_layout_get_x (self->layout, column.end)) - x);

      if (extent.min <= extent.max)
        {
          gboolean joined = last.min <= last.max;
          double top = round (get_y (self, joined ? MAX (extent.max, last.min) : extent.max)) - 1;
          double bottom = round (get_y (self, joined ? MIN (extent.min, last.max) : extent.min)) + 1;

          cairo_rectangle (cr, x, top, width, bottom - top);
          cairo_fill (cr);
        }
      if (extent.flags)
        mark (self, cr, extent.flags, x, width);
      last = extent;
      i = column.end;
    }
}

static void
draw_keys (const Plot *self, const char *name)
{
  const ElementType *type = envelope_get_array (self->envelope)->type;
  ExtentFlags flags = measure_all (self, get_visible (self)).flags;
  double x = self->layout->x.start;

  if (flags & EXTENT_NAN)
    x = chart_draw_key (self->chart, color_from_rgb (COLOR_OF_NAN), _ ("NaN"), x, CHART_KEY_ROW);
  if (flags & ~EXTENT_NAN)
    x = chart_draw_key (self->chart, color_from_rgb (COLOR_OF_INFINITY), "±∞", x, CHART_KEY_ROW);
  for (guint c = self->first; c < self->first + self->n_series; c++)
    x = chart_draw_key (self->chart, color_of_series (c), *type->components[c].name ? type->components[c].name : name,
                        x, CHART_KEY_ROW);
}

/* Each line bears its name, at a place of its own, so that telling them apart does not rest on colour. */
static void
draw_names (const Plot *self)
{
  const Array *array = envelope_get_array (self->envelope);
  Column visible = get_visible (self);

  for (guint s = 0; s < self->n_series; s++)
    {
      gsize index = visible.start + (gsize) ((visible.end - visible.start) * (s + 0.5) / self->n_series);
      double value = array_get_double (array, index, self->first + s);

      if (isfinite (value))
        chart_draw_tag (self->chart, array->type->components[self->first + s].name,
                        chart_layout_get_x (self->layout, index + 0.5),
                        get_y (self, value) - 0.6 * chart_measure_line (self->chart->widget));
    }
}

static void
draw_plot (StudioChartView *view, gconstpointer envelope, const ChartLayout *layout, const Chart *chart)
{
  Plot plot = get_plot (view, envelope, layout, chart);
  cairo_t *cr = gtk_snapshot_append_cairo (chart->snapshot, &GRAPHENE_RECT_INIT (layout->x.start, layout->y.end,
                                                                                 layout->x.end - layout->x.start,
                                                                                 layout->y.start - layout->y.end));
  gboolean dense = get_density (&plot) * LINE_SPACING * plot.n_series > 1 && get_density (&plot) * DOT_SPACING > 1;

  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_set_antialias (cr, CAIRO_ANTIALIAS_FAST);
  for (guint c = plot.first; c < plot.first + plot.n_series; c++)
    {
      GdkRGBA color = color_of_series (c);

      /* Bands of several series would hide each other. */
      color.alpha = dense && plot.n_series > 1 ? 0.7f : 1;
      gdk_cairo_set_source_rgba (cr, &color);
      (dense ? draw_bars : draw_line) (&plot, cr, c);
    }
  cairo_destroy (cr);
  if (plot.n_series > 1)
    draw_names (&plot);
  draw_keys (&plot, studio_view_get_buffer (STUDIO_VIEW (view))->name);
}

static char *
describe_column (StudioChartView *view, gconstpointer envelope, const ChartLayout *layout)
{
  Plot plot = get_plot (view, envelope, layout, NULL);
  const Point *pointer = studio_canvas_view_get_pointer (STUDIO_CANVAS_VIEW (view));
  gsize index = layout->cursor;

  /* Of the many elements under a pointer, the one that is meant is the peak or the trough on its side. */
  if (pointer && get_density (&plot) > 1)
    {
      Column column = get_column (&plot, index);
      Extent extent = measure_all (&plot, column);
      gboolean above = 2 * pointer->y < get_y (&plot, extent.min) + get_y (&plot, extent.max);

      while (column.end - column.start > 1)
        {
          Column half = { column.start, column.start + (column.end - column.start) / 2 };
          Extent own = measure_all (&plot, half);
          gboolean holds = extent.flags ? own.flags != 0 : above ? own.max == extent.max : own.min == extent.min;

          column = holds ? half : (Column){ half.end, column.end };
        }
      index = column.start;
    }

  g_autofree char *element = studio_view_name_element (STUDIO_VIEW (view), index);
  return studio_canvas_view_describe (STUDIO_CANVAS_VIEW (view), element, envelope_get_array (envelope), index);
}

static void
studio_plot_view_buffer_changed (StudioView *view)
{
  gtk_widget_set_visible (STUDIO_PLOT_VIEW (view)->options,
                          studio_view_get_buffer (view)->data->type->n_components > 1);
  STUDIO_VIEW_CLASS (studio_plot_view_parent_class)->buffer_changed (view);
}

static void
studio_plot_view_class_init (StudioPlotViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  StudioCanvasViewClass *canvas_class = STUDIO_CANVAS_VIEW_CLASS (class);
  StudioChartViewClass *chart_class = STUDIO_CHART_VIEW_CLASS (class);

  STUDIO_VIEW_CLASS (class)->buffer_changed = studio_plot_view_buffer_changed;
  canvas_class->analyze = make_envelope;
  canvas_class->free_analysis = (GDestroyNotify) envelope_free;
  canvas_class->name_all = name_all;
  chart_class->count_items = count_elements;
  chart_class->scale = scale_axes;
  chart_class->draw = draw_plot;
  chart_class->describe = describe_column;

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/plot-view.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioPlotView, options);
  gtk_widget_class_bind_template_child (widget_class, StudioPlotView, components);
}

static void
studio_plot_view_init (StudioPlotView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_canvas_view_add_control (STUDIO_CANVAS_VIEW (self), self->options, self->components);
}
