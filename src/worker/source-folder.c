#include "worker/source-folder.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
#include "protocol/layout.h"
#include "worker/cleanup-parent.h"

/* Where the copy of @path lies. Making the path canonical keeps it under the root. */
static char *
get_copy_path (const char *root, const char *path)
{
  g_autofree char *canonical = g_canonicalize_filename (path, "/");
  return g_build_filename (root, canonical, NULL);
}

static gboolean
refuse_write (const char *path, GError **error)
{
  return refuse (error, _ ("Cannot write the temporary file %s: %s. Free some space, or set TMPDIR to another folder."),
                 path, g_strerror (errno));
}

static gboolean
make_folder (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0700) == 0 || refuse_write (path, error);
}

static gboolean
write_copy (const char *path, GBytes *contents, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gsize size = g_bytes_get_size (contents);
  return make_folder (folder, error)
         && (g_file_set_contents_full (path, size ? g_bytes_get_data (contents, NULL) : "", (gssize) size,
                                       G_FILE_SET_CONTENTS_NONE, 0600, NULL)
             || refuse_write (path, error));
}

static gboolean
make_link (const char *prefix, guint number, const char *target, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%s%u", prefix, number);
  return symlink (target, name) == 0 || refuse_write (name, error);
}

static gboolean
make_root_link (const char *entry, const char *target, GError **error)
{
  g_autofree char *name = g_strconcat (SOURCES_ROOT_MARK, entry, NULL);
  return symlink (target, name) == 0 || refuse_write (name, error);
}

static gboolean
link_root (const char *root, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (root, 0, NULL);
  for (const char *entry; dir && (entry = g_dir_read_name (dir));)
    {
      g_autofree char *target = g_build_filename (root, entry, NULL);
      if (!make_root_link (entry, target, error))
        return FALSE;
    }

  /* For "//home", "/./home" and "/../home". */
  return make_root_link ("", root, error) && make_root_link (".", root, error) && make_root_link ("..", root, error);
}

static void
remove_links (void)
{
  g_autofree char *working = private_folder_get_path ("working");
  g_autoptr (GDir) dir = g_dir_open (working, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (working, name, NULL);
      g_unlink (path);
    }
}

gboolean
source_folder_lay_out (const BuildRequest *request, GError **error)
{
  g_autofree char *root = private_folder_get_path ("sources");
  files_remove_tree (root);
  remove_links ();

  for (guint i = 0; i < request->files.len; i++)
    {
      const FileContents *file = &request->files.items[i];
      g_autofree char *copy = get_copy_path (root, file->path);
      if (g_str_has_suffix (file->path, "/") ? !make_folder (copy, error) : !write_copy (copy, file->contents, error))
        return FALSE;
    }

  for (guint i = 0; request->folders[i]; i++)
    {
      g_autofree char *copy = get_copy_path (root, request->folders[i]);
      if (!make_folder (copy, error) || !make_link (SOURCES_FOLDER_LINK, i, copy, error)
          || (request->link_real_folders && !make_link (SOURCES_REAL_FOLDER_LINK, i, request->folders[i], error)))
        return FALSE;
    }
  return link_root (root, error);
}
