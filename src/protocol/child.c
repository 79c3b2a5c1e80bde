#include "protocol/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/waiting.h"

#define KEPT_STDERR_BYTES 4096UL
#define LAST_WORDS_LINES 6
#define GRACE_SECONDS 5
#define SEND_BUFFER_BYTES (1 << 20)

struct _Child
{
  Helper parent_instance;

  GSubprocess *process;
  char *folder; /* a worker's; NULL for others */

  /* Our ends of its standard input and output, which may be one socket. Unlike a pipe, a socket can be shut down under
   * a write that is stuck. */
  int input, output;
  Channel *channel;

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

G_DEFINE_FINAL_TYPE (Child, child, OPCL_TYPE_HELPER)

static gpointer
listen_to_stderr (gpointer data)
{
  Child *self = data;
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

static char *
get_last_words (Helper *helper)
{
  Child *self = OPCL_CHILD (helper);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *text = g_strchomp (g_utf8_make_valid (self->stderr_tail->str, (gssize) self->stderr_tail->len));

  const char *start = text + strlen (text);
  for (int lines = 0; start > text && (start[-1] != '\n' || ++lines < LAST_WORDS_LINES);)
    start--;
  return g_strchug (g_strdup (start));
}

void
child_forget_words (Child *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_string_truncate (self->stderr_tail, 0);
}

static void
hang_up (Child *self)
{
  shutdown (self->input, SHUT_RDWR);
  shutdown (self->output, SHUT_RDWR);
}

static void
dismiss (Helper *helper)
{
  g_atomic_int_set (&OPCL_CHILD (helper)->dismissed, TRUE);
  hang_up (OPCL_CHILD (helper));
}

void
child_terminate (Child *self)
{
  g_subprocess_send_signal (self->process, SIGTERM);
  hang_up (self);
}

gboolean
child_wait_for_hang_up (Child *self, double seconds)
{
  return poll (&(struct pollfd){ self->output, POLLRDHUP }, 1, (int) (seconds * 1000)) > 0;
}

/* Standard error closes when the process exits, which makes it something to wait on with a deadline. */
static gboolean
wait_for_silence (Child *self)
{
  gint64 deadline = g_get_monotonic_time () + GRACE_SECONDS * G_TIME_SPAN_SECOND;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (!self->silent && g_cond_wait_until (&self->fell_silent, &self->lock, deadline))
    continue;
  return self->silent;
}

static void
reap (Helper *helper)
{
  Child *self = OPCL_CHILD (helper);
  g_autoptr (GMutexLocker) ending = g_mutex_locker_new (&self->ending);
  if (self->ended)
    return;
  self->ended = TRUE;

  if (!wait_for_silence (self))
    g_subprocess_force_exit (self->process);
  g_subprocess_wait (self->process, NULL, NULL);
  g_cancellable_cancel (self->stop_listening);
  g_thread_join (self->listener);
  if (self->folder && g_subprocess_get_if_signaled (self->process))
    files_remove_tree (self->folder);

  while (self->channel && !self->closed)
    g_main_context_iteration (self->context, TRUE);
}

int
child_get_exit_status (Child *self)
{
  return g_subprocess_get_if_exited (self->process) ? g_subprocess_get_exit_status (self->process) : -1;
}

/* 0 if it exited by itself. A worker passes on the signal that ended its driver as a shell would. */
static int
get_fatal_signal (Child *self)
{
  int status = child_get_exit_status (self);
  if (status < 0)
    return g_subprocess_get_term_sig (self->process);
  return status > 128 && status < 128 + NSIG ? status - 128 : 0;
}

char *
child_describe_end (Child *self)
{
  int number = get_fatal_signal (self);
  return number ? g_strdup (g_strsignal (number))
                : g_strdup_printf (_ ("exit status %d"), child_get_exit_status (self));
}

static gboolean
was_killed (Child *self)
{
  return get_fatal_signal (self) == SIGKILL || get_fatal_signal (self) == SIGTERM;
}

static void
fail_as_killed (const char *how, GError **error)
{
  /* Translators: %s is the name of a signal, such as "Killed". */
  g_set_error (error, FAULT, FAULT_KILLED,
               _ ("A helper process was ended from outside (%s), most likely because its machine or batch job ran out "
                  "of memory. Free some memory or use smaller sizes, and try again."),
               how);
}

static void
report_end (Child *self, GError **error)
{
  if (g_atomic_int_get (&self->dismissed))
    {
      fail_as_stopped (error);
      return;
    }

  hang_up (self);
  reap (OPCL_HELPER (self));
  g_autofree char *how = child_describe_end (self);
  if (was_killed (self))
    fail_as_killed (how, error);
  else
    g_set_error_literal (error, FAULT, FAULT_CRASH, how);
}

static GVariant *
call (Helper *helper, const char *name, GVariant *request, gboolean is_job, double timeout, GCancellable *cancellable,
      GError **error)
{
  Child *self = OPCL_CHILD (helper);
  if (is_job)
    child_forget_words (self);

  int milliseconds = timeout > 0 ? (int) CLAMP (timeout * 1000, 1, G_MAXINT) : G_MAXINT;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) tuple =
      g_dbus_connection_call_sync (channel_get_connection (self->channel), NULL, CHANNEL_PATH, CHANNEL_INTERFACE,
                                   "Call", g_variant_new ("(sv)", name, request), G_VARIANT_TYPE ("(v)"),
                                   G_DBUS_CALL_FLAGS_NONE, milliseconds, cancellable, &failure);
  if (is_job)
    inbox_stop_expecting (channel_get_inbox (self->channel), "");
  GVariant *reply = NULL;
  if (tuple)
    g_variant_get (tuple, "(v)", &reply);
  else if (g_dbus_error_strip_remote_error (failure)
           || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT))
    refuse (error, "%s", failure->message);
  else if (g_cancellable_is_cancelled (cancellable))
    fail_as_stopped (error);
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT, _ ("no answer within %g s"), timeout);
  else
    report_end (self, error);
  return reply;
}

static gboolean
send_bytes (Helper *helper, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  return channel_send_bytes (OPCL_CHILD (helper)->channel, id, bytes, cancellable, error);
}

static void
expect_bytes (Helper *helper, const char *id, gsize max_size)
{
  inbox_expect (channel_get_inbox (OPCL_CHILD (helper)->channel), id, max_size);
}

static GBytes *
take_bytes (Helper *helper, const char *id, GError **error)
{
  return inbox_take (channel_get_inbox (OPCL_CHILD (helper)->channel), id, error);
}

static gboolean
is_alive (Helper *helper)
{
  Child *self = OPCL_CHILD (helper);
  return !g_atomic_int_get (&self->dismissed) && !g_dbus_connection_is_closed (channel_get_connection (self->channel));
}

static void
child_finalize (GObject *object)
{
  Child *self = OPCL_CHILD (object);
  if (self->process)
    helper_end (OPCL_HELPER (self));

  g_clear_pointer (&self->channel, channel_free);
  g_clear_object (&self->process);
  g_free (self->folder);
  if (self->output != self->input)
    close (self->output);
  if (self->input >= 0)
    close (self->input);
  g_object_unref (self->stop_listening);
  g_main_context_unref (self->context);
  g_string_free (self->stderr_tail, TRUE);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->ending);
  g_cond_clear (&self->fell_silent);
  G_OBJECT_CLASS (child_parent_class)->finalize (object);
}

static void
child_class_init (ChildClass *class)
{
  HelperClass *helper = OPCL_HELPER_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = child_finalize;
  helper->call = call;
  helper->send_bytes = send_bytes;
  helper->expect_bytes = expect_bytes;
  helper->take_bytes = take_bytes;
  helper->is_alive = is_alive;
  helper->get_last_words = get_last_words;
  helper->dismiss = dismiss;
  helper->wait_for_end = reap;

  /* A child may die while we write to it. */
  signal (SIGPIPE, SIG_IGN);
}

static void
child_init (Child *self)
{
  self->input = self->output = -1;
  self->context = g_main_context_new ();
  self->stop_listening = g_cancellable_new ();
  self->stderr_tail = g_string_new (NULL);
  g_mutex_init (&self->lock);
  g_mutex_init (&self->ending);
  g_cond_init (&self->fell_silent);
}

static int
duplicate (int fd)
{
  return fcntl (fd, F_DUPFD_CLOEXEC, 3);
}

/* Returns the child's end, or -1. */
static int
make_socket (int *ours)
{
  int ends[2];
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return -1;
  for (int i = 0; i < 2; i++)
    setsockopt (ends[i], SOL_SOCKET, SO_SNDBUF, &(int){ SEND_BUFFER_BYTES }, sizeof (int));
  *ours = ends[0];
  return ends[1];
}

static Child *
spawn (const char *const *command, const char *const *environment, gboolean one_socket, GError **error)
{
  /* Leaving descriptors to their close-on-exec flags lets GLib use posix_spawn(), rather than fork a large process. */
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_PIPE | G_SUBPROCESS_FLAGS_INHERIT_FDS);
  g_autoptr (Child) self = g_object_new (OPCL_TYPE_CHILD, NULL);
  int input = make_socket (&self->input);
  self->output = self->input;
  int output = one_socket ? duplicate (input) : make_socket (&self->output);
  g_subprocess_launcher_take_stdin_fd (launcher, input);
  g_subprocess_launcher_take_stdout_fd (launcher, output);
  if (input < 0 || output < 0)
    {
      refuse (error, _ ("Cannot start %s: %s."), command[0], g_strerror (errno));
      return NULL;
    }

  if (environment)
    g_subprocess_launcher_set_environ (launcher, (GStrv) environment);
  self->process = g_subprocess_launcher_spawnv (launcher, command, error);
  g_subprocess_launcher_close (launcher);
  if (self->process == NULL)
    return NULL;

  self->listener = g_thread_new ("helper-stderr", listen_to_stderr, self);
  return g_steal_pointer (&self);
}

Child *
child_launch (const char *const *command, const char *const *environment, GError **error)
{
  return spawn (command, environment, FALSE, error);
}

static void
on_closed (Child *self)
{
  self->closed = TRUE;
}

gboolean
child_open (Child *self, GCancellable *cancellable)
{
  int from = duplicate (self->output);
  g_autoptr (GIOStream) stream =
      channel_stream_new (from, self->input == self->output ? from : duplicate (self->input));

  g_main_context_push_thread_default (self->context);
  self->channel = channel_open (stream, FALSE, cancellable, NULL);
  g_main_context_pop_thread_default (self->context);
  if (self->channel)
    g_signal_connect_swapped (channel_get_connection (self->channel), "closed", G_CALLBACK (on_closed), self);
  return self->channel != NULL;
}

static Helper *
start (GStrv command, GStrv environment, const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (Child) self = spawn ((const char *const *) command, (const char *const *) environment, TRUE, error);
  if (self == NULL)
    return NULL;
  self->folder = g_strdup (folder);
  if (child_open (self, cancellable))
    return OPCL_HELPER (g_steal_pointer (&self));

  helper_end (OPCL_HELPER (self));
  g_autofree char *how = child_describe_end (self);
  g_autofree char *words = helper_get_last_words (OPCL_HELPER (self));
  if (g_cancellable_is_cancelled (cancellable))
    fail_as_stopped (error);
  else if (was_killed (self))
    fail_as_killed (how, error);
  else
    refuse (error, _ ("%s did not start: %s"), command[0], *words ? words : how);
  return NULL;
}

Helper *
child_start (const char *name, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = paths_find_helper (name);
  return start ((char *[]){ path, NULL }, NULL, NULL, cancellable, error);
}

Helper *
child_start_worker (GCancellable *cancellable, GError **error)
{
  g_autofree char *unique = g_uuid_string_random ();
  const char *given = g_getenv ("TMPDIR"); /* g_get_tmp_dir() reads it only once. */
  g_autofree char *path = g_strdup_printf ("%s/opcl-worker-%.13s", given && *given ? given : P_tmpdir, unique);
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
  g_autofree char *program = paths_find_helper ("opcl-worker");
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), CHILD_FOLDER_VARIABLE, folder, TRUE);
  return start ((char *[]){ program, NULL }, environment, folder, cancellable, error);
}

/* Its folder is none of this machine's, so there is nothing to remove. */
Helper *
child_start_confined_worker (const Confinement *confinement, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) environment =
      g_environ_setenv (g_strdupv (confinement->environment), CHILD_FOLDER_VARIABLE, CONFINEMENT_FOLDER, TRUE);
  return start (confinement->command, environment, NULL, cancellable, error);
}

int
child_get_output (Child *self)
{
  return self->output;
}

Channel *
child_get_channel (Child *self)
{
  return self->channel;
}
