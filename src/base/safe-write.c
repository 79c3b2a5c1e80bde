#include "base/safe-write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/tasks.h"

/* The functions that return an int give 0, or an errno. */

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
  g_autofree char *target = files_follow_links (path);
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  struct stat old;
  gboolean exists = lstat (target, &old) == 0;

  if (exists && !S_ISREG (old.st_mode))
    return files_refuse_writing (path, EISDIR, error);
  if (exists && ((old.st_mode & 0222) == 0 || g_access (target, W_OK) != 0))
    return files_refuse_writing (path, EACCES, error);

  /* A new file would part from the other hard links. */
  int code = exists && old.st_nlink > 1 ? EPERM : replace (target, exists ? &old : NULL, data, size);
  if (code == EPERM && exists)
    code = overwrite (target, data, size);
  return code == 0 || files_refuse_writing (path, code, error);
}

gboolean
safe_write_text (const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  return safe_write (path, bytes, error);
}

static void
write_in_thread (GTask *task, gpointer file, gpointer bytes, GCancellable *cancellable)
{
  const char *path = g_file_peek_path (file);
  GError *error = NULL;
  if (path ? safe_write (path, bytes, &error)
           : refuse (&error, _ ("Only files on this computer can be written. Choose a local folder.")))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
safe_write_async (GFile *file, GBytes *bytes, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (file, NULL, callback, data);
  g_task_set_task_data (task, g_bytes_ref (bytes), (GDestroyNotify) g_bytes_unref);
  task_run_in_thread (task, write_in_thread);
}

gboolean
safe_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
