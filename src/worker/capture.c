#include "worker/capture.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "protocol/worker-calls.h"

static int source = -1;
static GByteArray *kept;
static gboolean overflowed;
G_LOCK_DEFINE_STATIC (kept);

/* Returns FALSE once nothing more can come. */
static gboolean
drain (void)
{
  guint8 block[16384];
  gssize length;
  while ((length = read (source, block, sizeof block)) > 0)
    {
      gsize room = OUTPUT_LIMIT - kept->len;
      g_byte_array_append (kept, block, MIN ((gsize) length, room));
      overflowed |= (gsize) length > room;
    }
  return length < 0 && (errno == EAGAIN || errno == EINTR);
}

static gpointer
keep_draining (gpointer unused)
{
  for (gboolean open = TRUE; open;)
    {
      poll (&(struct pollfd){ source, POLLIN }, 1, -1);
      G_LOCK (kept);
      open = drain ();
      G_UNLOCK (kept);
    }
  return NULL;
}

void
capture_start (void)
{
  int ends[2];
  if (pipe2 (ends, O_CLOEXEC) != 0)
    g_error ("Cannot make a pipe: %s", g_strerror (errno));

  dup2 (ends[1], STDOUT_FILENO);
  close (ends[1]);
  source = ends[0];
  fcntl (source, F_SETFL, O_NONBLOCK);
  kept = g_byte_array_new ();
  g_thread_unref (g_thread_new ("capture", keep_draining, NULL));
}

GBytes *
capture_take (gboolean *cut)
{
  fflush (stdout);
  G_LOCK (kept);
  drain ();
  GBytes *text = g_byte_array_free_to_bytes (kept);
  *cut = overflowed;
  kept = g_byte_array_new ();
  overflowed = FALSE;
  G_UNLOCK (kept);
  return text;
}
