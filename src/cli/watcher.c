#include "cli/watcher.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
#include "engine/goals/bounds.h"
#include "engine/goals/goals.h"

/* These end a save. After any other event the save is probably still under way, so the next round waits for quiet. */
#define SAVED_EVENTS (IN_CLOSE_WRITE | IN_MOVED_TO)
#define OTHER_EVENTS (IN_CREATE | IN_MODIFY | IN_DELETE | IN_MOVED_FROM | IN_DELETE_SELF | IN_MOVE_SELF)
#define QUIET_US (150 * G_TIME_SPAN_MILLISECOND)

/* Cancelling costs the warm worker, so a stale request that is younger than this may still finish. */
#define GRACE_US (500 * G_TIME_SPAN_MILLISECOND)

#define NEVER G_MAXINT64
#define MAX_LINKS 256

struct Watcher
{
  int inotify;
  GCancellable *stop;
  GHashTable *entries;         /* "WATCH/NAME" for each file, and "WATCH/" for its folder */
  GHashTable *earlier_entries; /* those of the round before, which count until this round has found its own */
  gint64 round_start;          /* in real time */
  gint64 next_round;           /* in monotonic time; NEVER until something has changed */

  /* During a request, the guard thread has the watcher to itself. */
  GCancellable *request, *request_done;
  gint64 grace_end;
};

static GHashTable *
entries_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
refuse_watching (GError **error, int code)
{
  if (code == ENOSPC || code == EMFILE)
    return refuse (
        error,
        _ ("Too many files are being watched on this machine. Close a program that watches files, or raise the fs.inotify limits with sysctl."));
  return refuse (error, _ ("Files cannot be watched: %s."), g_strerror (code));
}

Watcher *
watcher_new (GCancellable *stop, GError **error)
{
  int inotify = inotify_init1 (IN_NONBLOCK | IN_CLOEXEC);
  if (inotify < 0)
    {
      refuse_watching (error, errno);
      return NULL;
    }

  Watcher *self = g_new (Watcher, 1);
  *self = (Watcher){ inotify, g_object_ref (stop), entries_new (), entries_new (), g_get_real_time (), NEVER };
  return self;
}

void
watcher_free (Watcher *self)
{
  close (self->inotify);
  g_object_unref (self->stop);
  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->earlier_entries);
  g_free (self);
}

static gboolean
is_watched (const Watcher *self, const char *entry)
{
  return g_hash_table_contains (self->entries, entry) || g_hash_table_contains (self->earlier_entries, entry);
}

/* Editors save by putting a new file in the old one's place, so it is the folder that is watched. Where that is missing
 * too, this is the nearest one that is there. Returns NULL and sets errno on failure. */
static char *
watch_folder_of (const Watcher *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  int watch = inotify_add_watch (self->inotify, folder, SAVED_EVENTS | OTHER_EVENTS | IN_ONLYDIR | IN_EXCL_UNLINK);

  if (watch >= 0)
    return g_strdup_printf ("%d/%s", watch, name);
  if (errno == ENOSPC || g_str_equal (folder, path))
    return NULL;
  return watch_folder_of (self, folder);
}

static gboolean
changed_in_this_round (const Watcher *self, const char *path)
{
  struct stat status;
  return stat (path, &status) == 0
         && status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 > self->round_start
         && status.st_ctim.tv_sec <= g_get_real_time () / G_USEC_PER_SEC;
}

static gboolean
add_entry (Watcher *self, const char *path, GError **error)
{
  char *entry = watch_folder_of (self, path);
  if (entry == NULL)
    return refuse_watching (error, errno);

  /* A file is known only after it was read, and may have been saved in between. */
  if (!is_watched (self, entry) && changed_in_this_round (self, path))
    self->next_round = MIN (self->next_round, g_get_monotonic_time ());

  g_hash_table_add (self->entries, g_strndup (entry, strchr (entry, '/') + 1 - entry));
  g_hash_table_add (self->entries, entry);
  return TRUE;
}

/* Any link on the way to a file may be replaced, and so may those that it leads through in turn. */
static gboolean
add_links (Watcher *self, const char *path, guint *links_left, GError **error)
{
  for (const char *end = path; *end != '\0' && *links_left > 0;)
    {
      end += 1 + strcspn (end + 1, "/");
      g_autofree char *link = g_strndup (path, end - path);
      g_autofree char *target = g_file_read_link (link, NULL);
      if (target == NULL)
        continue;

      --*links_left;
      g_autofree char *folder = g_path_get_dirname (link);
      g_autofree char *next = g_build_filename (g_path_is_absolute (target) ? "/" : folder, target, NULL);
      if (!add_entry (self, link, error) || !add_links (self, next, links_left, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
watcher_add (Watcher *self, const char *path, GError **error)
{
  g_autofree char *target = files_follow_links (path);
  return add_links (self, path, &(guint){ MAX_LINKS }, error) && add_entry (self, target, error);
}

gboolean
watcher_has (const Watcher *self, const char *path)
{
  g_autofree char *target = realpath (path, NULL);
  g_autofree char *entry = watch_folder_of (self, target ? target : path);
  return entry && g_hash_table_contains (self->entries, entry);
}

static void
read_events (Watcher *self)
{
  _Alignas(struct inotify_event) char events[16 * 1024];
  gssize length;

  while ((length = read (self->inotify, events, sizeof events)) > 0)
    for (gssize offset = 0; offset < length;)
      {
        const struct inotify_event *event = (gconstpointer) (events + offset);
        g_autofree char *entry = g_strdup_printf ("%d/%s", event->wd, event->len > 0 ? event->name : "");

        if (is_watched (self, entry) || event->mask & IN_Q_OVERFLOW)
          self->next_round = g_get_monotonic_time () + (event->mask & SAVED_EVENTS ? 0 : QUIET_US);
        offset += sizeof *event + event->len;
      }
}

/* Sleeps until there are events, @deadline passes, the watcher is stopped or the request is done. */
static void
sleep_until (Watcher *self, gint64 deadline)
{
  GPollFD fds[3] = { { self->inotify, G_IO_IN } };
  guint count = 1;

  count += g_cancellable_make_pollfd (self->stop, &fds[count]);
  count += g_cancellable_make_pollfd (self->request_done, &fds[count]);
  g_poll (fds, count, deadline == NEVER ? -1 : MAX (0, deadline - g_get_monotonic_time () + 999) / 1000);
  g_cancellable_release_fd (self->request_done);
  g_cancellable_release_fd (self->stop);
  read_events (self);
}

static gpointer
guard_request (gpointer data)
{
  Watcher *self = data;

  while (!g_cancellable_is_cancelled (self->request_done))
    {
      gint64 deadline = MAX (self->next_round, self->grace_end);
      if (g_cancellable_is_cancelled (self->stop) || g_get_monotonic_time () >= deadline)
        {
          g_cancellable_cancel (self->request);
          break;
        }
      sleep_until (self, deadline);
    }
  return NULL;
}

static GThread *
start_guard (Watcher *self, gint64 grace)
{
  self->request = g_cancellable_new ();
  self->request_done = g_cancellable_new ();
  self->grace_end = g_get_monotonic_time () + grace;
  return g_thread_new ("watcher", guard_request, self);
}

static void
end_guard (Watcher *self, GThread *guard)
{
  g_cancellable_cancel (self->request_done);
  g_thread_join (guard);
  g_clear_object (&self->request);
  g_clear_object (&self->request_done);
}

Result *
watcher_perform (Watcher *self, const Request *request, Engine *engine)
{
  GThread *guard = start_guard (self, GRACE_US);
  Result *result = request_perform (request, engine, self->request);
  end_guard (self, guard);
  return result;
}

Result *
watcher_check_bounds (Watcher *self, Result *run, const Request *request, Engine *engine)
{
  GThread *guard = start_guard (self, 0);
  Result *result = bounds_check (run, request, engine, BOUNDS_ON_SIBLING, self->request);
  end_guard (self, guard);
  return result;
}

gboolean
watcher_is_stale (const Watcher *self)
{
  return self->next_round != NEVER;
}

gboolean
watcher_wait (Watcher *self)
{
  g_hash_table_remove_all (self->earlier_entries);
  read_events (self);
  while (!g_cancellable_is_cancelled (self->stop) && g_get_monotonic_time () < self->next_round)
    sleep_until (self, self->next_round);

  g_hash_table_unref (self->earlier_entries);
  self->earlier_entries = self->entries;
  self->entries = entries_new ();
  self->round_start = g_get_real_time ();
  self->next_round = NEVER;
  return !g_cancellable_is_cancelled (self->stop);
}
