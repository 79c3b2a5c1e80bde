#include "cage.h"

#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define WATCH_MS 5

/* In bytes, from a line such as "VmRSS: 12 kB". 0 for a process that has ended. */
static gsize
read_status (pid_t process, const char *key)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/status", process);
  g_autofree char *text = NULL;
  const char *line = g_file_get_contents (path, &text, NULL, NULL) ? strstr (text, key) : NULL;
  return line ? g_ascii_strtoull (line + strlen (key), NULL, 10) << 10 : 0;
}

/* A memfd that is filled by write() is in no process's resident set. */
static gsize
sum_memfds (pid_t process)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/fd", process);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  gsize sum = 0;
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    {
      g_autofree char *link = g_build_filename (path, name, NULL);
      g_autofree char *file = g_file_read_link (link, NULL);
      GStatBuf status;
      if (file && g_str_has_prefix (file, "/memfd:") && g_stat (link, &status) == 0)
        sum += (gsize) status.st_blocks * 512;
    }
  return sum;
}

G_NORETURN static void
run_inside (const Target *target, GBytes *input, guint max_seconds, int report)
{
  GError *error = NULL;
  Cost cost = { .finished = TRUE };
  gsize before = read_status (getpid (), "VmRSS:");

  /* The alarm is for a reader that waits, as on a pipe. */
  setrlimit (RLIMIT_CPU, &(struct rlimit){ max_seconds, max_seconds });
  alarm (30 * max_seconds);
  clock_t start = clock ();
  if (!target_run (target, input, &error))
    g_strlcpy (cost.message, error->message, sizeof cost.message);
  cost.seconds = (double) (clock () - start) / CLOCKS_PER_SEC;
  cost.memory = MAX (read_status (getpid (), "VmHWM:"), before) - before;
  _exit (write (report, &cost, sizeof cost) != sizeof cost);
}

Cost
cage_run (const Target *target, GBytes *input, gsize max_memory, guint max_seconds)
{
  int ends[2];
  g_assert_no_errno (pipe (ends));
  /* Or the child would make its own, and leave it. */
  scratch_get_folder ();
  gsize before = read_status (getpid (), "VmRSS:");
  pid_t child = fork ();
  g_assert_no_errno (child);
  if (child == 0)
    run_inside (target, input, max_seconds, ends[1]);
  close (ends[1]);

  gsize peak = 0;
  while (peak <= max_memory && poll (&(struct pollfd){ ends[0], POLLIN }, 1, WATCH_MS) == 0)
    {
      gsize now = read_status (child, "VmRSS:") + sum_memfds (child);
      peak = MAX (peak + before, now) - before;
    }

  Cost cost = { 0 };
  if (peak > max_memory || read (ends[0], &cost, sizeof cost) != sizeof cost)
    kill (child, SIGKILL);
  waitpid (child, NULL, 0);
  close (ends[0]);
  cost.memory = MAX (cost.memory, peak);
  cost.finished &= cost.memory <= max_memory;
  return cost;
}

void
append_copies (GString *text, const char *pattern, char mark, gsize count)
{
  for (gsize number = 1; number <= count; number++)
    for (const char *c = pattern; *c != '\0'; c++)
      if (*c == mark)
        g_string_append_printf (text, "%zu", number);
      else
        g_string_append_c (text, *c);
}
