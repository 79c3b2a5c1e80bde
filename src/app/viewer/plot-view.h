/* A buffer's values against their index, with a line for each component. No spike is lost at any zoom. */

#pragma once

#include "app/viewer/chart-view.h"

#define STUDIO_TYPE_PLOT_VIEW (studio_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (StudioPlotView, studio_plot_view, STUDIO, PLOT_VIEW, StudioChartView)
