#include "protocol/relay.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "config.h"
#include "protocol/child.h"
#include "protocol/service.h"

/* Slurm signals a job's processes one by one, so a worker may get its signal this much before we do. */
#define SIGNAL_LAG_US 200000

/* It outlives its worker, since a call may be overtaken by the End that follows it. */
typedef struct
{
  GCancellable *ended;
  GRWLock use; /* each call is a reader */
  GMutex starting;
  Helper *worker;
  GSource *watch; /* for the worker's death */
} Slot;

static GHashTable *slots;
G_LOCK_DEFINE_STATIC (slots);

static Channel *link_channel;
static double silence_limit;
static GCancellable *told_to_leave;

const char *
relay_get_protocol (void)
{
  return PROTOCOL_DIGEST "-" G_STRINGIFY (G_BYTE_ORDER);
}

static Slot *
get_slot (guint number)
{
  G_LOCK (slots);
  Slot *slot = g_hash_table_lookup (slots, GUINT_TO_POINTER (number));
  if (slot == NULL)
    {
      slot = g_new0 (Slot, 1);
      slot->ended = g_cancellable_new ();
      g_hash_table_insert (slots, GUINT_TO_POINTER (number), slot);
    }
  G_UNLOCK (slots);
  return slot;
}

static gboolean
announce_death (int fd, GIOCondition condition, gpointer number)
{
  g_autofree char *id = g_strdup_printf (RELAY_DEATH_NOTICE, GPOINTER_TO_UINT (number));
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  channel_send_bytes (link_channel, id, nothing, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static Helper *
get_worker (Slot *slot, guint number, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&slot->starting);
  if (g_cancellable_is_cancelled (slot->ended))
    {
      fail_as_stopped (error);
      return NULL;
    }
  if (slot->worker == NULL && (slot->worker = child_start_worker (slot->ended, error)))
    {
      /* Only the engine knows what a job may send back. */
      inbox_accept_all (channel_get_inbox (child_get_channel (OPCL_CHILD (slot->worker))));
      slot->watch = g_unix_fd_source_new (child_get_output (OPCL_CHILD (slot->worker)), G_IO_HUP);
      g_source_set_callback (slot->watch, G_SOURCE_FUNC (announce_death), GUINT_TO_POINTER (number), NULL);
      g_source_attach (slot->watch, NULL);
    }
  return slot->worker;
}

static void
end_slot (Slot *slot)
{
  g_cancellable_cancel (slot->ended);
  g_autoptr (GRWLockWriterLocker) locker = g_rw_lock_writer_locker_new (&slot->use);
  if (slot->watch)
    g_source_destroy (slot->watch);
  g_clear_pointer (&slot->watch, g_source_unref);
  g_clear_object (&slot->worker);
}

/* Where the worker has gone, the call that follows says so. */
static gboolean
deliver_parcels (Channel *channel, Helper *worker, const RelayRequest *request, GError **error)
{
  for (guint i = 0; i < request->deliver.len; i++)
    {
      g_autofree char *parcel = g_strdup_printf (RELAY_PREFIX, request->deliver.items[i].parcel);
      g_autoptr (GBytes) bytes = inbox_get (channel_get_inbox (channel), parcel, error);
      if (bytes == NULL)
        return FALSE;
      helper_send_bytes (worker, request->deliver.items[i].id, bytes, NULL, NULL);
    }
  return TRUE;
}

static gboolean
send_back (Channel *channel, guint number, Slot *slot, GError **error)
{
  g_auto (GStrv) ids = inbox_list (channel_get_inbox (child_get_channel (OPCL_CHILD (slot->worker))));
  for (char **id = ids; *id; id++)
    {
      g_autofree char *long_id = g_strdup_printf (RELAY_PREFIX "%s", number, *id);
      g_autoptr (GBytes) bytes = helper_take_bytes (slot->worker, *id, error);
      if (bytes == NULL || !channel_send_bytes (channel, long_id, bytes, slot->ended, error))
        return FALSE;
    }
  return TRUE;
}

static void
forward (Channel *channel, const RelayRequest *request, RelayReply *reply)
{
  Slot *slot = get_slot (request->worker);
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&slot->use);
  g_autoptr (GError) failure = NULL;
  Helper *worker = get_worker (slot, request->worker, &failure);
  gboolean ready = worker && deliver_parcels (channel, worker, request, &failure);
  for (guint i = 0; i < request->forget.len; i++)
    {
      g_autofree char *parcel = g_strdup_printf (RELAY_PREFIX, request->forget.items[i]);
      inbox_drop (channel_get_inbox (channel), parcel);
    }

  if (ready)
    reply->reply = helper_forward (worker, request->name, request->request, request->is_job, request->timeout,
                                   slot->ended, &failure);
  if (reply->reply && (!request->is_job || send_back (channel, request->worker, slot, &failure)))
    return;

  reply->outcome = g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? RELAY_STOPPED
                   : g_error_matches (failure, FAULT, FAULT_CRASH)             ? RELAY_CRASHED
                   : g_error_matches (failure, FAULT, FAULT_KILLED)            ? RELAY_KILLED
                   : g_error_matches (failure, FAULT, FAULT_TIMEOUT)           ? RELAY_TIMED_OUT
                                                                               : RELAY_REFUSED;
  reply->message = g_strdup (failure->message);
  reply->last_words = worker ? helper_get_last_words (worker) : NULL;
}

/* A call that is cut short by our own end gets no answer, so that the engine reports the lost connection. */
gboolean
serve_forward (Channel *channel, RelayRequest *request, RelayReply *reply, GError **error)
{
  forward (channel, request, reply);
  if (reply->outcome == RELAY_KILLED)
    g_usleep (SIGNAL_LAG_US);
  while (g_cancellable_is_cancelled (told_to_leave))
    pause ();
  return TRUE;
}

gboolean
serve_end_worker (Channel *channel, EndRequest *request, EmptyMessage *reply, GError **error)
{
  end_slot (get_slot (request->worker));
  return TRUE;
}

/* It waits for the workers to clean up, since Slurm kills what a task leaves behind. */
G_NORETURN static gboolean
leave (void)
{
  G_LOCK (slots);
  GList *all = g_hash_table_get_values (slots);
  for (GList *link = all; link; link = link->next)
    g_cancellable_cancel (((Slot *) link->data)->ended);
  for (GList *link = all; link; link = link->next)
    end_slot (link->data);
  _exit (EXIT_SUCCESS);
}

static gboolean
beat (gpointer channel)
{
  return channel_beat (channel, silence_limit) || leave ();
}

void
relay_run (double patience, GCancellable *cancellable)
{
  static const Method methods[] = { METHOD_ROW (forward) METHOD_ROW (end_worker){ NULL } };

  /* Within an allocation of several tasks, srun starts one of us for each. */
  const char *task = g_getenv ("SLURM_PROCID");
  if (task && !g_str_equal (task, "0"))
    _exit (EXIT_SUCCESS);

  printf (RELAY_GREETING " %s " PACKAGE_VERSION "\n" RELAY_MARK, relay_get_protocol ());
  fflush (stdout);
  if (isatty (STDIN_FILENO))
    {
      g_printerr ("\n%s\n", _ ("This command is started for you, by --host and --via."));
      _exit (EXIT_FAILURE);
    }

  /* As they do under srun. They then go where standard output is about to: nowhere. */
  struct stat output, errors;
  gboolean errors_join_output =
      fstat (STDOUT_FILENO, &output) == 0 && fstat (STDERR_FILENO, &errors) == 0 && output.st_ino == errors.st_ino;

  silence_limit = patience;
  told_to_leave = cancellable;
  slots = g_hash_table_new (NULL, NULL);

  /* Whoever asked for us may have gone while we stood in a queue. */
  alarm ((guint) ceil (patience));
  GIOStream *stream = service_take_standard_streams ();

  if (errors_join_output)
    dup2 (STDOUT_FILENO, STDERR_FILENO);
  link_channel = service_open (stream, methods, G_CALLBACK (leave));
  alarm (0);

  g_timeout_add ((guint) (patience * 1000 / CHANNEL_BEATS_IN_PATIENCE), beat, link_channel);
  g_autoptr (GSource) stop = g_cancellable_source_new (cancellable);
  g_source_set_callback (stop, G_SOURCE_FUNC (leave), NULL, NULL);
  g_source_attach (stop, NULL);
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
