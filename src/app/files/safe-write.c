#include "app/files/safe-write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"

#define MAX_LINK_DEPTH 40

/* The functions that return an int give 0, or an errno. */

/* Unlike realpath(), this also leads to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *end = g_strdup (path);
  for (int depth = 0; depth < MAX_LINK_DEPTH; depth++)
    {
      g_autofree char *target = g_file_read_link (end, NULL);
      if (target == NULL)
        break;
      g_autofree char *folder = g_path_get_dirname (end);
      g_free (end);
      end = g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return end;
}

static int
write_range (int fd, const char *data, gsize start, gsize end)
{
  while (start < end)
    {
      gssize step = pwrite (fd, data + start, end - start, (off_t) start);
      if (step < 0 && errno != EINTR)
        return errno;
      start += MAX (step, 0);
    }
  return fsync (fd) == 0 ? 0 : errno;
}

/* The new end is written first, so that a full disk shows before any old byte has gone. */
static int
overwrite (const char *path, const char *data, gsize size)
{
  g_autofree char *old = NULL;
  gsize old_size;
  if (!g_file_get_contents (path, &old, &old_size, NULL))
    return EACCES;
  int fd = open (path, O_WRONLY | O_CLOEXEC);
  if (fd < 0)
    return errno;

  gsize shared = MIN (size, old_size);
  int code = write_range (fd, data, shared, size);
  if (code == 0 && (code = write_range (fd, data, 0, shared)) != 0)
    write_range (fd, old, 0, shared);
  if (ftruncate (fd, (off_t) (code == 0 ? size : old_size)) != 0 && code == 0)
    code = errno;
  close (fd);
  return code;
}

static void
copy_attributes (const char *from, const char *to)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  g_file_copy_attributes (source, target, G_FILE_COPY_NONE, NULL, NULL);
}

/* Fails with EPERM where a new file cannot have the @old one's owner. */
static int
replace (const char *path, const struct stat *old, const char *data, gsize size)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *temporary = g_build_filename (folder, ".opcl-save-XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (fd < 0)
    return errno;

  int code = old && fchown (fd, old->st_uid, old->st_gid) != 0 ? EPERM : 0;
  if (code == 0 && old)
    copy_attributes (path, temporary);
  if (code == 0)
    code = write_range (fd, data, 0, size);
  if (close (fd) != 0 && code == 0)
    code = errno;
  if (code == 0 && g_rename (temporary, path) != 0)
    code = errno;
  if (code != 0)
    g_unlink (temporary);
  return code;
}

gboolean
safe_write (const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *target = follow_links (path);
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  struct stat old;
  gboolean exists = lstat (target, &old) == 0;

  if (exists && !S_ISREG (old.st_mode))
    return refuse (error, _ ("This is not an ordinary file. Save under another name."));
  if (exists && ((old.st_mode & 0222) == 0 || g_access (target, W_OK) != 0))
    return refuse (error, _ ("The file is read-only. Change its permissions, or save under another name."));

  /* A new file would part from the other hard links. */
  int code = exists && old.st_nlink > 1 ? EPERM : replace (target, exists ? &old : NULL, data, size);
  if (code == EPERM && exists)
    code = overwrite (target, data, size);

  if (code == EACCES || code == EROFS)
    return refuse (error, _ ("The folder is read-only. Change its permissions, or save in another folder."));
  if (code == ENOSPC || code == EDQUOT)
    return refuse (error, _ ("The disk is full. Free some space, or save on another disk."));
  return code == 0 || refuse (error, _ ("The file cannot be written (%s). Save it elsewhere."), g_strerror (code));
}
