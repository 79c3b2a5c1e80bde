#include "opcl/private.h"

#include <string.h>

/* The most host memory that a fill takes where the driver cannot do it. */
#define FILL_CHUNK_SIZE (1 << 20)
/* The size of the largest OpenCL C type, and so of the largest pattern that drivers fill with. */
#define MAX_DRIVER_PATTERN_SIZE sizeof (cl_long16)

typedef struct
{
  OpclBuffer *parent;
} OpclBufferPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (OpclBuffer, opcl_buffer, OPCL_TYPE_MEM_OBJECT)

static void
opcl_buffer_finalize (GObject *object)
{
  OpclBufferPrivate *priv = opcl_buffer_get_instance_private (OPCL_BUFFER (object));
  /* Outlives the sub-buffer's own handle, which the base class releases. */
  g_autoptr (OpclBuffer) parent = g_steal_pointer (&priv->parent);

  G_OBJECT_CLASS (opcl_buffer_parent_class)->finalize (object);
}

static void
opcl_buffer_class_init (OpclBufferClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_buffer_finalize;
  OPCL_MEM_OBJECT_CLASS (klass)->kind = "buffer";
}

static void
opcl_buffer_init (OpclBuffer *self)
{
}

/* Of a buffer that is known to be alive. */
static cl_mem
get_handle (OpclBuffer *self)
{
  return opcl_mem_object_get_allocation (OPCL_MEM_OBJECT (self), NULL)->handle;
}

static gboolean
check_range (OpclBuffer *self, gsize offset, gsize size, GError **error)
{
  const OpclAllocation *allocation = opcl_mem_object_get_allocation (OPCL_MEM_OBJECT (self), error);
  if (allocation == NULL)
    return FALSE;

  gsize total = allocation->info.size;
  return (offset <= total && size <= total - offset)
         || opcl_fail (error, CL_INVALID_VALUE, _ ("%zu bytes at offset %zu do not fit in a buffer of %zu bytes."),
                       size, offset, total);
}

static cl_command_queue
begin_transfer (OpclBuffer *self, gsize offset, gsize size, GError **error)
{
  return check_range (self, offset, size, error) ? opcl_mem_object_choose_queue (OPCL_MEM_OBJECT (self), error) : NULL;
}

/* Waits for a call that has no blocking form. Only its @event, which is released, tells whether it failed later. */
static gboolean
end_transfer (cl_event event, cl_int status, const char *call, GError **error)
{
  if (!opcl_check (status, call, error))
    return FALSE;

  gboolean ok = opcl_event_wait_for_handle (event, error);
  clReleaseEvent (event);
  return ok;
}

static gboolean
create (OpclBuffer *self, OpclContext *context, cl_mem_flags flags, gsize size, gpointer memory, GError **error)
{
  if (!opcl_context_check_open (context, error))
    return FALSE;

  cl_int status;
  cl_mem handle = clCreateBuffer (opcl_context_get_handle (context), flags, size, memory, &status);
  return opcl_check (status, "clCreateBuffer", error)
         && opcl_mem_object_adopt (OPCL_MEM_OBJECT (self), context, handle, error);
}

/**
 * opcl_buffer_allocate:
 * @self: a new instance of a derived class
 * @context: an open context
 * @flags: (type guint64): as for opcl_buffer_new()
 * @size: in bytes
 * @data: (nullable): @size bytes to copy in
 * @error: return location for an error
 *
 * Gives a derived kind of buffer its memory.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_allocate (OpclBuffer *self, OpclContext *context, cl_mem_flags flags, gsize size, gconstpointer data,
                      GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self) && OPCL_IS_CONTEXT (context), FALSE);

  return create (self, context, data != NULL ? flags | CL_MEM_COPY_HOST_PTR : flags, size, (gpointer) data, error);
}

/**
 * opcl_buffer_new:
 * @context: an open context
 * @flags: (type guint64): such as `CL_MEM_READ_ONLY`; 0 lets kernels read and write
 * @size: in bytes
 * @data: (nullable): @size bytes to copy in; without them the contents are undefined
 * @error: return location for an error
 *
 * Makes a buffer.
 *
 * Returns: (transfer full): a new buffer
 */
OpclBuffer *
opcl_buffer_new (OpclContext *context, cl_mem_flags flags, gsize size, gconstpointer data, GError **error)
{
  g_autoptr (OpclBuffer) self = g_object_new (OPCL_TYPE_BUFFER, NULL);

  return opcl_buffer_allocate (self, context, flags, size, data, error) ? g_steal_pointer (&self) : NULL;
}

typedef struct
{
  GDestroyNotify notify;
  gpointer user_data;
} HostMemory;

static void CL_CALLBACK
release_host_memory (cl_mem handle, void *data)
{
  g_autofree HostMemory *host = data;

  if (host->notify != NULL)
    host->notify (host->user_data);
}

/**
 * opcl_buffer_new_on_host: (skip)
 * @context: an open context
 * @flags: as for opcl_buffer_new()
 * @size: in bytes
 * @memory: what the buffer is stored in; CPU drivers use it with no copy if it is aligned to a page
 * @notify: (nullable): called once, from any thread, when the driver has let go of @memory, or at once on
 *   failure
 * @user_data: for @notify
 * @error: return location for an error
 *
 * Makes a buffer that is stored in the caller's memory.
 *
 * Returns: (transfer full): a new buffer with `CL_MEM_USE_HOST_PTR`
 */
OpclBuffer *
opcl_buffer_new_on_host (OpclContext *context, cl_mem_flags flags, gsize size, gpointer memory, GDestroyNotify notify,
                         gpointer user_data, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context), NULL);

  OpclBuffer *self = g_object_new (OPCL_TYPE_BUFFER, NULL);
  HostMemory *host = g_memdup2 (&(HostMemory){ notify, user_data }, sizeof *host);

  if (create (self, context, flags | CL_MEM_USE_HOST_PTR, size, memory, error)
      && opcl_check (clSetMemObjectDestructorCallback (get_handle (self), release_host_memory, host),
                     "clSetMemObjectDestructorCallback", error))
    return self;

  g_object_unref (self);
  release_host_memory (NULL, host);
  return NULL;
}

/**
 * opcl_buffer_new_sub_buffer:
 * @parent: a buffer that is not itself a sub-buffer
 * @flags: (type guint64): 0 for those of @parent
 * @offset: in bytes; a multiple of `CL_DEVICE_MEM_BASE_ADDR_ALIGN`, which counts bits
 * @size: in bytes
 * @error: return location for an error
 *
 * Makes a buffer of a range of another one, sharing its bytes.
 *
 * Returns: (transfer full): a view of a part of @parent, which it keeps alive
 */
OpclBuffer *
opcl_buffer_new_sub_buffer (OpclBuffer *parent, cl_mem_flags flags, gsize offset, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (parent), NULL);

  if (!check_range (parent, offset, size, error))
    return NULL;

  cl_int status;
  cl_mem handle = clCreateSubBuffer (get_handle (parent), flags, CL_BUFFER_CREATE_TYPE_REGION,
                                     &(cl_buffer_region){ offset, size }, &status);
  if (!opcl_check (status, "clCreateSubBuffer", error))
    return NULL;

  g_autoptr (OpclBuffer) self = g_object_new (OPCL_TYPE_BUFFER, NULL);
  OpclBufferPrivate *priv = opcl_buffer_get_instance_private (self);
  OpclContext *context = opcl_mem_object_get_context (OPCL_MEM_OBJECT (parent));
  OpclDevice *device = opcl_mem_object_get_device (OPCL_MEM_OBJECT (parent));

  priv->parent = g_object_ref (parent);
  if (!opcl_mem_object_adopt (OPCL_MEM_OBJECT (self), context, handle, error)
      || (device != NULL && !opcl_mem_object_set_device (OPCL_MEM_OBJECT (self), device, error)))
    return NULL;
  return g_steal_pointer (&self);
}

/**
 * opcl_buffer_read: (skip)
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @data: where the bytes go
 * @size: in bytes
 * @error: return location for an error
 *
 * Reads bytes, after the work that is already queued.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_read (OpclBuffer *self, gsize offset, gpointer data, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self), FALSE);

  cl_command_queue queue = begin_transfer (self, offset, size, error);
  if (queue == NULL || size == 0)
    return queue != NULL;

  cl_int status = clEnqueueReadBuffer (queue, get_handle (self), CL_TRUE, offset, size, data, 0, NULL, NULL);
  return opcl_check (status, "clEnqueueReadBuffer", error);
}

/**
 * opcl_buffer_write:
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @data: (array length=size) (element-type guint8): the bytes
 * @size: in bytes
 * @error: return location for an error
 *
 * Writes bytes, after the work that is already queued.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_write (OpclBuffer *self, gsize offset, gconstpointer data, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self), FALSE);

  cl_command_queue queue = begin_transfer (self, offset, size, error);
  if (queue == NULL || size == 0)
    return queue != NULL;

  cl_int status = clEnqueueWriteBuffer (queue, get_handle (self), CL_TRUE, offset, size, data, 0, NULL, NULL);
  return opcl_check (status, "clEnqueueWriteBuffer", error);
}

static gboolean
fill_by_writing (OpclBuffer *self, gsize offset, gsize size, gconstpointer pattern, gsize pattern_size, GError **error)
{
  gsize chunk_size = MIN (size, MAX (FILL_CHUNK_SIZE / pattern_size, 1) * pattern_size);
  g_autofree guint8 *chunk = g_malloc (chunk_size);

  memcpy (chunk, pattern, pattern_size);
  for (gsize done = pattern_size; done < chunk_size; done *= 2)
    memcpy (chunk + done, chunk, MIN (done, chunk_size - done));

  for (gsize done = 0; done < size; done += chunk_size)
    if (!opcl_buffer_write (self, offset + done, chunk, MIN (chunk_size, size - done), error))
      return FALSE;
  return TRUE;
}

/**
 * opcl_buffer_fill:
 * @self: an #OpclBuffer
 * @offset: in the buffer, in bytes
 * @size: in bytes; a multiple of @pattern_size
 * @pattern: (array length=pattern_size) (element-type guint8): the bytes to repeat
 * @pattern_size: in bytes
 * @error: return location for an error
 *
 * Fills a range with a pattern of any size, on OpenCL 1.1 too.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_fill (OpclBuffer *self, gsize offset, gsize size, gconstpointer pattern, gsize pattern_size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self) && pattern != NULL && pattern_size > 0, FALSE);

  cl_command_queue queue = begin_transfer (self, offset, size, error);
  if (queue == NULL || size == 0)
    return queue != NULL;
  if (size % pattern_size != 0)
    return opcl_fail (error, CL_INVALID_VALUE, _ ("%zu bytes are not a whole number of patterns of %zu bytes."), size,
                      pattern_size);

  OpclPlatform *platform = opcl_context_get_platform (opcl_mem_object_get_context (OPCL_MEM_OBJECT (self)));
  if (opcl_platform_get_version (platform) < 120 || MAX_DRIVER_PATTERN_SIZE % pattern_size != 0
      || offset % pattern_size != 0)
    return fill_by_writing (self, offset, size, pattern, pattern_size, error);

  cl_event event = NULL;
  cl_int status = clEnqueueFillBuffer (queue, get_handle (self), pattern, pattern_size, offset, size, 0, NULL, &event);
  return end_transfer (event, status, "clEnqueueFillBuffer", error);
}

/**
 * opcl_buffer_copy:
 * @self: the buffer to copy to
 * @offset: in @self, in bytes
 * @source: the buffer to copy from
 * @source_offset: in @source, in bytes
 * @size: in bytes
 * @error: return location for an error
 *
 * Copies between buffers of one context, on the device of @self.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_copy (OpclBuffer *self, gsize offset, OpclBuffer *source, gsize source_offset, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self) && OPCL_IS_BUFFER (source), FALSE);

  cl_command_queue queue = begin_transfer (self, offset, size, error);
  if (queue == NULL || !check_range (source, source_offset, size, error)
      || !opcl_mem_object_set_device (OPCL_MEM_OBJECT (source), opcl_mem_object_get_device (OPCL_MEM_OBJECT (self)),
                                      error))
    return FALSE;
  if (size == 0)
    return TRUE;

  cl_event event = NULL;
  cl_int status =
      clEnqueueCopyBuffer (queue, get_handle (source), get_handle (self), source_offset, offset, size, 0, NULL, &event);
  return end_transfer (event, status, "clEnqueueCopyBuffer", error);
}

/**
 * opcl_buffer_map: (skip)
 * @self: an #OpclBuffer
 * @flags: `CL_MAP_READ`, `CL_MAP_WRITE` or both
 * @offset: in the buffer, in bytes
 * @size: in bytes
 * @error: return location for an error
 *
 * Maps a range into host memory, after the work that is already queued.
 *
 * Returns: (transfer none): the range in host memory, until opcl_buffer_unmap()
 */
gpointer
opcl_buffer_map (OpclBuffer *self, cl_map_flags flags, gsize offset, gsize size, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self), NULL);

  cl_command_queue queue = begin_transfer (self, offset, size, error);
  if (queue == NULL)
    return NULL;

  cl_int status;
  gpointer mapped = clEnqueueMapBuffer (queue, get_handle (self), CL_TRUE, flags, offset, size, 0, NULL, NULL, &status);
  return opcl_check (status, "clEnqueueMapBuffer", error) ? mapped : NULL;
}

/**
 * opcl_buffer_unmap: (skip)
 * @self: an #OpclBuffer
 * @mapped: what opcl_buffer_map() returned
 * @error: return location for an error
 *
 * Ends a mapping, so that kernels see what was written to it.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_buffer_unmap (OpclBuffer *self, gpointer mapped, GError **error)
{
  g_return_val_if_fail (OPCL_IS_BUFFER (self), FALSE);

  cl_command_queue queue = opcl_mem_object_get_queue (OPCL_MEM_OBJECT (self), error);
  if (queue == NULL)
    return FALSE;

  cl_event event = NULL;
  cl_int status = clEnqueueUnmapMemObject (queue, get_handle (self), mapped, 0, NULL, &event);
  return end_transfer (event, status, "clEnqueueUnmapMemObject", error);
}
