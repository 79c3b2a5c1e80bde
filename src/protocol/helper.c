#include "protocol/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/waiting.h"

#define KEPT_STDERR_BYTES 4096UL
#define LAST_WORDS_LINES 6
#define GRACE_SECONDS 5

struct _Helper
{
  GObject parent_instance;

  const GDBusInterfaceInfo *interface;
  GSubprocess *process;
  GIOStream *stream;
  GDBusConnection *channel;

  /* GDBus announces a closed connection in a main context, and holds the connection until that has run. */
  GMainContext *context;
  gboolean closed;

  GThread *listener;
  GCancellable *stop_listening;
  GMutex lock;
  GCond fell_silent;
  GString *stderr_tail;
  gboolean silent;
  int dismissed;

  GMutex ending;
  gboolean ended;
};

G_DEFINE_FINAL_TYPE (Helper, helper, G_TYPE_OBJECT)

static gpointer
listen_to_stderr (gpointer data)
{
  Helper *self = data;
  GInputStream *stream = g_subprocess_get_stderr_pipe (self->process);
  char text[KEPT_STDERR_BYTES];
  gssize length;

  do
    {
      length = g_input_stream_read (stream, text, sizeof text, self->stop_listening, NULL);
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
      if (length > 0)
        g_string_append_len (self->stderr_tail, text, length);
      if (self->stderr_tail->len > KEPT_STDERR_BYTES)
        g_string_erase (self->stderr_tail, 0, (gssize) (self->stderr_tail->len - KEPT_STDERR_BYTES));
      self->silent = length <= 0;
      g_cond_broadcast (&self->fell_silent);
    }
  while (length > 0);
  return NULL;
}

static void
hang_up (Helper *self)
{
  if (G_IS_SOCKET_CONNECTION (self->stream))
    g_socket_shutdown (g_socket_connection_get_socket (G_SOCKET_CONNECTION (self->stream)), TRUE, TRUE, NULL);
  else if (self->channel == NULL || !g_dbus_connection_close_sync (self->channel, NULL, NULL))
    g_io_stream_close (self->stream, NULL, NULL);
}

void
helper_dismiss (Helper *self)
{
  if (g_atomic_int_compare_and_exchange (&self->dismissed, FALSE, TRUE))
    hang_up (self);
}

/* Standard error closes when the process exits, which makes it something to wait on with a deadline. */
static void
reap (Helper *self)
{
  g_autoptr (GMutexLocker) ending = g_mutex_locker_new (&self->ending);
  if (self->ended)
    return;
  self->ended = TRUE;

  gint64 deadline = g_get_monotonic_time () + GRACE_SECONDS * G_TIME_SPAN_SECOND;
  g_mutex_lock (&self->lock);
  while (!self->silent && g_cond_wait_until (&self->fell_silent, &self->lock, deadline))
    continue;
  gboolean lingers = !self->silent;
  g_mutex_unlock (&self->lock);

  if (lingers)
    g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
  g_cancellable_cancel (self->stop_listening);
  g_thread_join (self->listener);

  while (self->channel && !self->closed)
    g_main_context_iteration (self->context, TRUE);
}

void
helper_end (Helper *self)
{
  helper_dismiss (self);
  reap (self);
}

static void
helper_finalize (GObject *object)
{
  Helper *self = OPCL_HELPER (object);
  if (self->process)
    helper_end (self);

  g_clear_object (&self->channel);
  g_clear_object (&self->stream);
  g_clear_object (&self->process);
  g_object_unref (self->stop_listening);
  g_main_context_unref (self->context);
  g_string_free (self->stderr_tail, TRUE);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->ending);
  g_cond_clear (&self->fell_silent);
  G_OBJECT_CLASS (helper_parent_class)->finalize (object);
}

static void
helper_class_init (HelperClass *class)
{
  G_OBJECT_CLASS (class)->finalize = helper_finalize;
}

static void
helper_init (Helper *self)
{
  self->context = g_main_context_new ();
  self->stop_listening = g_cancellable_new ();
  self->stderr_tail = g_string_new (NULL);
  g_mutex_init (&self->lock);
  g_mutex_init (&self->ending);
  g_cond_init (&self->fell_silent);
}

/* Sets @ours to the descriptors to read and to write, and @theirs to the helper's standard input and output. */
static gboolean
make_descriptors (HelperKind kind, int ours[2], int theirs[2])
{
  int there[2], back[2];
  if (kind == HELPER_LOCAL)
    {
      if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, there) != 0)
        return FALSE;
      back[0] = there[1];
      back[1] = fcntl (there[0], F_DUPFD_CLOEXEC, 3);
    }
  else if (pipe2 (there, O_CLOEXEC) != 0 || pipe2 (back, O_CLOEXEC) != 0)
    return FALSE;

  ours[0] = back[0];
  ours[1] = there[1];
  theirs[0] = there[0];
  theirs[1] = back[1];
  return TRUE;
}

static gboolean
spawn (Helper *self, const char *const *command, HelperKind kind, GError **error)
{
  int ours[2], theirs[2];
  if (!make_descriptors (kind, ours, theirs))
    return refuse (error, _ ("Cannot start %s: %s."), command[0], g_strerror (errno));
  self->stream = channel_stream_new (ours[0], ours[1]);

  /* Leaving descriptors to their close-on-exec flags lets GLib use posix_spawn(), rather than fork a large process. */
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_PIPE | G_SUBPROCESS_FLAGS_INHERIT_FDS);
  g_subprocess_launcher_take_stdin_fd (launcher, theirs[0]);
  g_subprocess_launcher_take_stdout_fd (launcher, theirs[1]);
  self->process = g_subprocess_launcher_spawnv (launcher, command, error);
  g_subprocess_launcher_close (launcher);
  if (self->process == NULL)
    return FALSE;

  self->listener = g_thread_new ("helper-stderr", listen_to_stderr, self);
  return TRUE;
}

static char *
describe_end (Helper *self)
{
  if (g_subprocess_get_if_signaled (self->process))
    return g_strdup (g_strsignal (g_subprocess_get_term_sig (self->process)));

  /* A worker passes on the signal that ended its driver as a shell would. */
  int status = g_subprocess_get_exit_status (self->process);
  if (status > 128 && status < 128 + NSIG)
    return g_strdup (g_strsignal (status - 128));
  return g_strdup_printf (_ ("exit status %d"), status);
}

static void
report_end (Helper *self, GError **error)
{
  if (g_atomic_int_get (&self->dismissed))
    {
      fail_as_stopped (error);
      return;
    }

  hang_up (self);
  reap (self);
  g_autofree char *how = describe_end (self);
  g_set_error_literal (error, FAULT, FAULT_CRASH, how);
}

static void
on_closed (Helper *self)
{
  self->closed = TRUE;
}

Helper *
helper_start (const char *const *command, HelperKind kind, const GDBusInterfaceInfo *interface,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (Helper) self = g_object_new (OPCL_TYPE_HELPER, NULL);
  self->interface = interface;
  if (!spawn (self, command, kind, error))
    return NULL;

  g_main_context_push_thread_default (self->context);
  self->channel = channel_open (self->stream, FALSE, cancellable, NULL);
  g_main_context_pop_thread_default (self->context);
  if (self->channel)
    {
      g_signal_connect_swapped (self->channel, "closed", G_CALLBACK (on_closed), self);
      return g_steal_pointer (&self);
    }

  if (g_cancellable_is_cancelled (cancellable))
    {
      helper_dismiss (self);
      report_end (self, error);
      return NULL;
    }

  helper_end (self);
  g_autofree char *how = describe_end (self);
  g_autofree char *words = helper_get_last_words (self);
  refuse (error, _ ("%s did not start: %s"), command[0], *words ? words : how);
  return NULL;
}

GDBusConnection *
helper_get_channel (Helper *self)
{
  return self->channel;
}

gboolean
helper_is_alive (Helper *self)
{
  return !g_atomic_int_get (&self->dismissed) && !g_dbus_connection_is_closed (self->channel);
}

static char *
get_reply_type (Helper *self, const char *method)
{
  const GDBusMethodInfo *info = g_dbus_interface_info_lookup_method ((GDBusInterfaceInfo *) self->interface, method);
  GString *type = g_string_new ("(");
  for (GDBusArgInfo **argument = info->out_args; argument && *argument; argument++)
    g_string_append (type, (*argument)->signature);
  return g_string_free (g_string_append_c (type, ')'), FALSE);
}

GVariant *
helper_ask (Helper *self, const char *method, GVariant *parameters, double timeout, GCancellable *cancellable,
            GError **error)
{
  g_autofree char *type = get_reply_type (self, method);
  int milliseconds = timeout > 0 ? (int) CLAMP (timeout * 1000, 1, G_MAXINT) : G_MAXINT;
  g_autoptr (GError) failure = NULL;
  GVariant *reply =
      g_dbus_connection_call_sync (self->channel, NULL, CHANNEL_PATH, self->interface->name, method, parameters,
                                   G_VARIANT_TYPE (type), G_DBUS_CALL_FLAGS_NONE, milliseconds, cancellable, &failure);
  if (reply)
    return reply;

  if (g_dbus_error_strip_remote_error (failure) || failure->code == G_IO_ERROR_INVALID_ARGUMENT)
    refuse (error, "%s", failure->message);
  else if (g_cancellable_is_cancelled (cancellable))
    fail_as_stopped (error);
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT, _ ("no answer within %g s"), timeout);
  else
    report_end (self, error);
  return NULL;
}

GVariant *
helper_perform (Helper *self, const char *method, GVariant *parameters, double timeout, GCancellable *cancellable,
                GError **error)
{
  g_mutex_lock (&self->lock);
  g_string_truncate (self->stderr_tail, 0);
  g_mutex_unlock (&self->lock);

  GError *failure = NULL;
  GVariant *reply = helper_ask (self, method, parameters, timeout, cancellable, &failure);
  if (reply)
    return reply;

  if (!g_error_matches (failure, FAULT, FAULT_REQUEST))
    helper_end (self);
  g_propagate_error (error, failure);
  return NULL;
}

char *
helper_get_last_words (Helper *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *text = g_strchomp (g_utf8_make_valid (self->stderr_tail->str, (gssize) self->stderr_tail->len));

  const char *start = text + strlen (text);
  for (int lines = 0; start > text && (start[-1] != '\n' || ++lines < LAST_WORDS_LINES);)
    start--;
  return g_strchug (g_strdup (start));
}
