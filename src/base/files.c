#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/fault.h"

#define MAX_LINKS 40
#define BLOCK_SIZE (32 * 1024)

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  remove (path);
  return 0;
}

void
files_remove_tree (const char *path)
{
  nftw (path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

char *
files_follow_links (const char *path)
{
  char *current = g_strdup (path);
  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *next = g_file_read_link (current, NULL);
      if (next == NULL)
        break;
      g_autofree char *folder = g_path_get_dirname (current);
      g_free (current);
      current = g_path_is_absolute (next) ? g_strdup (next) : g_build_filename (folder, next, NULL);
    }
  return current;
}

gboolean
files_are_same (const char *a, const char *b)
{
  struct stat first, second;
  gboolean has_first = stat (a, &first) == 0, has_second = stat (b, &second) == 0;
  if (has_first || has_second)
    return has_first && has_second && first.st_dev == second.st_dev && first.st_ino == second.st_ino;

  g_autofree char *target_a = files_follow_links (a), *target_b = files_follow_links (b);
  g_autofree char *name_a = g_path_get_basename (target_a), *name_b = g_path_get_basename (target_b);
  g_autofree char *folder_a = g_path_get_dirname (target_a), *folder_b = g_path_get_dirname (target_b);
  return g_str_equal (name_a, name_b)
         && (g_str_equal (folder_a, folder_b)
             || (g_file_test (folder_a, G_FILE_TEST_IS_DIR) && files_are_same (folder_a, folder_b)));
}

int
files_try_folder (const char *folder, guint64 room)
{
  /* Some file systems tell no size, and none tells of a quota. */
  struct statvfs disk;
  if (statvfs (folder, &disk) == 0 && disk.f_blocks > 0 && (guint64) disk.f_bavail * disk.f_frsize < room)
    return ENOSPC;

  g_autofree char *path = g_build_filename (folder, ".opcl-XXXXXX", NULL);
  int fd = g_mkstemp_full (path, O_WRONLY | O_CLOEXEC, 0600);
  if (fd < 0)
    return errno;
  int code = write (fd, "", 1) == 1 ? 0 : errno;
  if (close (fd) != 0 && code == 0)
    code = errno;
  unlink (path);
  return code;
}

gboolean
files_refuse_reading (const char *path, const char *name, int code, GError **error)
{
  if (code == ENOENT && g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return refuse (error, _ ("%s is a link to a file that does not exist. Mend the link, or delete it."), name);
  if (code == ENOENT)
    return refuse (error, _ ("%s does not exist. Check its name and its folder."), name);
  if (code == ENOTDIR)
    return refuse (error, _ ("%s cannot be read, as what should be its folder is a file. Name a folder."), name);
  if (code == EACCES)
    return refuse (error, _ ("%s cannot be read: %s. Change its permissions, or ask its owner to."), name,
                   g_strerror (code));
  return refuse (error, _ ("%s cannot be read: %s."), name, g_strerror (code));
}

GBytes *
files_read (const char *path, const char *name, gsize max_size, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char block[BLOCK_SIZE];
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  gssize step = -1;

  while (fd >= 0 && text->len <= max_size && (step = TEMP_FAILURE_RETRY (read (fd, block, sizeof block))) > 0)
    g_string_append_len (text, block, step);

  int code = errno;
  if (fd >= 0)
    close (fd);
  if (step >= 0)
    return g_string_free_to_bytes (g_steal_pointer (&text));
  files_refuse_reading (path, name, code, error);
  return NULL;
}

gboolean
files_refuse_writing (const char *path, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  switch (code)
    {
    case ENOSPC:
    case EDQUOT:
      return refuse (error, _ ("Cannot write \"%s\": the disk is full. Free some space, or use another disk."), name);
    case EACCES:
    case EROFS:
      return refuse (
          error,
          _ ("Cannot write \"%s\": it or its folder is read-only. Change the permissions, or use another folder."),
          name);
    case ENOENT:
      return refuse (error, _ ("Cannot write \"%s\": its folder does not exist. Make the folder first."), name);
    case EISDIR:
      return refuse (error, _ ("\"%s\" is a folder, a pipe or a device. Name an ordinary file."), name);
    default:
      return refuse (error, _ ("Cannot write \"%s\": %s. Choose another name or folder."), name, g_strerror (code));
    }
}

gboolean
files_make_folder (const char *path, int mode, GError **error)
{
  return g_mkdir_with_parents (path, mode) == 0 || files_refuse_writing (path, errno, error);
}

gboolean
files_find (GPtrArray *found, const char *folder, const char *wanted, GError **error)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, error);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      if (*name == '.')
        continue;

      g_autofree char *path = g_build_filename (folder, name, NULL);
      const char *extension = strrchr (name, '.');
      if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        {
          if (extension && g_ascii_strcasecmp (extension, wanted) == 0)
            g_ptr_array_add (found, g_steal_pointer (&path));
        }
      else if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK) && !files_find (found, path, wanted, error))
        return FALSE;
    }
  return entries != NULL;
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
files_sort (GPtrArray *paths)
{
  g_ptr_array_sort (paths, compare_paths);
}
