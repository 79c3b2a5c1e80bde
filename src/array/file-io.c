#include "array/file-io.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/parallel.h"

#define STRETCH_SIZE (2UL << 20)

/* From here on a write has its blocks set aside first. That finds a full disk at once, and spares the wait that ext4
 * otherwise adds to a rename over an older file. */
#define LARGE_WRITE (512 * 1024UL)

typedef struct
{
  int fd;
  gsize offset;
  guint8 *data;
  int code; /* an errno value, atomic */
} Reading;

typedef struct
{
  Reading reading;
  Storage *storage;
  gsize size;
  int next_stretch; /* atomic */
} Filling;

static gboolean
refuse_reading (const Input *self, int code, GError **error)
{
  if (code == ENODATA)
    return refuse (error, _ ("File \"%s\" became shorter while it was read. Try again once it is complete."),
                   self->name);
  return refuse (error, _ ("Cannot read \"%s\": %s."), self->name, g_strerror (code));
}

Input *
input_open (const char *path, GError **error)
{
  g_autoptr (Input) self = g_new0 (Input, 1);
  struct stat status;

  self->name = g_filename_display_name (path);
  /* Without O_NONBLOCK, opening a pipe waits for a writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    files_refuse_reading (path, self->name, errno, error);
  else if (!S_ISREG (status.st_mode))
    refuse (error, _ ("\"%s\" is a folder, a pipe or a device. Name an ordinary file."), self->name);
  else
    {
      self->size = status.st_size;
      return g_steal_pointer (&self);
    }
  return NULL;
}

void
input_free (Input *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self->name);
  g_free (self);
}

static void
read_part (guint part, gsize start, gsize end, gpointer data)
{
  Reading *reading = data;
  while (start < end)
    {
      gssize done = pread (reading->fd, reading->data + start, end - start, (off_t) (reading->offset + start));
      if (done > 0)
        start += done;
      else if (done == 0 || errno != EINTR)
        {
          g_atomic_int_set (&reading->code, done == 0 ? ENODATA : errno);
          return;
        }
    }
}

gboolean
input_read (const Input *self, gsize offset, gpointer data, gsize size, GError **error)
{
  Reading reading = { self->fd, offset, data };
  parallel_for (size, 1, read_part, &reading);
  return reading.code == 0 || refuse_reading (self, reading.code, error);
}

/* The kernel fills storage faster than page faults do, but for one thread only. So the first part goes that way, and
 * each part takes stretches as fast as it can. */
static void
fill_part (guint part, gsize unused_start, gsize unused_end, gpointer data)
{
  Filling *filling = data;
  Reading *reading = &filling->reading;
  for (gsize start; (start = g_atomic_int_add (&filling->next_stretch, 1) * STRETCH_SIZE) < filling->size;)
    {
      gsize end = MIN (start + STRETCH_SIZE, filling->size);
      if (part == 0)
        start += storage_copy_file (filling->storage, start, reading->fd, reading->offset + start, end - start);
      read_part (part, start, end, reading);
    }
}

gboolean
input_fill (const Input *self, gsize offset, Storage *storage, gsize size, GError **error)
{
  Filling filling = { { self->fd, offset, storage_get_data (storage) }, storage, size };
  parallel_for (size, 1, fill_part, &filling);
  return filling.reading.code == 0 || refuse_reading (self, filling.reading.code, error);
}

static gboolean
refuse_writing (const Output *self, GError **error)
{
  return files_refuse_writing (self->name, errno, error);
}

static gboolean
check_target (const Output *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->target);
  struct stat status;

  if (stat (self->target, &status) == 0)
    {
      if (!S_ISREG (status.st_mode))
        return files_refuse_writing (self->name, EISDIR, error);
      if (access (self->target, W_OK) != 0)
        return refuse_writing (self, error);
    }
  else if (errno != ENOENT)
    return refuse_writing (self, error);

  return access (folder, W_OK | X_OK) == 0 || refuse_writing (self, error);
}

static Output *
find_target (const char *path, GError **error)
{
  g_autoptr (Output) self = g_new (Output, 1);
  *self = (Output){ -1, g_filename_display_name (path), files_follow_links (path), .note = g_string_new (NULL) };
  return check_target (self, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
output_check (const char *path, GError **error)
{
  g_autoptr (Output) self = find_target (path, error);
  return self != NULL;
}

static gboolean
create_temporary (Output *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *temporary = g_build_filename (folder, ".opcl-XXXXXX", NULL);
  struct stat old;
  gboolean replaces = stat (self->target, &old) == 0;

  self->fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, replaces ? 0600 : 0666);
  if (self->fd < 0)
    return refuse_writing (self, error);
  self->temporary = g_steal_pointer (&temporary);

  /* As far as this user and this file system allow. */
  if (replaces)
    {
      G_GNUC_UNUSED gboolean owned =
          fchown (self->fd, old.st_uid, old.st_gid) == 0 || fchown (self->fd, -1, old.st_gid) == 0;
      fchmod (self->fd, old.st_mode & 0777);
    }
  return TRUE;
}

Output *
output_open (const char *path, GError **error)
{
  g_autoptr (Output) self = find_target (path, error);
  return self && create_temporary (self, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
output_write (Output *self, gconstpointer data, gsize size, GError **error)
{
  if (size >= LARGE_WRITE && fallocate (self->fd, 0, (off_t) self->size, (off_t) size) != 0 && errno == ENOSPC)
    return refuse_writing (self, error);

  for (gsize written = 0; written < size;)
    {
      gssize done = write (self->fd, (const guint8 *) data + written, size - written);
      if (done < 0 && errno != EINTR)
        return refuse_writing (self, error);
      written += MAX (done, 0);
    }
  self->size += size;
  return TRUE;
}

gboolean
output_commit (Output *self, GError **error)
{
  int fd = self->fd;
  self->fd = -1;
  if (close (fd) != 0 || rename (self->temporary, self->target) != 0)
    return refuse_writing (self, error);
  g_clear_pointer (&self->temporary, g_free);
  return TRUE;
}

void
output_free (Output *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary)
    unlink (self->temporary);
  g_free (self->temporary);
  g_string_free (self->note, TRUE);
  g_free (self->target);
  g_free (self->name);
  g_free (self);
}
