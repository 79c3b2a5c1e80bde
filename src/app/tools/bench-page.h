/* Measures the peaks of the chosen devices, and charts them side by side. Stored figures show at once. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_BENCH_PAGE (studio_bench_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioBenchPage, studio_bench_page, STUDIO, BENCH_PAGE, AdwBin)

GtkWidget *studio_bench_page_new (Engine *engine);
