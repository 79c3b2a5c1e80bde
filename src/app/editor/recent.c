#include "app/editor/recent.h"

#include <glib/gi18n.h>

#define KEY "recent-files"
#define MAX_FILES 12
#define MAX_FOLDER_LENGTH 48

static void
remember (StudioDocument *document, GSettings *settings)
{
  g_autofree char *uri = g_filename_to_uri (document->path, NULL, NULL);
  g_auto (GStrv) old = g_settings_get_strv (settings, KEY);
  const char *uris[MAX_FILES + 1] = { uri };
  gsize count = 1;

  if (document->is_draft || g_strcmp0 (old[0], uri) == 0)
    return;
  for (char **each = old; *each && count < MAX_FILES; each++)
    if (!g_str_equal (*each, uri))
      uris[count++] = *each;
  g_settings_set_strv (settings, KEY, uris);
}

static void
on_document_shown (StudioEditor *editor, GParamSpec *pspec, GSettings *settings)
{
  StudioDocument *document = studio_editor_get_document (editor);

  if (document == NULL)
    return;
  remember (document, settings);
  g_signal_handlers_disconnect_by_func (document, remember, settings);
  g_signal_connect_object (document, "saved", G_CALLBACK (remember), settings, 0);
}

static char *
make_label (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *folder = g_filename_display_name (parent);
  glong excess = MAX (0, g_utf8_strlen (folder, -1) - MAX_FOLDER_LENGTH);
  GString *label = g_string_new (NULL);

  g_string_printf (label, "%s — %s%s", name, excess ? "…" : "", g_utf8_offset_to_pointer (folder, excess));
  /* One underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

static void
fill (GSettings *settings, const char *key, GMenu *files)
{
  g_auto (GStrv) uris = g_settings_get_strv (settings, key);

  g_menu_remove_all (files);
  for (char **uri = uris; *uri; uri++)
    {
      g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);
      if (path == NULL)
        continue;

      g_autofree char *label = make_label (path);
      g_autofree char *action = g_strconcat ("win.open-uri::", *uri, NULL);
      g_menu_append (files, label, action);
    }
  if (uris[0] == NULL)
    g_menu_append (files, _ ("No Recent Files"), "win.none");
}

static void
clear (GSettings *settings)
{
  g_settings_reset (settings, KEY);
}

GMenuModel *
recent_make_menu (StudioEditor *editor, GSettings *settings, GActionMap *actions)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) files = g_menu_new ();
  g_autoptr (GMenu) end = g_menu_new ();
  g_autoptr (GSimpleAction) action = g_simple_action_new ("clear-recent", NULL);

  g_signal_connect_object (action, "activate", G_CALLBACK (clear), settings, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
  g_signal_connect_object (editor, "notify::document", G_CALLBACK (on_document_shown), settings, 0);
  g_signal_connect_object (settings, "changed::" KEY, G_CALLBACK (fill), files, 0);
  fill (settings, KEY, files);

  g_menu_append (end, _ ("_Clear the List"), "win.clear-recent");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (files));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (end));
  return G_MENU_MODEL (menu);
}
