#include "app/widgets/style.h"

#include <adwaita.h>

#include "base/paths.h"

static GtkSourceStyleSchemeManager *
get_schemes (void)
{
  static GtkSourceStyleSchemeManager *schemes;

  if (schemes == NULL)
    {
      /* GtkSourceView 5.6 cannot read a scheme from a resource. */
      g_autofree char *folder = paths_find_data ("data/schemes");

      schemes = gtk_source_style_scheme_manager_get_default ();
      gtk_source_style_scheme_manager_append_search_path (schemes, folder);
    }
  return schemes;
}

static void
set_scheme (GtkSourceBuffer *buffer)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  g_autofree char *id = g_strconcat (adw_style_manager_get_dark (style) ? "opcl-dark" : "opcl-light",
                                     adw_style_manager_get_high_contrast (style) ? "-contrast" : "", NULL);

  gtk_source_buffer_set_style_scheme (buffer, gtk_source_style_scheme_manager_get_scheme (get_schemes (), id));
}

void
style_follow_dark (GtkSourceBuffer *buffer)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  g_signal_connect_object (style, "notify::dark", G_CALLBACK (set_scheme), buffer, G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (set_scheme), buffer, G_CONNECT_SWAPPED);
  set_scheme (buffer);
}

float
style_adjust_alpha (float alpha)
{
  return adw_style_manager_get_high_contrast (adw_style_manager_get_default ()) ? MIN (1, 2 * alpha) : alpha;
}
