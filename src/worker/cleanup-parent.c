#include "worker/cleanup-parent.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "protocol/child.h"

/* A process that is stuck in a kernel module cannot be killed, and must not hold up the engine. */
#define DEATH_WAIT_SECONDS 3
#define LEAST_ROOM (256 << 10)

static char *folder;

G_NORETURN static void
give_up (const char *message)
{
  g_printerr ("%s\n", message);
  _exit (EXIT_FAILURE);
}

/* Leaves the child unreaped, so that its number, which is also its group's, cannot pass to another process. Returns
 * 0 if it has ended, or else the signal that stands for why we end it. */
static int
wait_for_end (pid_t child, int signals)
{
  struct pollfd watched[] = { { STDIN_FILENO, POLLRDHUP }, { signals, POLLIN } };
  for (;;)
    {
      struct signalfd_siginfo received;
      siginfo_t state = { 0 };
      if (poll (watched, G_N_ELEMENTS (watched), -1) < 0)
        continue;
      if (watched[0].revents || read (signals, &received, sizeof received) < 0)
        return SIGHUP;
      if (received.ssi_signo != SIGCHLD)
        return (int) received.ssi_signo;
      if (waitid (P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid == child)
        return 0;
    }
}

/* Also reaps what the child left behind, such as a linker. */
static int
reap_group (pid_t child)
{
  sigset_t deaths;
  sigemptyset (&deaths);
  sigaddset (&deaths, SIGCHLD);
  int child_status = SIGKILL;

  for (;;)
    {
      int status;
      pid_t reaped = waitpid (-child, &status, WNOHANG);
      if (reaped == child)
        child_status = status;
      if (reaped < 0 || (reaped == 0 && sigtimedwait (&deaths, NULL, &(struct timespec){ DEATH_WAIT_SECONDS }) < 0))
        return WIFSIGNALED (child_status) ? 128 + WTERMSIG (child_status) : WEXITSTATUS (child_status);
    }
}

static void
make_folder (void)
{
  folder = g_strdup (g_getenv (CHILD_FOLDER_VARIABLE));
  if (folder == NULL)
    give_up (_ ("This program is started by opcl and OPCL Studio. Run one of those."));

  gboolean made = g_mkdir (folder, 0700) == 0;
  int code = made ? files_try_folder (folder, LEAST_ROOM) : errno;
  if (code == 0)
    return;
  if (made)
    g_rmdir (folder);
  give_up (g_strdup_printf (_ ("Cannot write temporary files in %s: %s. Free some space, or set TMPDIR to a folder "
                               "that you can write to."),
                            g_path_get_dirname (folder), g_strerror (code)));
}

void
cleanup_parent_start (void)
{
  closefrom (STDERR_FILENO + 1);

  /* Ctrl+C in a terminal is for the program that started us, which then hangs up. */
  setpgid (0, 0);
  prctl (PR_SET_CHILD_SUBREAPER, 1);

  sigset_t handled, none;
  sigemptyset (&none);
  sigemptyset (&handled);
  const int numbers[] = { SIGCHLD, SIGTERM, SIGHUP, SIGINT };
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaddset (&handled, numbers[i]);
  sigprocmask (SIG_SETMASK, &handled, NULL);
  signal (SIGCHLD, SIG_DFL);

  make_folder ();

  pid_t parent = getpid ();
  pid_t child = fork ();
  if (child < 0)
    {
      const char *reason = g_strerror (errno);
      files_remove_tree (folder);
      give_up (reason);
    }

  /* Both do this, as either may come first. */
  setpgid (child, child);
  if (child == 0)
    {
      prctl (PR_SET_PDEATHSIG, SIGKILL);
      if (getppid () != parent)
        _exit (EXIT_FAILURE);
      sigprocmask (SIG_SETMASK, &none, NULL);

      /* A crash is routine here, and dumping a driver takes seconds. A limit of 1 also stops a dump to a pipe. */
      struct rlimit core;
      getrlimit (RLIMIT_CORE, &core);
      core.rlim_cur = MIN (core.rlim_max, 1);
      setrlimit (RLIMIT_CORE, &core);
      return;
    }

  /* In confinement, the child must not get at this process, which is what ends it. */
  if (parent == 1)
    prctl (PR_SET_DUMPABLE, 0);

  int cause = wait_for_end (child, signalfd (-1, &handled, 0));
  kill (-child, SIGKILL);
  int status = reap_group (child);
  files_remove_tree (folder);

  /* Our own SIGKILL must not pass for the system's. */
  _exit (cause != 0 && status == 128 + SIGKILL ? 128 + cause : status);
}

char *
private_folder_get_path (const char *name)
{
  return g_build_filename (folder, name, NULL);
}
