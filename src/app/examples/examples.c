#include "app/examples/examples.h"

#include <glib/gi18n.h>

#include "base/paths.h"

static const Example pictures[] = {
  { "mandelbrot", N_ ("_Mandelbrot Set"), N_ ("A work-item for each pixel. Zoom in until floats run out of digits.") },
  { "julia", N_ ("_Julia Set"), N_ ("One number shapes the whole fractal. Play takes it round a circle.") },
  { "life", N_ ("Game of _Life"), N_ ("A loop swaps two boards, so that all cells see the same generation.") },
  { "n-body", N_ ("_N-Body Galaxies"), N_ ("Every star pulls on every other, through tiles in local memory.") },
  { "ray-marcher", N_ ("R_ay Marcher"), N_ ("A 3D scene with soft shadows, from one function of distance.") },
  { "filters", N_ ("Image _Filters"), N_ ("A pipeline that blurs in two passes, sharpens, and finds edges.") },
  { "colour-table", N_ ("C_olour Look-Up Table"), N_ ("Grades a picture through a small cube of colours.") },
  { NULL },
};

static const Example first_programs[] = {
  { "vector-add", N_ ("_Vector Addition"), N_ ("The smallest useful kernel: a work-item for each element.") },
  { "pi", N_ ("π by the Midpoint _Rule"), N_ ("Two kernels add up the area under a curve, to twelve places.") },
  { NULL },
};

/* Kernels for one job, from plain to tuned. */
static const Example ladders[] = {
  { "copy", N_ ("_Copy"), N_ ("How the order of reads and writes sets the speed of memory.") },
  { "transpose", N_ ("_Transpose"), N_ ("Turns a matrix with tiles, and avoids bank conflicts.") },
  { "reduction", N_ ("R_eduction"), N_ ("Many values become one sum, with ever fewer atomics.") },
  { "prefix-sum", N_ ("_Prefix Sum"), N_ ("Running totals, first in three steps and then in one pass.") },
  { "histogram", N_ ("_Histogram"), N_ ("Counts bytes when many work-items want the same counter.") },
  { "matmul", N_ ("Matri_x Multiplication"), N_ ("From three plain loops to tiles and blocks in registers.") },
  { NULL },
};

const Example *const example_groups[] = { pictures, first_programs, ladders, NULL };

const Example templates[] = {
  { "scale", N_ ("_1D Array"), N_ ("A work-item for each element") },
  { PICTURE_TEMPLATE, N_ ("_2D Image"), N_ ("Blurs a picture, which can be your own") },
  { "sum", N_ ("_Reduction"), N_ ("Adds many values up") },
  { "tiles", N_ ("_Tiles"), N_ ("A group shares its data in local memory") },
  { NULL },
};

gboolean
examples_is_template (const char *name)
{
  for (const Example *template = templates; template->name; template ++)
    if (g_str_equal (template->name, name))
      return TRUE;
  return FALSE;
}

GMenuModel *
examples_make_menu (void)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  for (const Example *template = templates; template->name; template ++)
    {
      g_autofree char *action = g_strconcat ("win.example::", template->name, NULL);
      g_menu_append (section, _ (template->title), action);
    }
  g_menu_append (menu, _ ("_Empty Kernel"), "win.new");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return G_MENU_MODEL (menu);
}

GBytes *
examples_read (const char *name, const char *extension, GError **error)
{
  g_autofree char *relative =
      g_strconcat (examples_is_template (name) ? "kernels/templates/" : "kernels/examples/", name, extension, NULL);
  g_autofree char *path = paths_find_data (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_load_bytes (file, NULL, NULL, error);
}
