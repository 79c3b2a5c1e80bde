/* Saves the outcomes of tests for other programs: asks for a file, and writes it. */

#pragma once

#include <gtk/gtk.h>

/* @extension is "xml" for JUnit, or "tap". The file is suggested in @folder. */
void test_saving_start (GtkWidget *window, GPtrArray *trials, const char *folder, const char *extension);
