/* How a buffer's values are spread, with counts on a linear or a logarithmic scale. */

#pragma once

#include "app/viewer/chart-view.h"

#define STUDIO_TYPE_HISTOGRAM_VIEW (studio_histogram_view_get_type ())
G_DECLARE_FINAL_TYPE (StudioHistogramView, studio_histogram_view, STUDIO, HISTOGRAM_VIEW, StudioChartView)
