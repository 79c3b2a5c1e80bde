/* Preloaded, it plays a full disk for an ordinary user, who may not be allowed to mount one. Files can be made, but
 * nothing can be written to those in the folders that the file $OPCL_TEST_FULL lists, one a line. */

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool
is_full (int fd)
{
  char link[32], path[PATH_MAX] = "", folder[PATH_MAX];
  snprintf (link, sizeof link, "/proc/self/fd/%d", fd);
  if (readlink (link, path, sizeof path - 1) < 0 || path[0] != '/')
    return false;

  bool full = false;
  FILE *list = fopen (getenv ("OPCL_TEST_FULL") ?: "", "re");
  while (list && !full && fgets (folder, sizeof folder, list))
    full = strncmp (path, folder, strcspn (folder, "\n")) == 0;
  if (list)
    fclose (list);
  if (full)
    errno = ENOSPC;
  return full;
}

__attribute__ ((visibility ("default"))) ssize_t
write (int fd, const void *buf, size_t n)
{
  return is_full (fd) ? -1 : syscall (SYS_write, fd, buf, n);
}

__attribute__ ((visibility ("default"))) ssize_t
pwrite64 (int fd, const void *buf, size_t n, off64_t offset)
{
  return is_full (fd) ? -1 : syscall (SYS_pwrite64, fd, buf, n, offset);
}
