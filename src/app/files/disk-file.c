#include "app/files/disk-file.h"

#include <glib/gi18n.h>
#include <linux/magic.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "base/safe-write.h"
#include "base/tasks.h"

/* Many programs save in several steps, between which the file is empty or missing. */
#define SETTLE_MS 100
/* A monitor misses what is written through a link, or by another machine. Only such files are polled. */
#define POLL_SECONDS 2

G_DEFINE_FINAL_TYPE (StudioDiskFile, studio_disk_file, G_TYPE_OBJECT)

static guint changed_signal;

/* What a thread needs for a look or a write. */
typedef struct
{
  char *path;
  char *stamp;
  guint generation;
  FileText *text;
  Conflict conflict;
  gboolean suits_monitor;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;
  g_free (job->path);
  g_free (job->stamp);
  g_clear_pointer (&job->text, file_text_free);
  g_free (job);
}

static char *
read_stamp (const char *path)
{
  struct stat status;
  if (stat (path, &status) != 0)
    return g_strdup ("");
  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) status.st_ino, (intmax_t) status.st_size,
                          (intmax_t) status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static gboolean
suits_monitor (const char *path)
{
  static const guint32 local_systems[] = { EXT4_SUPER_MAGIC, BTRFS_SUPER_MAGIC, XFS_SUPER_MAGIC,
                                           F2FS_SUPER_MAGIC, TMPFS_MAGIC,       OVERLAYFS_SUPER_MAGIC };
  struct stat status;
  struct statfs system;

  if (lstat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_nlink > 1 || statfs (path, &system) != 0)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (local_systems); i++)
    if ((guint32) system.f_type == local_systems[i])
      return TRUE;
  return FALSE;
}

/* Returns nothing where the file has not been touched. */
static void
look_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autofree char *before = g_steal_pointer (&job->stamp);
  GError *error = NULL;

  job->stamp = read_stamp (job->path);
  job->suits_monitor = suits_monitor (job->path);
  FileText *text = g_strcmp0 (before, job->stamp) != 0 ? file_text_read (job->path, &error) : NULL;
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, text, (GDestroyNotify) file_text_free);
}

static void
forget_external (StudioDiskFile *self)
{
  g_clear_pointer (&self->external, file_text_free);
  g_clear_error (&self->read_error);
}

static void
on_looked (GObject *object, GAsyncResult *result, gpointer unused)
{
  StudioDiskFile *self = STUDIO_DISK_FILE (object);
  Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (FileText) text = g_task_propagate_pointer (G_TASK (result), &error);

  self->looking = FALSE;
  if (job->generation != self->generation)
    return;
  if (job->suits_monitor && self->monitor && !self->look_is_due)
    g_clear_handle_id (&self->poll_timer, g_source_remove);
  g_free (self->stamp);
  self->stamp = g_steal_pointer (&job->stamp);

  const char *last = self->external ? self->external->checksum : self->checksum;
  if (text ? !self->read_error && g_strcmp0 (text->checksum, last) == 0 : !error || self->read_error)
    return;
  forget_external (self);
  self->read_error = g_steal_pointer (&error);
  if (text && g_strcmp0 (text->checksum, self->checksum) != 0)
    self->external = g_steal_pointer (&text);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
look (gpointer data)
{
  StudioDiskFile *self = data;
  self->look_is_due = self->looking || self->settle_timer || self->writes.length > 0;
  if (self->look_is_due)
    return G_SOURCE_CONTINUE;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_looked, NULL);
  Job job = { g_strdup (self->path), g_strdup (self->stamp), self->generation };
  self->looking = TRUE;
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  task_run_in_thread (task, look_in_thread);
  return G_SOURCE_CONTINUE;
}

static void
on_settled (gpointer data)
{
  StudioDiskFile *self = data;
  self->settle_timer = 0;
  look (self);
}

/* It goes on until a look finds that the monitor will do. */
static void
start_polling (StudioDiskFile *self)
{
  if (self->poll_timer == 0)
    self->poll_timer = g_timeout_add_seconds (POLL_SECONDS, look, self);
}

static void
look_soon (StudioDiskFile *self)
{
  /* Two writes may fall within one tick of the file system's clock. */
  g_clear_pointer (&self->stamp, g_free);
  g_clear_handle_id (&self->settle_timer, g_source_remove);
  self->settle_timer = g_timeout_add_once (SETTLE_MS, on_settled, self);
  self->look_is_due = TRUE;
  start_polling (self);
}

/* No monitor tells when a folder above the file is renamed, or moved to the trash. */
static void
on_window_entered (StudioDiskFile *self)
{
  if (self->path == NULL)
    return;
  start_polling (self);
  look (self);
}

static void
stop_watching (StudioDiskFile *self)
{
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_handle_id (&self->settle_timer, g_source_remove);
  g_clear_handle_id (&self->poll_timer, g_source_remove);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->stamp, g_free);
}

void
studio_disk_file_watch (StudioDiskFile *self, const char *path)
{
  if (g_strcmp0 (path, self->path) == 0)
    return;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  stop_watching (self);
  self->generation++;
  self->path = g_strdup (path);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (look_soon), self, G_CONNECT_SWAPPED);
  look_soon (self);
}

static gboolean
write_job (Job *job, GError **error)
{
  g_autoptr (GBytes) bytes = file_text_encode (job->text->text, job->text->format, error);
  if (bytes == NULL)
    return FALSE;

  g_autoptr (GError) unreadable = NULL;
  g_autoptr (GBytes) old = file_text_read_bytes (job->path, &unreadable);
  g_autofree char *found = old ? file_text_checksum (old) : NULL;
  g_autofree char *backup = g_strconcat (job->path, "~", NULL);
  gboolean is_foreign = old ? g_strcmp0 (found, job->text->checksum) != 0
                            : !g_error_matches (unreadable, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);

  g_free (job->text->checksum);
  job->text->checksum = file_text_checksum (bytes);
  if (old && g_bytes_equal (old, bytes))
    return TRUE;
  if (is_foreign && (job->conflict == CONFLICT_FAIL || (job->conflict == CONFLICT_BACK_UP && old == NULL)))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                           _ ("Another program has changed the file. Move it away, or save under another name."));
      return FALSE;
    }
  if (is_foreign && job->conflict == CONFLICT_BACK_UP && !safe_write (backup, old, error))
    return FALSE;
  return safe_write (job->path, bytes, error);
}

static void
write_in_thread (GTask *task, gpointer unused, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;
  if (write_job (job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void start_write (StudioDiskFile *self);

static void
on_written (GObject *object, GAsyncResult *result, gpointer unused)
{
  StudioDiskFile *self = STUDIO_DISK_FILE (object);
  g_autoptr (GTask) task = g_queue_pop_head (&self->writes);
  Job *job = g_task_get_task_data (task);
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      studio_disk_file_accept (self, job->text);
      studio_disk_file_watch (self, job->path);
    }
  if (self->writes.length > 0)
    start_write (self);
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
start_write (StudioDiskFile *self)
{
  Job *job = g_task_get_task_data (g_queue_peek_head (&self->writes));
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, NULL);

  self->generation++;
  job->text->format = self->format;
  job->text->checksum = g_strcmp0 (job->path, self->path) == 0 ? g_strdup (self->checksum) : NULL;
  g_task_set_task_data (task, job, NULL);
  task_run_in_thread (task, write_in_thread);
}

void
studio_disk_file_write_async (StudioDiskFile *self, const char *path, GBytes *text, Conflict conflict,
                              GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (self, NULL, callback, data);
  Job job = { g_strdup (path), .text = file_text_new (text, self->format, NULL), .conflict = conflict };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  g_queue_push_tail (&self->writes, task);
  if (self->writes.length == 1)
    start_write (self);
}

gboolean
studio_disk_file_write_finish (StudioDiskFile *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
studio_disk_file_finalize (GObject *object)
{
  StudioDiskFile *self = STUDIO_DISK_FILE (object);

  stop_watching (self);
  forget_external (self);
  g_free (self->checksum);
  G_OBJECT_CLASS (studio_disk_file_parent_class)->finalize (object);
}

static void
studio_disk_file_class_init (StudioDiskFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_disk_file_finalize;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_DISK_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_disk_file_init (StudioDiskFile *self)
{
  self->format = TEXT_FORMAT_DEFAULT;
  if (g_application_get_default ())
    g_signal_connect_object (g_application_get_default (), "notify::active-window", G_CALLBACK (on_window_entered),
                             self, G_CONNECT_SWAPPED);
}

void
studio_disk_file_accept (StudioDiskFile *self, const FileText *known)
{
  g_free (self->checksum);
  self->checksum = g_strdup (known->checksum);
  self->format = known->format;
  forget_external (self);
}

FileText *
studio_disk_file_describe (StudioDiskFile *self, GBytes *text)
{
  return file_text_new (text, self->format, self->checksum);
}

void
studio_disk_file_use_utf8 (StudioDiskFile *self)
{
  self->format.charset = TEXT_FORMAT_DEFAULT.charset;
}
