/* The examples that ship with the app: NAME.cl and NAME.opcl in kernels/examples. */

#pragma once

#include <gio/gio.h>

#define FIRST_EXAMPLE "mandelbrot"

/* Each item activates "win.example" with the example's name. */
GMenuModel *examples_make_menu (void);

/* Reads the example's file that has @extension. It blocks. */
GBytes *examples_read (const char *name, const char *extension, GError **error);
