/* The examples that ship with the app: NAME.cl and NAME.opcl in kernels/examples, and the templates in
 * kernels/templates. */

#pragma once

#include <gio/gio.h>

/* The template that a picture opens in, as its buffer "in". */
#define PICTURE_TEMPLATE "blur"

/* The texts are marked with N_(). */
typedef struct
{
  const char *name;
  const char *title; /* written as a menu item */
  const char *explanation;
} Example;

/* Ends with NULL, and each group with a row without a name. */
extern const Example *const example_groups[];

/* Ends with a row without a name. */
extern const Example templates[];

gboolean examples_is_template (const char *name);

/* The New menu. A template's item activates "win.example" with its name. */
GMenuModel *examples_make_menu (void);

/* Reads the example's file that has @extension. It blocks. */
GBytes *examples_read (const char *name, const char *extension, GError **error);
