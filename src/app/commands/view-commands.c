/* The look of the window and of the text, and the preferences. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/editor/indenter.h"
#include "app/window/preferences.h"

/* In percent. */
static const int zoom_levels[] = { 50, 67, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300 };

static void
zoom_in (StudioWindow *window)
{
  GSettings *settings = studio_window_get_settings (window);
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (zoom_levels) && zoom_levels[i] <= g_settings_get_int (settings, "zoom"))
    i++;
  g_settings_set_int (settings, "zoom", zoom_levels[i]);
}

static void
zoom_out (StudioWindow *window)
{
  GSettings *settings = studio_window_get_settings (window);
  gsize i = G_N_ELEMENTS (zoom_levels) - 1;

  while (i > 0 && zoom_levels[i] >= g_settings_get_int (settings, "zoom"))
    i--;
  g_settings_set_int (settings, "zoom", zoom_levels[i]);
}

static void
reset_zoom (StudioWindow *window)
{
  g_settings_reset (studio_window_get_settings (window), "zoom");
}

static void
apply_font (GSettings *settings, const char *key, GtkCssProvider *provider)
{
  g_autofree char *family = g_settings_get_string (settings, "font");
  g_autofree char *css = g_strdup_printf (
      ".zoomed { font-size: %d%%; } .zoomed textview { font-family: \"%s\", monospace; }",
      g_settings_get_int (settings, "zoom"), *family ? g_strdelimit (family, "\"\\\n\r\f", ' ') : "monospace");
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string (provider, css);
#else
  gtk_css_provider_load_from_data (provider, css, -1);
#endif
}

static gboolean
read_style (GValue *scheme, GVariant *setting, gpointer unused)
{
  const char *style = g_variant_get_string (setting, NULL);

  g_value_set_enum (scheme, g_str_equal (style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                            : g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                           : ADW_COLOR_SCHEME_DEFAULT);
  return TRUE;
}

static void
apply_indent (GSettings *settings, const char *key, GtkSourceView *view)
{
  studio_indenter_set_step (view, g_settings_get_int (settings, key));
}

static void
follow_indent (GSettings *settings, GtkSourceView *view)
{
  g_signal_connect_object (settings, "changed::indent", G_CALLBACK (apply_indent), view, 0);
  apply_indent (settings, "indent", view);
}

static void
set_up (StudioWindow *window, GMenu *section)
{
  GSettings *settings = studio_window_get_settings (window);
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  g_settings_bind_with_mapping (settings, "style", adw_style_manager_get_default (), "color-scheme",
                                G_SETTINGS_BIND_GET, read_style, NULL, NULL, NULL);

  gtk_style_context_add_provider_for_display (gtk_widget_get_display (GTK_WIDGET (window)),
                                              GTK_STYLE_PROVIDER (provider), GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  g_signal_connect_object (settings, "changed::zoom", G_CALLBACK (apply_font), provider, 0);
  g_signal_connect_object (settings, "changed::font", G_CALLBACK (apply_font), provider, 0);
  apply_font (settings, NULL, provider);
  g_signal_connect_object (studio_window_get_editor (window), "view-added", G_CALLBACK (follow_indent), settings,
                           G_CONNECT_SWAPPED);
}

static void
toggle_fields (StudioWindow *window)
{
  StudioProject *project = commands_get_project (window);

  studio_window_show_page (window, "results");
  g_object_set (project, "hides-fields", !project->hides_fields, NULL);
}

static void
show_preferences (StudioWindow *window)
{
  preferences_present (GTK_WINDOW (window), studio_window_get_settings (window));
}

static const Command commands[] = {
  { "win.zoom-in", N_ ("Zoom _In"), { "<Control>plus", "<Control>equal" }, MENU_MAIN, zoom_in },
  { "win.zoom-out", N_ ("Zoom _Out"), { "<Control>minus" }, MENU_MAIN, zoom_out },
  { "win.zoom-reset", N_ ("_Normal Size"), { "<Control>0" }, MENU_MAIN, reset_zoom },
  { "win.hide-fields", N_ ("Hide or Show the Fields"), { "F8" }, MENU_NONE, toggle_fields, &if_project },
  { "win.preferences", N_ ("Pr_eferences"), { "<Control>comma" }, MENU_MAIN, show_preferences },
  { NULL },
};

const CommandGroup view_commands = { N_ ("View"), commands, set_up };
