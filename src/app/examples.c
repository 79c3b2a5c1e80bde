#include "app/examples.h"

#include <glib/gi18n.h>

#include "base/paths.h"

static const struct
{
  const char *name, *title;
} examples[] = {
  { FIRST_EXAMPLE, N_ ("_Mandelbrot Set") },
  { "vector-add", N_ ("_Vector Addition") },
  { "pi", N_ ("π by the Midpoint _Rule") },
  /* Ladders of kernels, from plain to tuned. */
  { "copy", N_ ("_Copy") },
  { "transpose", N_ ("_Transpose") },
  { "reduction", N_ ("R_eduction") },
  { "prefix-sum", N_ ("_Prefix Sum") },
  { "histogram", N_ ("_Histogram") },
  { "matmul", N_ ("Matri_x Multiplication") },
};

GMenuModel *
examples_make_menu (void)
{
  GMenu *menu = g_menu_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *action = g_strconcat ("win.example::", examples[i].name, NULL);
      g_menu_append (menu, _ (examples[i].title), action);
    }
  return G_MENU_MODEL (menu);
}

GBytes *
examples_read (const char *name, const char *extension, GError **error)
{
  g_autofree char *relative = g_strconcat ("kernels/examples/", name, extension, NULL);
  g_autofree char *path = paths_find_data (relative);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_load_bytes (file, NULL, NULL, error);
}
