#include "base/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/parallel.h"

/* Below this a copy through the socket is cheaper than a mapping. */
#define SHARED_SIZE (128 * 1024UL)
#define SLOW_TO_FREE_SIZE (64UL << 20)
#define MANY_CORES 4
#define SEALS (F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE)

struct Storage
{
  guint8 *data;
  gsize size;
  int fd;
  gboolean mapped;
  gsize serial;
};

/* The finished blocks that are mapped, which is how a plain GBytes is traced back to its memfd. */
static GList *blocks;
static gsize last_serial;
G_LOCK_DEFINE_STATIC (blocks);

static gboolean
refuse_size (gsize size, int code, GError **error)
{
  g_autofree char *amount = g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
  return refuse (error, _ ("Cannot set aside %s of memory (%s). Use smaller buffers."), amount, g_strerror (code));
}

static Storage *
map_block (int fd, gsize size, int protection, int flags, GError **error)
{
  g_autoptr (Storage) self = g_new0 (Storage, 1);
  self->fd = fd;
  self->size = size;

  void *data = mmap (NULL, size, protection, flags, fd, 0);
  if (data == MAP_FAILED)
    {
      refuse_size (size, errno, error);
      return NULL;
    }
  self->data = data;
  self->mapped = TRUE;
  return g_steal_pointer (&self);
}

Storage *
storage_new (gsize size, GError **error)
{
  if (size < SHARED_SIZE)
    {
      Storage *self = g_new (Storage, 1);
      *self = (Storage){ g_aligned_alloc0 (1, size + 1, 4096), size, -1, FALSE };
      return self;
    }

  /* The kernel lets a memfd grow past the machine's memory, and then kills some process for it. */
  if (size / sysconf (_SC_PAGESIZE) > (gsize) sysconf (_SC_PHYS_PAGES))
    {
      refuse_size (size, ENOMEM, error);
      return NULL;
    }

  int fd = memfd_create ("opcl-buffer", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (fd < 0 || ftruncate (fd, (off_t) size) != 0)
    {
      refuse_size (size, errno, error);
      if (fd >= 0)
        close (fd);
      return NULL;
    }
  return map_block (fd, size, PROT_READ | PROT_WRITE, MAP_SHARED, error);
}

static gpointer
close_memfd (gpointer fd)
{
  close (GPOINTER_TO_INT (fd));
  return NULL;
}

void
storage_free (Storage *self)
{
  if (self->mapped)
    munmap (self->data, self->size);
  else
    g_aligned_free (self->data);

  /* The last close gives back every page, which takes a tenth of a second for a gigabyte. */
  GThread *closer = self->fd >= 0 && self->size >= SLOW_TO_FREE_SIZE
                        ? g_thread_try_new ("free", close_memfd, GINT_TO_POINTER (self->fd), NULL)
                        : NULL;
  if (closer)
    g_thread_unref (closer);
  else if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

gpointer
storage_get_data (Storage *self)
{
  return self->data;
}

void
storage_write (Storage *self, gsize offset, gconstpointer data, gsize size)
{
  if (size == 0)
    return;

  /* The kernel fills a memfd about twice as fast as page faults do, but on one core only. */
  gboolean few_cores = size < 16 * SHARED_SIZE * MANY_CORES || g_get_num_processors () < MANY_CORES;
  gsize done = 0;
  for (gssize step = 1; self->fd >= 0 && few_cores && done < size && step > 0; done += MAX (step, 0))
    step = pwrite (self->fd, (const guint8 *) data + done, size - done, (off_t) (offset + done));
  parallel_copy (self->data + offset + done, (const guint8 *) data + done, size - done);
}

gsize
storage_copy_file (Storage *self, gsize offset, int fd, gsize from, gsize size)
{
  if (self->fd < 0 || lseek (self->fd, (off_t) offset, SEEK_SET) < 0)
    return 0;
  gssize done = sendfile (self->fd, fd, &(off_t){ (off_t) from }, size);
  return MAX (done, 0);
}

static void
populate_pages (guint part, gsize start, gsize end, gpointer data)
{
  gsize page = sysconf (_SC_PAGESIZE);
  madvise ((guint8 *) data + start * page, (end - start) * page, MADV_POPULATE_WRITE);
}

void
storage_populate (Storage *self)
{
  gsize page = sysconf (_SC_PAGESIZE);
  if (self->mapped)
    parallel_for (self->size / page, page, populate_pages, self->data);
}

Storage *
storage_new_view (GBytes *bytes, gsize margin)
{
  gsize offset, size = g_bytes_get_size (bytes), page = sysconf (_SC_PAGESIZE);
  int fd = storage_get_fd (bytes, &offset);
  if (fd < 0 || offset % page != 0 || margin % page != 0)
    return NULL;

  g_autoptr (Storage) self =
      map_block (-1, size + 2 * margin, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, NULL);
  if (self == NULL
      || mmap (self->data + margin, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, fd, (off_t) offset)
             == MAP_FAILED)
    return NULL;
  madvise (self->data + margin, size, MADV_POPULATE_READ);
  return g_steal_pointer (&self);
}

static void
release_block (gpointer block)
{
  G_LOCK (blocks);
  blocks = g_list_remove (blocks, block);
  G_UNLOCK (blocks);
  storage_free (block);
}

static GBytes *
publish (Storage *self)
{
  if (self == NULL)
    return NULL;

  G_LOCK (blocks);
  self->serial = ++last_serial;
  blocks = g_list_prepend (blocks, self);
  G_UNLOCK (blocks);
  return g_bytes_new_with_free_func (self->data, self->size, release_block, self);
}

GBytes *
storage_finish (Storage *self)
{
  if (!self->mapped)
    return g_bytes_new_with_free_func (self->data, self->size, (GDestroyNotify) storage_free, self);

  /* A memfd cannot be sealed while it has a shared writable mapping. Where a fork elsewhere in the process holds one
   * for a moment the seal fails, and the bytes travel as a copy. */
  if (mmap (self->data, self->size, PROT_READ, MAP_PRIVATE | MAP_FIXED, self->fd, 0) == MAP_FAILED)
    g_error ("Cannot remap a buffer: %s", g_strerror (errno));
  fcntl (self->fd, F_ADD_SEALS, SEALS);
  return publish (self);
}

GBytes *
storage_new_zeros (gsize size, GError **error)
{
  g_autoptr (GBytes) all = publish (map_block (-1, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, error));
  return all ? g_bytes_new_from_bytes (all, 0, size) : NULL;
}

static gboolean
find_block (GBytes *bytes, int *fd, StoragePlace *place)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  gboolean found = FALSE;

  G_LOCK (blocks);
  for (GList *link = blocks; link && !found; link = link->next)
    {
      const Storage *block = link->data;
      *place = (StoragePlace){ block->serial, (guintptr) data - (guintptr) block->data, size };
      *fd = block->fd;
      found = place->offset < block->size;
    }
  G_UNLOCK (blocks);
  return found;
}

gboolean
storage_is_zeros (GBytes *bytes)
{
  int fd;
  StoragePlace place;
  return find_block (bytes, &fd, &place) && fd < 0;
}

gboolean
storage_find_place (GBytes *bytes, StoragePlace *place)
{
  int fd;
  return find_block (bytes, &fd, place) && fd >= 0;
}

gboolean
storage_is_held (const StoragePlace *place)
{
  gboolean found = FALSE;
  G_LOCK (blocks);
  for (GList *link = blocks; link && !found; link = link->next)
    found = ((const Storage *) link->data)->serial == place->block;
  G_UNLOCK (blocks);
  return found;
}

static gboolean
is_sealed (int fd)
{
  int seals = fcntl (fd, F_GET_SEALS);
  return seals >= 0 && (seals & SEALS) == SEALS;
}

int
storage_get_fd (GBytes *bytes, gsize *offset)
{
  int fd;
  StoragePlace place;
  if (!find_block (bytes, &fd, &place) || fd < 0 || !is_sealed (fd))
    return -1;
  *offset = place.offset;
  return fd;
}

GBytes *
storage_import (int fd, GError **error)
{
  struct stat status;
  if (!is_sealed (fd) || fstat (fd, &status) != 0)
    {
      close (fd);
      refuse (error, _ ("A buffer arrived in memory that its sender can still change."));
      return NULL;
    }
  return publish (map_block (fd, status.st_size, PROT_READ, MAP_PRIVATE, error));
}
