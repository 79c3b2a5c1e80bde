/* The examples that ship with the app: NAME.cl and NAME.opcl in kernels/examples. */

#pragma once

#include <gio/gio.h>

#define FIRST_EXAMPLE "mandelbrot"

/* The texts are marked with N_(). */
typedef struct
{
  const char *name;
  const char *title; /* written as a menu item */
  const char *explanation;
} Example;

/* Ends with NULL, and each group with a row without a name. */
extern const Example *const example_groups[];

/* The first item opens the gallery. Each other activates "win.example" with the example's name. */
GMenuModel *examples_make_menu (void);

/* Reads the example's file that has @extension. It blocks. */
GBytes *examples_read (const char *name, const char *extension, GError **error);
