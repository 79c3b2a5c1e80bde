#include "engine/devices/connecting.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/waiting.h"
#include "config.h"
#include "protocol/link.h"
#include "protocol/relay.h"

#define MAX_CHATTER (1 << 20)
#define QUOTED_LENGTH 300
#define GLANCE_MS 50
#define QUIET_SECONDS 2
#define MARK_SECONDS 3

typedef struct
{
  const char *pattern; /* in what the launcher wrote; ssh and srun speak only English, but shells may not */
  const char *message; /* takes the machine's name */
  int status;          /* its exit status; 0 for any */
} Cause;

#define SHELL_NOT_FOUND 127

static const char not_installed[] =
    N_ ("OPCL Studio is not installed on %s, or not on its PATH. Install it there (the package opcl, or a build with "
        "-Dapp=false), or say where opcl is (--remote-opcl, or in the machine's settings).");

static const Cause causes[] = {
  { "There is no command \"relay\"",
    N_ ("%s has an older OPCL Studio, which cannot be used from another machine. Install the same version on both.") },
  { "Host key verification failed|REMOTE HOST IDENTIFICATION HAS CHANGED",
    N_ ("ssh does not know the host key of %s, or that key has changed. Log in once with ssh in a terminal, and "
        "check the key.") },
  { "Permission denied \\(|Too many authentication failures",
    N_ ("%s refused the login. Check the user's name, and that ssh logs in from a terminal. Give your key to the agent "
        "with ssh-add; for the app to ask for a password, install ssh-askpass.") },
  { "Could not resolve hostname|connect to host|kex_exchange_identification",
    N_ ("Cannot reach %s. Check its name and port, your network or VPN, and that it runs an SSH server.") },
  { "opcl: (command )?not found|opcl\\W*: No such file or directory", not_installed },
  { "opcl\\W*(:(?! error while loading)|$)", not_installed, SHELL_NOT_FOUND },
  { "srun: error", N_ ("Slurm did not run the job for %s. Check the options of srun.") },
  { "", N_ ("OPCL Studio did not start on %s. Check that the launcher, and then \"opcl --version\", run there.") },
};

typedef struct
{
  const Route *route;
  Child *child;
  WaitingFunc waiting;
  gpointer data;

  GString *output;
  gsize scanned;  /* the whole lines before this hold no greeting */
  gsize greeting; /* where it starts */
  GStrv facts;    /* its words, once it has come */
  char *told;
} Attempt;

static void
attempt_clear (Attempt *self)
{
  g_clear_object (&self->child);
  g_string_free (self->output, TRUE);
  g_strfreev (self->facts);
  g_free (self->told);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Attempt, attempt_clear)

/* The end of @text, fit to be shown. */
static char *
quote (const char *text, gsize length)
{
  gsize start = length - MIN (length, QUOTED_LENGTH);
  return g_strstrip (g_utf8_make_valid (text + start, (gssize) (length - start)));
}

/* What it wrote on both streams: srun passes a task's errors on as output. */
static char *
get_words (const Attempt *self)
{
  g_autofree char *errors = helper_get_last_words (OPCL_HELPER (self->child));
  g_autofree char *output = quote (self->output->str, self->facts ? self->greeting : self->output->len);
  return g_strstrip (g_strconcat (output, "\n", errors, NULL));
}

static gboolean
explain_end (const Attempt *self, GError **error)
{
  helper_end (OPCL_HELPER (self->child));
  g_autofree char *words = get_words (self);
  g_autofree char *how = child_describe_end (self->child);

  /* A missing program is recognized by the name that it usually has. */
  g_autoptr (GString) plain = g_string_new (words);
  if (self->route->program)
    g_string_replace (plain, self->route->program + g_str_has_prefix (self->route->program, "~/"), "opcl", 0);

  const Cause *cause = causes;
  while (!g_regex_match_simple (cause->pattern, plain->str, 0, 0)
         || (cause->status != 0 && cause->status != child_get_exit_status (self->child)))
    cause++;
  g_autofree char *message = g_strdup_printf (_ (cause->message), self->route->name);
  return refuse (error, "%s\n%s", message, *words ? words : how);
}

static void
tell_of_wait (Attempt *self, double seconds)
{
  g_autofree char *words = get_words (self);
  const char *last = strrchr (words, '\n') ? strrchr (words, '\n') + 1 : words;
  g_autofree char *sentence = NULL;

  if (g_regex_match_simple ("^srun: .*(queued and waiting|step creation|Requested nodes are busy)", last, 0, 0))
    sentence = g_strdup_printf (_ ("Waiting in Slurm's queue for %s (%s)…"), self->route->name, last);
  else if (seconds >= QUIET_SECONDS && *last)
    sentence = g_strdup_printf (_ ("Waiting for %s, which last wrote \"%s\"…"), self->route->name, last);
  else if (seconds >= QUIET_SECONDS)
    sentence = g_strdup_printf (_ ("Waiting for %s to answer…"), self->route->name);

  if (sentence && g_strcmp0 (sentence, self->told) != 0)
    {
      g_free (self->told);
      self->told = g_steal_pointer (&sentence);
      self->waiting (self->told, self->data);
    }
}

/* Waits briefly for more. Returns FALSE at the end of the output. */
static gboolean
read_more (Attempt *self)
{
  GPollFD output = { child_get_output (self->child), G_IO_IN };
  if (g_poll (&output, 1, GLANCE_MS) <= 0)
    return TRUE;

  char text[4096];
  gssize length = read (output.fd, text, sizeof text);
  g_string_append_len (self->output, text, MAX (length, 0));
  return length > 0;
}

static void
find_greeting (Attempt *self)
{
  const char *text = self->output->str;
  for (const char *end; !self->facts && (end = memchr (text + self->scanned, '\n', self->output->len - self->scanned));)
    {
      const char *line = text + self->scanned;
      const char *start = memmem (line, end - line, RELAY_GREETING " ", strlen (RELAY_GREETING " "));
      g_autofree char *greeting = start ? g_utf8_make_valid (start, MIN (end - start, QUOTED_LENGTH)) : NULL;
      g_auto (GStrv) words = greeting ? g_strsplit (greeting, " ", 3) : NULL;
      if (words && g_strv_length (words) == 3)
        {
          self->greeting = start - text;
          self->facts = g_steal_pointer (&words);
        }
      self->scanned = end + 1 - text;
    }
}

static gboolean
wait_for_greeting (Attempt *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GTimer) timer = g_timer_new ();
  while (self->facts == NULL)
    {
      gboolean goes_on = read_more (self);
      if (g_cancellable_is_cancelled (cancellable))
        return fail_as_stopped (error);
      if (!goes_on)
        return explain_end (self, error);
      if (self->output->len > MAX_CHATTER)
        return refuse (error, _ ("A login script on %s prints without end. Let it print only in interactive shells."),
                       self->route->name);
      find_greeting (self);
      if (self->facts == NULL)
        tell_of_wait (self, g_timer_elapsed (timer, NULL));
    }
  return TRUE;
}

static gboolean
check_greeting (Attempt *self, GCancellable *cancellable, GError **error)
{
  const char *name = self->route->name;
  if (g_str_has_suffix (self->facts[2], "\r"))
    return refuse (error, _ ("The launcher for %s gives a terminal, which garbles data. Leave out its -t or --pty."),
                   name);
  if (!g_str_equal (self->facts[1], relay_get_protocol ()))
    return refuse (error,
                   _ ("%s has OPCL Studio %s (protocol %s), which cannot work with this one, %s (protocol %s). Install "
                      "the same version on both."),
                   name, self->facts[2], self->facts[1], PACKAGE_VERSION, relay_get_protocol ());

  /* The relay leaves when its patience ends, which would look like another fault. */
  double limit = MIN (MARK_SECONDS, link_get_patience () / 2);
  g_autoptr (GTimer) timer = g_timer_new ();
  while (self->output->len == self->scanned && g_timer_elapsed (timer, NULL) < limit)
    if (g_cancellable_is_cancelled (cancellable))
      return fail_as_stopped (error);
    else if (!read_more (self))
      return explain_end (self, error);

  return g_str_equal (self->output->str + self->scanned, RELAY_MARK)
         || refuse (error,
                    _ ("The launcher for %s holds output back, or adds to it. Give srun --unbuffered and no --label, "
                       "and see that no login script goes on printing."),
                    name);
}

Child *
connecting_start_relay (const Route *route, WaitingFunc waiting, gpointer data, char **remark,
                        GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) command = route_make_command (route);
  g_auto (GStrv) environment = route_make_environment (route);
  g_autoptr (GError) cause = NULL;
  Child *child = child_launch ((const char *const *) command, (const char *const *) environment, &cause);
  if (child == NULL)
    {
      refuse (error,
              route->host ? _ ("Cannot start ssh: %s. Install OpenSSH's client (the package openssh-client).")
                          : _ ("Cannot start the launcher: %s. Check its name."),
              cause->message);
      return NULL;
    }

  g_auto (Attempt) self = { route, child, waiting, data, g_string_new (NULL) };
  if (!wait_for_greeting (&self, cancellable, error) || !check_greeting (&self, cancellable, error))
    {
      /* In a queue srun does not read, so only a signal gives up its place. */
      child_terminate (child);
      return NULL;
    }
  if (!child_open (child, cancellable))
    {
      child_terminate (child);
      if (g_cancellable_is_cancelled (cancellable))
        fail_as_stopped (error);
      else
        explain_end (&self, error);
      return NULL;
    }

  g_autofree char *chatter = quote (self.output->str, self.greeting);
  *remark = *chatter ? g_strdup_printf (_ ("A login script on %s printed the text below, which was passed over. Let it "
                                           "print only in interactive shells, as such text breaks scp.\n%s"),
                                        route->name, chatter)
                     : NULL;
  return g_object_ref (child);
}
