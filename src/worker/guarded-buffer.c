#include "worker/guarded-buffer.h"

#include "base/parallel.h"
#include "base/storage.h"
#include "worker/loaded-driver.h"

/* Wide enough to catch a write one row past a matrix of 4,096 floats a row. */
#define MIN_ZONE_SIZE (16 * 1024UL)

struct GuardedBuffer
{
  OpclDevice *device;
  OpclBuffer *whole, *inner; /* one and the same without guard zones */
  gsize size, zone_size;
  GBytes *canary;
  guint8 *zone; /* what each zone should hold */

  /* Its memory is the host's, so mapping it saves a copy. */
  gboolean mappable;

  GBytes *input;
  gboolean exposed; /* it may differ from the input */
};

static gboolean
add_zones (GuardedBuffer *self, GError **error)
{
  gsize canary_size;
  const guint8 *canary = g_bytes_get_data (self->canary, &canary_size);
  self->zone = g_malloc (self->zone_size);
  for (gsize i = 0; i < self->zone_size; i++)
    self->zone[i] = canary[i % canary_size];

  return opcl_buffer_write (self->whole, 0, self->zone, self->zone_size, error)
         && opcl_buffer_write (self->whole, self->zone_size + self->size, self->zone, self->zone_size, error)
         && (self->inner =
                 opcl_buffer_new_sub_buffer (self->whole, CL_MEM_READ_WRITE, self->zone_size, self->size, error))
         && opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->inner), self->device, error);
}

GuardedBuffer *
guarded_buffer_new (OpclDevice *device, const char *name, gsize size, GBytes *canary, GError **error)
{
  g_autoptr (GuardedBuffer) self = g_new0 (GuardedBuffer, 1);
  self->device = device;
  self->size = size;
  self->canary = g_bytes_ref (canary);
  self->mappable =
      opcl_device_query_number (device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU && !loaded_driver_is_simulator ();

  gsize zone_size = MAX (MIN_ZONE_SIZE, opcl_device_query_number (device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
  if (g_bytes_get_size (canary) > 0
      && size + 2 * zone_size <= opcl_device_query_number (device, CL_DEVICE_MAX_MEM_ALLOC_SIZE))
    self->zone_size = zone_size;

  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (device), error);
  self->whole = context ? opcl_buffer_new (context, CL_MEM_READ_WRITE, size + 2 * self->zone_size, NULL, error) : NULL;
  if (self->whole == NULL || !opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->whole), device, error))
    return NULL;

  if (self->zone_size == 0)
    self->inner = g_object_ref (self->whole);
  else if (!add_zones (self, error))
    return NULL;
  opcl_mem_object_set_label (OPCL_MEM_OBJECT (self->inner), name);
  return g_steal_pointer (&self);
}

void
guarded_buffer_free (GuardedBuffer *self)
{
  g_clear_object (&self->inner);
  g_clear_object (&self->whole);
  g_clear_pointer (&self->input, g_bytes_unref);
  g_bytes_unref (self->canary);
  g_free (self->zone);
  g_free (self);
}

gboolean
guarded_buffer_fits (const GuardedBuffer *self, OpclDevice *device, gsize size, GBytes *canary)
{
  return self->device == device && self->size == size && g_bytes_equal (self->canary, canary);
}

OpclBuffer *
guarded_buffer_get_buffer (GuardedBuffer *self)
{
  return self->inner;
}

static gboolean
upload (GuardedBuffer *self, GBytes *input, GError **error)
{
  /* The simulator takes filled memory for uninitialised. */
  if (storage_is_zeros (input) && !loaded_driver_is_simulator ())
    return opcl_buffer_fill (self->inner, 0, self->size, &(guint64){ 0 }, self->size % 8 ? 1 : 8, error);
  if (!self->mappable)
    return opcl_buffer_write (self->inner, 0, g_bytes_get_data (input, NULL), self->size, error);

  gpointer mapped = opcl_buffer_map (self->inner, CL_MAP_WRITE, 0, self->size, error);
  if (mapped == NULL)
    return FALSE;
  parallel_copy (mapped, g_bytes_get_data (input, NULL), self->size);
  return opcl_buffer_unmap (self->inner, mapped, error);
}

gboolean
guarded_buffer_restore (GuardedBuffer *self, GBytes *input, guint64 *uploaded, GError **error)
{
  if (self->input == input && !self->exposed)
    return TRUE;

  g_clear_pointer (&self->input, g_bytes_unref);
  if (!upload (self, input, error))
    return FALSE;
  self->input = g_bytes_ref (input);
  self->exposed = FALSE;
  *uploaded += storage_is_zeros (input) ? 0 : self->size;
  return TRUE;
}

void
guarded_buffer_expose (GuardedBuffer *self)
{
  self->exposed = TRUE;
}

static gboolean
differs_from_input (GuardedBuffer *self, gconstpointer data)
{
  self->exposed = memcmp (data, g_bytes_get_data (self->input, NULL), self->size) != 0;
  return self->exposed;
}

static gboolean
download_mapped (GuardedBuffer *self, Storage **copy, GError **error)
{
  gpointer mapped = opcl_buffer_map (self->inner, CL_MAP_READ, 0, self->size, error);
  if (mapped == NULL)
    return FALSE;

  gboolean ok = !differs_from_input (self, mapped) || (*copy = storage_new (self->size, error));
  if (*copy)
    parallel_copy (storage_get_data (*copy), mapped, self->size);
  return opcl_buffer_unmap (self->inner, mapped, ok ? error : NULL) && ok;
}

static gboolean
download_copied (GuardedBuffer *self, Storage **copy, GError **error)
{
  *copy = storage_new (self->size, error);
  if (*copy == NULL || !opcl_buffer_read (self->inner, 0, storage_get_data (*copy), self->size, error))
    return FALSE;
  if (!differs_from_input (self, storage_get_data (*copy)))
    g_clear_pointer (copy, storage_free);
  return TRUE;
}

gboolean
guarded_buffer_collect (GuardedBuffer *self, GBytes **changed, GError **error)
{
  g_autoptr (Storage) copy = NULL;
  if (self->exposed && !(self->mappable ? download_mapped : download_copied) (self, &copy, error))
    return FALSE;
  if (copy)
    *changed = storage_finish (g_steal_pointer (&copy));
  return TRUE;
}

gboolean
guarded_buffer_find_overrun (GuardedBuffer *self, gint64 *offset, GError **error)
{
  *offset = 0;
  if (self->zone_size == 0)
    return TRUE;

  g_autofree guint8 *seen = g_malloc (self->zone_size);
  if (!opcl_buffer_read (self->whole, self->zone_size + self->size, seen, self->zone_size, error))
    return FALSE;
  if (memcmp (seen, self->zone, self->zone_size) != 0)
    {
      gsize first = 0;
      while (seen[first] == self->zone[first])
        first++;
      *offset = (gint64) (self->size + first);
      return TRUE;
    }

  if (!opcl_buffer_read (self->whole, 0, seen, self->zone_size, error))
    return FALSE;
  if (memcmp (seen, self->zone, self->zone_size) != 0)
    {
      gsize last = self->zone_size - 1;
      while (seen[last] == self->zone[last])
        last--;
      *offset = (gint64) last - (gint64) self->zone_size;
    }
  return TRUE;
}
