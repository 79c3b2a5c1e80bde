/* A view with two axes. A row of items, such as elements or bins, runs across it, and can be zoomed and panned. */

#pragma once

#include "app/charts/chart.h"
#include "app/viewer/canvas-view.h"

#define CHART_KEY_ROW 13 /* the middle of the row above the axes */

typedef struct
{
  Axis x, y;
  double first, span; /* the stretch in view; item i reaches from i to i + 1 */
  gboolean has_cursor;
  gsize cursor;
} ChartLayout;

#define STUDIO_TYPE_CHART_VIEW (studio_chart_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioChartView, studio_chart_view, STUDIO, CHART_VIEW, StudioCanvasView)

/* These are called only once there is an analysis. */
struct _StudioChartViewClass
{
  StudioCanvasViewClass parent_class;

  /* With none, the view says that nothing is finite. */
  gsize (*count_items) (StudioChartView *self, gconstpointer analysis);

  /* Gives both axes their values, for the stretch in view. */
  void (*scale) (StudioChartView *self, gconstpointer analysis, ChartLayout *layout);

  void (*draw) (StudioChartView *self, gconstpointer analysis, const ChartLayout *layout, const Chart *chart);
  char *(*describe) (StudioChartView *self, gconstpointer analysis, const ChartLayout *layout);
};

double chart_layout_get_x (const ChartLayout *self, double item);

/* The items that are at least partly in view: from the first to @end - 1. */
gsize chart_layout_get_items (const ChartLayout *self, gsize count, gsize *end);
