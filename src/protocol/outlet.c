#include "protocol/outlet.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/storage.h"

#define BODY_LENGTH_OFFSET 4

/* It is not pollable, so GDBus leaves each write to a thread that may block, and goes on reading. */
struct _Outlet
{
  GOutputStream parent_instance;

  int fd;
  GBytes *filling;
};

G_DEFINE_FINAL_TYPE (Outlet, outlet, G_TYPE_OUTPUT_STREAM)

static gboolean
write_all (Outlet *self, const guint8 *data, gsize size)
{
  for (gssize step; size > 0; data += step, size -= step)
    if ((step = TEMP_FAILURE_RETRY (write (self->fd, data, size))) < 0)
      return FALSE;
  return TRUE;
}

/* sendfile() refuses some targets, such as a file that is appended to. Any lasting error shows in the write. */
static gboolean
write_shared (Outlet *self, GBytes *bytes)
{
  gsize size, start, done = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  int memfd = storage_get_fd (bytes, &start);
  for (gssize step = 1; done < size && step > 0; done += MAX (step, 0))
    step = sendfile (self->fd, memfd, &(off_t){ (off_t) (start + done) }, size - done);
  return write_all (self, data + done, size - done);
}

/* We write messages in this machine's byte order. */
static void
add_to_length (guint8 *field, gsize amount)
{
  guint32 length;
  memcpy (&length, field, sizeof length);
  length += amount;
  memcpy (field, &length, sizeof length);
}

static gssize
outlet_write (GOutputStream *stream, const void *data, gsize size, GCancellable *cancellable, GError **error)
{
  Outlet *self = OPCL_OUTLET (stream);
  g_autoptr (GBytes) filling = g_steal_pointer (&self->filling);
  g_autofree guint8 *head = filling ? g_memdup2 (data, size) : NULL;
  if (filling)
    {
      add_to_length (head + BODY_LENGTH_OFFSET, g_bytes_get_size (filling));
      add_to_length (head + size - sizeof (guint32), g_bytes_get_size (filling));
    }

  if (filling ? write_all (self, head, size) && write_shared (self, filling) : write_all (self, data, size))
    return (gssize) size;
  int code = errno;
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return -1;
}

static gboolean
outlet_close (GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  Outlet *self = OPCL_OUTLET (stream);
  g_clear_pointer (&self->filling, g_bytes_unref);
  close (self->fd);
  return TRUE;
}

static void
outlet_class_init (OutletClass *class)
{
  G_OUTPUT_STREAM_CLASS (class)->write_fn = outlet_write;
  G_OUTPUT_STREAM_CLASS (class)->close_fn = outlet_close;
}

static void
outlet_init (Outlet *self)
{
}

GOutputStream *
outlet_new (int fd)
{
  Outlet *self = g_object_new (OPCL_TYPE_OUTLET, NULL);
  self->fd = fd;
  g_unix_set_fd_nonblocking (fd, FALSE, NULL);
  return G_OUTPUT_STREAM (self);
}

void
outlet_fill_next (Outlet *self, GBytes *bytes)
{
  self->filling = g_bytes_ref (bytes);
}
