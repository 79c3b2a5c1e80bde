#include "engine/devices/route.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "protocol/link.h"

/* Without this srun holds output back until a line ends. */
#define UNBUFFERED "SLURM_UNBUFFEREDIO"

/* sshd sends no signal when a login without a terminal ends, and in a queue srun does not read its input. So this ends
 * the launcher once its parent has gone, after a second in which a relay that has started can tidy up. */
#define WATCH_LOGIN                                                                                                    \
  "(kill -0 $PPID || exit; while sleep 1; do kill -0 $$ || exit; kill -0 $PPID || break; done; sleep 1; kill $$) "     \
  ">/dev/null 2>&1 & "

static char *
take_given (const char *text)
{
  g_autofree char *copy = g_strstrip (g_strdup (text ? text : ""));
  return *copy ? g_steal_pointer (&copy) : NULL;
}

static gboolean
is_plain_text (const char *text)
{
  for (const char *c = text; c && *c; c++)
    if (g_ascii_iscntrl (*c))
      return FALSE;
  return text == NULL || g_utf8_validate (text, -1, NULL);
}

static char *
make_name (const Route *self, char *const *launcher)
{
  g_autofree char *word = launcher ? g_path_get_basename (launcher[0]) : NULL;
  if (self->host && word)
    return g_strconcat (self->host, "+", word, NULL);

  /* Under this machine's name, the ids of its devices would mean this machine's. */
  const char *name = self->host ? self->host : word;
  return g_strconcat (name, g_str_equal (name, LOCAL_MACHINE) ? "-2" : "", NULL);
}

static gboolean
complete (Route *self, GError **error)
{
  g_auto (GStrv) launcher = NULL;
  g_autoptr (GError) cause = NULL;
  if (self->host == NULL && self->via == NULL)
    return refuse (error, _ ("Name a host, such as user@box, or a launcher, such as \"srun --gres=gpu:1\"."));
  if (!is_plain_text (self->name) || !is_plain_text (self->host) || !is_plain_text (self->via)
      || !is_plain_text (self->program))
    return refuse (error, _ ("A machine's name, host, launcher and path must each be one line of text."));
  if (self->host && (self->host[0] == '-' || strchr (self->host, ' ')))
    return refuse (error,
                   _ ("\"%s\" is not a host. Write it as user@box or ssh://user@box:2222, and put options for ssh in "
                      "~/.ssh/config."),
                   self->host);
  if (self->via && !g_shell_parse_argv (self->via, NULL, &launcher, &cause))
    return refuse (error, _ ("The launcher is not a command: %s."), cause->message);

  if (self->name && g_str_equal (self->name, LOCAL_MACHINE))
    return refuse (error, _ ("The name \"%s\" stands for this machine. Choose another."), self->name);
  if (self->name == NULL)
    self->name = make_name (self, launcher);
  return TRUE;
}

Route *
route_new (const char *name, const char *host, const char *via, const char *program, GError **error)
{
  g_autoptr (Route) self = g_atomic_rc_box_new (Route);
  *self = (Route){ take_given (name), take_given (host), take_given (via), take_given (program) };
  return complete (self, error) ? g_steal_pointer (&self) : NULL;
}

Route *
route_ref (Route *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
route_clear (gpointer data)
{
  Route *self = data;
  g_free (self->name);
  g_free (self->host);
  g_free (self->via);
  g_free (self->program);
}

void
route_unref (Route *self)
{
  g_atomic_rc_box_release_full (self, route_clear);
}

/* The words that are added need no quotes, so a launcher may hand them to a shell or not. */
static GStrv
make_words (const Route *self)
{
  g_auto (GStrv) launcher = NULL;
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  if (self->via && g_shell_parse_argv (self->via, NULL, &launcher, NULL))
    g_strv_builder_addv (words, (const char **) launcher);

  char patience[G_ASCII_DTOSTR_BUF_SIZE];
  g_strv_builder_add_many (words, self->program ? self->program : "opcl", "relay",
                           g_ascii_formatd (patience, sizeof patience, "%g", link_get_patience ()), NULL);
  return g_strv_builder_end (words);
}

/* It goes through sh, as the login shell may be of any kind. A command's PATH seldom has the user's own installs. */
static char *
make_remote_line (char *const *words, gboolean has_launcher)
{
  g_autoptr (GString) script = g_string_new (has_launcher ? WATCH_LOGIN : "");
  g_string_append (script, "PATH=\"$PATH:$HOME/.local/bin\"; export " UNBUFFERED "=1; exec");
  for (char *const *word = words; *word; word++)
    {
      gboolean at_home = g_str_has_prefix (*word, "~/");
      g_autofree char *quoted = g_shell_quote (*word + at_home);
      g_string_append_printf (script, at_home ? " \"$HOME\"%s" : " %s", quoted);
    }

  g_autofree char *quoted = g_shell_quote (script->str);
  return g_strconcat ("exec sh -c ", quoted, NULL);
}

GStrv
route_make_command (const Route *self)
{
  g_auto (GStrv) words = make_words (self);
  if (self->host == NULL)
    return g_steal_pointer (&words);

  /* As scp does, it turns off the parts of the user's config that are meant for a login at a terminal. */
  g_autofree char *line = make_remote_line (words, self->via != NULL);
  return g_strdupv ((char *[]){ "ssh", "-T", "-x", "-oRemoteCommand=none", "-oClearAllForwardings=yes",
                                "-oPermitLocalCommand=no", "--", self->host, line, NULL });
}

GStrv
route_make_environment (const Route *self)
{
  GStrv environment = g_environ_setenv (g_get_environ (), UNBUFFERED, "1", TRUE);
  if (self->host)
    return environment;

  /* A cluster's nodes mostly share this installation, which need not be on the PATH. */
  const char *given = g_environ_getenv (environment, "PATH");
  g_autofree char *own = paths_get_program_folder ();
  g_autofree char *path = g_strconcat (given ? given : "/usr/bin:/bin", ":", own, NULL);
  return g_environ_setenv (environment, "PATH", path, TRUE);
}
