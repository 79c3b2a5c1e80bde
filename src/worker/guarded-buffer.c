#include "worker/guarded-buffer.h"

#include "base/parallel.h"
#include "base/storage.h"
#include "worker/loaded-driver.h"
#include "worker/write-detection.h"

/* Wide enough to catch a write one row past a matrix of 4,096 floats a row. */
#define MIN_ZONE_SIZE (16 * 1024UL)

/* From this size on, a second copy of a result costs more than taking new memory for each run. */
#define HANDOVER_SIZE (32UL << 20)

/* From this size on, a checksum on the device costs less than fetching a buffer to compare it. */
#define CHECKSUM_SIZE (4UL << 20)

/* A CPU device works in the host's memory, and can be given ours. */
typedef enum
{
  MEMORY_DRIVERS,
  MEMORY_INPUTS,  /* a view of the input, for a buffer that is declared const */
  MEMORY_RESULTS, /* storage that becomes the result */
} Memory;

struct GuardedBuffer
{
  Memory memory;
  Storage *storage;
  gboolean fresh; /* our memory still holds what it was made with */
  OpclDevice *device;
  OpclBuffer *whole, *inner; /* one and the same without guard zones */
  OpclImage *image;          /* in place of those two */
  ImageDescription image_description;
  gsize size, zone_size;
  char *name;
  GBytes *canary;
  guint8 *zone; /* what each zone should hold */

  /* Its memory is the host's, so mapping it saves a copy. */
  gboolean mappable;

  GBytes *input;
  gboolean exposed;  /* it may differ from the input */
  gboolean writable; /* otherwise a change is unlikely, so looking for one comes before uploading again */
  GBytes *checksum;  /* of the input, on the device; or NULL */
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

static gboolean
choose_memory (GuardedBuffer *self, const BufferDescription *description, GError **error)
{
  if (self->mappable && !description->writable
      && (self->storage = storage_new_view (description->input, self->zone_size)))
    self->memory = MEMORY_INPUTS;
  else if (self->mappable && description->writable && self->size >= HANDOVER_SIZE)
    {
      self->memory = MEMORY_RESULTS;
      self->storage = storage_new (self->size + 2 * self->zone_size, error);
      if (self->storage == NULL)
        return FALSE;
      if (!storage_is_zeros (description->input))
        storage_write (self->storage, self->zone_size, g_bytes_get_data (description->input, NULL), self->size);
      storage_populate (self->storage);
    }

  self->fresh = self->storage != NULL;
  self->input = self->fresh ? g_bytes_ref (description->input) : NULL;
  return TRUE;
}

static gboolean
make_image (GuardedBuffer *self, const BufferDescription *description, GError **error)
{
  const ImageDescription *image = &description->image;
  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (self->device), error);
  self->image_description = *image;
  return context
         && (self->image = opcl_image_new (context, description->writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY,
                                           image->format, image->width, image->height, image->depth, error))
         && opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->image), self->device, error);
}

GuardedBuffer *
guarded_buffer_new (const BufferDescription *description, GError **error)
{
  OpclDevice *device = description->device;
  g_autoptr (GuardedBuffer) self = g_new0 (GuardedBuffer, 1);
  self->device = device;
  self->writable = description->writable;
  self->name = g_strdup (description->name);
  self->size = g_bytes_get_size (description->input);
  self->canary = g_bytes_ref (description->canary);
  if (description->image.width > 0)
    return make_image (self, description, error) ? g_steal_pointer (&self) : NULL;

  self->mappable =
      opcl_device_query_number (device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU && !loaded_driver_is_simulator ();

  gsize zone_size = MAX (MIN_ZONE_SIZE, opcl_device_query_number (device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
  if (g_bytes_get_size (description->canary) > 0
      && self->size + 2 * zone_size <= opcl_device_query_number (device, CL_DEVICE_MAX_MEM_ALLOC_SIZE))
    self->zone_size = zone_size;

  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (device), error);
  if (context == NULL || !choose_memory (self, description, error))
    return NULL;

  gsize whole_size = self->size + 2 * self->zone_size;
  self->whole = self->storage ? opcl_buffer_new_on_host (context, CL_MEM_READ_WRITE, whole_size,
                                                         storage_get_data (self->storage), NULL, NULL, error)
                              : opcl_buffer_new (context, CL_MEM_READ_WRITE, whole_size, NULL, error);
  if (self->whole == NULL || !opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->whole), device, error))
    return NULL;

  if (self->zone_size == 0)
    self->inner = g_object_ref (self->whole);
  else if (!add_zones (self, error))
    return NULL;
  opcl_mem_object_set_label (OPCL_MEM_OBJECT (self->inner), description->name);
  return g_steal_pointer (&self);
}

void
guarded_buffer_free (GuardedBuffer *self)
{
  g_clear_object (&self->image);
  g_clear_object (&self->inner);
  g_clear_object (&self->whole);
  g_clear_pointer (&self->storage, storage_free);
  g_clear_pointer (&self->input, g_bytes_unref);
  g_clear_pointer (&self->checksum, g_bytes_unref);
  g_bytes_unref (self->canary);
  g_free (self->zone);
  g_free (self->name);
  g_free (self);
}

gboolean
guarded_buffer_fits (const GuardedBuffer *self, const BufferDescription *description)
{
  if (self->memory == MEMORY_INPUTS && (description->writable || description->input != self->input))
    return FALSE;
  if (memcmp (&self->image_description, &description->image, sizeof description->image) != 0
      || (self->image && self->writable != description->writable))
    return FALSE;
  return (self->inner || self->image) && self->device == description->device
         && self->size == g_bytes_get_size (description->input) && g_bytes_equal (self->canary, description->canary);
}

OpclMemObject *
guarded_buffer_get_object (GuardedBuffer *self)
{
  return self->image ? OPCL_MEM_OBJECT (self->image) : OPCL_MEM_OBJECT (self->inner);
}

static gboolean
read_all (GuardedBuffer *self, gpointer data, GError **error)
{
  return self->image ? opcl_image_read (self->image, data, self->size, error)
                     : opcl_buffer_read (self->inner, 0, data, self->size, error);
}

static gboolean
upload (GuardedBuffer *self, GBytes *input, GError **error)
{
  if (self->image)
    return opcl_image_write (self->image, g_bytes_get_data (input, NULL), self->size, error);

  if (storage_is_zeros (input))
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
guarded_buffer_restore (GuardedBuffer *self, const BufferDescription *description, guint64 *uploaded, GError **error)
{
  gboolean stale = self->input != description->input || self->exposed;
  if (self->input != description->input || description->writable)
    g_clear_pointer (&self->checksum, g_bytes_unref);
  if (stale)
    {
      g_clear_pointer (&self->input, g_bytes_unref);
      if (!upload (self, description->input, error))
        return FALSE;
      self->input = g_bytes_ref (description->input);
    }

  *uploaded += (stale || self->fresh) && !storage_is_zeros (description->input) ? self->size : 0;
  self->fresh = FALSE;
  self->writable = description->writable;
  self->exposed = self->writable || self->image == NULL;
  if (self->checksum == NULL && self->inner && !self->writable && !self->mappable && self->size >= CHECKSUM_SIZE
      && !loaded_driver_is_simulator ())
    self->checksum = write_detection_compute_checksum (self->inner, self->size, self->device);
  return TRUE;
}

static gboolean
differs_from_input (GuardedBuffer *self, const guint8 *data)
{
  const guint8 *input = g_bytes_get_data (self->input, NULL);
  if (self->memory == MEMORY_INPUTS && data == (guint8 *) storage_get_data (self->storage) + self->zone_size)
    return write_detection_view_differs (data, input, self->size);
  return memcmp (data, input, self->size) != 0;
}

/* TRUE only where a quick test shows that it still holds its input. */
static gboolean
is_untouched (GuardedBuffer *self)
{
  if (self->checksum)
    {
      g_autoptr (GBytes) now = write_detection_compute_checksum (self->inner, self->size, self->device);
      return now && g_bytes_equal (now, self->checksum);
    }

  gpointer mapped =
      self->mappable && !self->writable ? opcl_buffer_map (self->inner, CL_MAP_READ, 0, self->size, NULL) : NULL;
  gboolean same = mapped && !differs_from_input (self, mapped);
  return mapped && opcl_buffer_unmap (self->inner, mapped, NULL) && same;
}

gboolean
guarded_buffer_reset (GuardedBuffer *self, GError **error)
{
  return !self->exposed || is_untouched (self) || upload (self, self->input, error);
}

void
guarded_buffer_swap (GuardedBuffer *self, GuardedBuffer *other)
{
  GuardedBuffer first = *self, second = *other;
  *self = second;
  self->name = first.name;
  self->input = first.input;
  *other = first;
  other->name = second.name;
  other->input = second.input;
}

gboolean
guarded_buffer_check_zeros (GuardedBuffer *self, gboolean *all_zeros, GError **error)
{
  g_autofree guint8 *data = g_malloc (self->size);
  if (!read_all (self, data, error))
    return FALSE;
  *all_zeros = data[0] == 0 && memcmp (data, data + 1, self->size - 1) == 0;
  return TRUE;
}

static gboolean
download_mapped (GuardedBuffer *self, Storage **copy, GError **error)
{
  gpointer mapped = opcl_buffer_map (self->inner, CL_MAP_READ, 0, self->size, error);
  if (mapped == NULL)
    return FALSE;

  self->exposed = differs_from_input (self, mapped);
  gboolean copies = self->exposed && self->memory != MEMORY_RESULTS;
  gboolean ok = !copies || (*copy = storage_new (self->size, error));
  if (*copy)
    storage_write (*copy, 0, mapped, self->size);
  return opcl_buffer_unmap (self->inner, mapped, ok ? error : NULL) && ok;
}

static gboolean
download_copied (GuardedBuffer *self, Storage **copy, GError **error)
{
  *copy = storage_new (self->size, error);
  if (*copy == NULL || !read_all (self, storage_get_data (*copy), error))
    return FALSE;
  self->exposed = differs_from_input (self, storage_get_data (*copy));
  if (!self->exposed)
    g_clear_pointer (copy, storage_free);
  return TRUE;
}

static GBytes *
hand_over (GuardedBuffer *self)
{
  g_clear_object (&self->inner);
  g_clear_object (&self->whole);
  g_autoptr (GBytes) whole = storage_finish (g_steal_pointer (&self->storage));
  return g_bytes_new_from_bytes (whole, self->zone_size, self->size);
}

gboolean
guarded_buffer_collect (GuardedBuffer *self, GBytes **changed, GError **error)
{
  g_autoptr (Storage) copy = NULL;
  opcl_mem_object_set_label (guarded_buffer_get_object (self), self->name);
  self->exposed = self->exposed && !is_untouched (self);
  if (self->exposed && !(self->mappable ? download_mapped : download_copied) (self, &copy, error))
    return FALSE;
  if (copy)
    *changed = storage_finish (g_steal_pointer (&copy));
  else if (self->exposed)
    *changed = hand_over (self);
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
