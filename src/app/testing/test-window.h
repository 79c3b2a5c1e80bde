/* Runs the experiments in a folder as tests, and lists their outcomes as they come. */

#pragma once

#include "app/widgets/job-window.h"
#include "app/window/window.h"

#define STUDIO_TYPE_TEST_WINDOW (studio_test_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioTestWindow, studio_test_window, STUDIO, TEST_WINDOW, StudioJobWindow)

/* Starts at once, on the device that @parent has chosen. */
void studio_test_window_present (StudioWindow *parent, const char *folder);
