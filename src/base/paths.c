#include "base/paths.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>

#include "base/files.h"
#include "config.h"

char *
paths_get_program_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  return program ? g_path_get_dirname (program) : g_strdup (BINDIR);
}

/* Where @installed lies now, given that this program was meant for BINDIR or HELPERDIR. */
static char *
relocate (const char *installed)
{
  g_autofree char *own = paths_get_program_folder ();
  const char *const homes[] = { HELPERDIR, BINDIR };
  gsize prefix_length = strlen (PREFIX);

  for (gsize i = 0; i < G_N_ELEMENTS (homes); i++)
    if (g_str_has_prefix (homes[i], PREFIX) && g_str_has_prefix (installed, PREFIX)
        && g_str_has_suffix (own, homes[i] + prefix_length))
      {
        own[strlen (own) - strlen (homes[i] + prefix_length)] = '\0';
        return g_build_filename ("/", own, installed + prefix_length, NULL);
      }
  return g_strdup (installed);
}

/* The source tree, if this program runs from a build tree. */
static char *
get_source_root (void)
{
  g_autofree char *own = paths_get_program_folder ();
  g_autofree char *marker = g_build_filename (own, "opcl-uninstalled", NULL);
  char *root = NULL;
  return g_file_get_contents (marker, &root, NULL, NULL) ? g_strchomp (root) : NULL;
}

static char *
find_built (const char *in_build_tree, const char *installed)
{
  g_autofree char *root = get_source_root ();
  g_autofree char *own = paths_get_program_folder ();
  return root ? g_build_filename (own, in_build_tree, NULL) : relocate (installed);
}

char *
paths_find_helper (const char *name)
{
  /* A test program lies deeper in its build tree than the helpers do. */
  const char *given = g_getenv ("OPCL_HELPER_DIR");
  if (given)
    return g_build_filename (given, name, NULL);

  g_autofree char *own = paths_get_program_folder ();
  g_autofree char *beside = g_build_filename (own, name, NULL);
  if (g_file_test (beside, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&beside);

  g_autofree char *folder = relocate (HELPERDIR);
  return g_build_filename (folder, name, NULL);
}

char *
paths_find_data (const char *relative_path)
{
  g_autofree char *root = get_source_root ();
  if (root == NULL)
    root = relocate (DATADIR "/" GETTEXT_PACKAGE);
  return g_build_filename (root, relative_path, NULL);
}

char *
paths_find_schemas (void)
{
  return find_built ("data", DATADIR "/glib-2.0/schemas");
}

void
paths_set_up_locale (void)
{
  g_autofree char *translations = find_built ("po", LOCALEDIR);
  setlocale (LC_ALL, "");

  /* A comma separates the parts of vectors and ranges, so a number that is shown must have a point to be read back.
   * Drivers, too, format a kernel's printf() and read its numbers with the C library. */
  setlocale (LC_NUMERIC, "C");

  /* GLib makes its C locale on first use. A thread that waits for that has errno set, and takes its number for bad. */
  g_ascii_strtod ("0", NULL);

  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

char *
paths_shorten (const char *path, const char *folder)
{
  gsize length = strlen (folder);
  gboolean is_within = g_str_has_prefix (path, folder) && path[length] == G_DIR_SEPARATOR;
  return g_strdup (is_within ? path + length + 1 : path);
}

char *
paths_make_absolute (const char *path, const char *folder)
{
  g_autofree char *working = g_path_is_absolute (path) ? NULL : folder ? g_strdup (folder) : g_get_current_dir ();
  g_autofree char *whole = g_build_filename (working ?: "/", path, NULL);
  g_auto (GStrv) names = g_strsplit (whole, "/", -1);
  GString *reached = g_string_new (NULL);

  for (char **name = names; *name != NULL; name++)
    if (g_str_equal (*name, ".."))
      {
        g_autofree char *real =
            g_file_test (reached->str, G_FILE_TEST_IS_SYMLINK) ? realpath (reached->str, NULL) : NULL;
        if (real)
          g_string_assign (reached, real);
        if (reached->len > 0)
          g_string_truncate (reached, strrchr (reached->str, '/') - reached->str);
      }
    else if (**name != '\0' && !g_str_equal (*name, "."))
      g_string_append_printf (reached, "/%s", *name);
  return g_string_free (reached->len > 0 ? reached : g_string_append_c (reached, '/'), FALSE);
}

char *
paths_make_relative (const char *path, const char *folder)
{
  g_autofree char *above = paths_make_absolute (folder, NULL);
  g_autoptr (GString) way_up = g_string_new (NULL);
  for (;;)
    {
      gsize length = strlen (above);
      if (g_str_has_prefix (path, above) && (path[length] == G_DIR_SEPARATOR || path[length] == '\0'))
        {
          /* ".." does not lead back through a link. */
          g_autofree char *reached = g_build_filename (folder, way_up->str, NULL);
          if (strstr (reached, "..") && !files_are_same (reached, above))
            return g_strdup (path);
          return g_strconcat (way_up->str, path[length] ? path + length + 1 : ".", NULL);
        }

      *strrchr (above, G_DIR_SEPARATOR) = '\0';
      g_string_append (way_up, "../");
      if (*above == '\0' || !strchr (above + 1, G_DIR_SEPARATOR))
        return g_strdup (path);
    }
}
