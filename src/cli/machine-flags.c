#include "cli/machine-flags.h"

#include <glib/gi18n.h>
#include <termios.h>
#include <unistd.h>

#include "cli/terminal.h"

void
machine_flags_add (Invocation *invocation)
{
  const GOptionEntry entries[] = {
    { "host", 0, 0, G_OPTION_ARG_FILENAME, &invocation->host, N_ ("Use the devices of this machine, through ssh"),
      N_ ("USER@BOX") },
    { "via", 0, 0, G_OPTION_ARG_FILENAME, &invocation->via,
      N_ ("Use the devices behind a launcher, such as 'srun --gres=gpu:1'"), N_ ("COMMAND") },
    { "remote-opcl", 0, 0, G_OPTION_ARG_FILENAME, &invocation->remote_program,
      N_ ("Where opcl is on the other machine"), N_ ("PATH") },
    G_OPTION_ENTRY_NULL,
  };
  invocation_add_flags (invocation, entries, NULL);
}

static gboolean
is_asking_for_password (void)
{
  struct termios settings;
  return tcgetattr (STDERR_FILENO, &settings) == 0 && !(settings.c_lflag & ECHO);
}

/* A failure is left to the command, which ends with it. */
static void
tell (Machine *machine, gpointer unused)
{
  static GMutex lock;
  static char *told;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autofree char *status = machine_dup_status (machine);
  if (status && g_strcmp0 (status, told) != 0 && machine_get_state (machine) != MACHINE_FAILED
      && !is_asking_for_password ())
    terminal_line (stderr, STYLE_DIM, "%s", status);
  g_free (told);
  told = g_steal_pointer (&status);
}

gboolean
machine_flags_apply (Invocation *invocation, GError **error)
{
  if (!invocation->host && !invocation->via && !invocation->remote_program)
    return TRUE;

  g_autoptr (Route) route = route_new (NULL, invocation->host, invocation->via, invocation->remote_program, error);
  if (route)
    engine_move_home (invocation->engine, route, tell);
  return route != NULL;
}
