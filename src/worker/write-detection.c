#include "worker/write-detection.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/resources.h"
#include "worker/worker-resources.h"

#define N_SUMS 32768

/* Of an entry in /proc/self/pagemap. */
#define PAGE_PRESENT (1ULL << 63)
#define PAGE_SWAPPED (1ULL << 62)
#define PAGE_OF_FILE (1ULL << 61)

/* Built once for a context, since a worker's contexts last as long as it does. */
static OpclKernel *
get_kernel (OpclContext *context)
{
  static OpclContext *built_for;
  static OpclKernel *kernel;
  if (built_for != context)
    {
      g_autoptr (GBytes) source = resources_read (worker_get_resource, "/org/opcl/worker/checksum.cl");
      g_clear_object (&kernel);
      kernel = opcl_kernel_new_from_source (context, g_bytes_get_data (source, NULL), "checksum", NULL);
      built_for = context;
    }
  return kernel;
}

GBytes *
write_detection_compute_checksum (OpclBuffer *buffer, gsize size, OpclDevice *device)
{
  OpclContext *context = opcl_mem_object_get_context (OPCL_MEM_OBJECT (buffer));
  OpclKernel *kernel = get_kernel (context);
  if (kernel == NULL)
    return NULL;

  gsize length = N_SUMS * sizeof (guint64);
  g_autofree guint64 *sums = g_malloc (length);
  g_autoptr (OpclBuffer) out = opcl_buffer_new (context, CL_MEM_WRITE_ONLY, length, NULL, NULL);
  gboolean ok = out && opcl_mem_object_set_device (OPCL_MEM_OBJECT (out), device, NULL)
                && opcl_kernel_set_mem_object (kernel, 0, buffer, NULL)
                && opcl_kernel_set_bytes (kernel, 1, &(guint64){ size }, sizeof (guint64), NULL)
                && opcl_kernel_set_mem_object (kernel, 2, out, NULL)
                && opcl_kernel_run (kernel, device, &(OpclRange){ .dimensions = 1, .global = { N_SUMS } }, NULL)
                && opcl_buffer_read (out, 0, sums, length, NULL);
  opcl_kernel_flush (kernel);
  return ok ? g_bytes_new_take (g_steal_pointer (&sums), length) : NULL;
}

gboolean
write_detection_view_differs (const guint8 *view, const guint8 *original, gsize size)
{
  gsize page = sysconf (_SC_PAGESIZE), n_pages = (size + page - 1) / page, length = n_pages * sizeof (guint64);
  g_autofree guint64 *entries = g_malloc (length);
  int map = open ("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  gboolean known = pread (map, entries, length, (off_t) ((gsize) view / page * sizeof (guint64))) == (gssize) length;
  if (map >= 0)
    close (map);

  for (gsize i = 0; i < n_pages; i++)
    {
      gboolean is_original =
          known && (entries[i] & (PAGE_PRESENT | PAGE_SWAPPED | PAGE_OF_FILE)) == (PAGE_PRESENT | PAGE_OF_FILE);
      if (!is_original && memcmp (view + i * page, original + i * page, MIN (page, size - i * page)) != 0)
        return TRUE;
    }
  return FALSE;
}
