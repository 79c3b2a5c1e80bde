#include "opcl/private.h"

#include <CL/cl_ext.h>
#include <stdio.h>

#define ARM_PRINTF_BYTES (1 << 20)

struct _OpclContext
{
  GObject parent_instance;
  OpclPlatform *platform;
  GPtrArray *devices;
  cl_context handle; /* atomic; NULL once closed */

  GMutex queues_lock;
  cl_command_queue *queues; /* atomic; one for each device, made on first use */

  /* Never held across a driver call, so that listing does not wait for a kernel. */
  GMutex lock;
  GQueue allocations;
};

G_DEFINE_FINAL_TYPE (OpclContext, opcl_context, G_TYPE_OBJECT)

/* The platform holds an open context, so this one is closed by now. */
static void
opcl_context_finalize (GObject *object)
{
  OpclContext *self = OPCL_CONTEXT (object);

  g_free (self->queues);
  g_mutex_clear (&self->queues_lock);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (opcl_context_parent_class)->finalize (object);
}

static void
opcl_context_class_init (OpclContextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_context_finalize;
}

static void
opcl_context_init (OpclContext *self)
{
  g_mutex_init (&self->queues_lock);
  g_mutex_init (&self->lock);
}

/* Arm's driver drops what kernels print, unless the context has this callback. Other drivers write to stdout. */
static void
print_kernel_output (const char *text, size_t length, size_t complete, void *unused)
{
  fwrite (text, 1, length, stdout);
  fflush (stdout);
}

static gboolean
all_have_extension (GPtrArray *devices, const char *extension)
{
  for (guint i = 0; i < devices->len; i++)
    if (!opcl_device_has_extension (devices->pdata[i], extension))
      return FALSE;
  return TRUE;
}

OpclContext *
opcl_context_new (OpclPlatform *platform, GError **error)
{
  GPtrArray *devices = opcl_platform_get_devices (platform, error);

  if (devices == NULL)
    return NULL;
  if (devices->len == 0)
    {
      opcl_fail (error, CL_DEVICE_NOT_FOUND, _ ("The platform \"%s\" has no device, and so no context."),
                 opcl_platform_get_name (platform));
      return NULL;
    }

  g_autofree cl_device_id *ids = g_new (cl_device_id, devices->len);
  for (guint i = 0; i < devices->len; i++)
    ids[i] = opcl_device_get_handle (devices->pdata[i]);

  cl_context_properties properties[7] = { CL_CONTEXT_PLATFORM,
                                          (cl_context_properties) opcl_platform_get_handle (platform) };
  if (all_have_extension (devices, "cl_arm_printf"))
    {
      properties[2] = CL_PRINTF_CALLBACK_ARM;
      properties[3] = (cl_context_properties) print_kernel_output;
      properties[4] = CL_PRINTF_BUFFERSIZE_ARM;
      properties[5] = ARM_PRINTF_BYTES;
    }

  cl_int status;
  cl_context handle = clCreateContext (properties, devices->len, ids, NULL, NULL, &status);
  if (!opcl_check (status, "clCreateContext", error))
    return NULL;

  OpclContext *self = g_object_new (OPCL_TYPE_CONTEXT, NULL);
  self->platform = platform;
  self->devices = devices;
  self->handle = handle;
  self->queues = g_new0 (cl_command_queue, devices->len);
  return self;
}

/**
 * opcl_context_open_default:
 * @error: return location for an error
 *
 * Opens a context for a program that has no need to choose its device.
 *
 * Returns: (transfer full): the context of the platform that has opcl_runtime_get_default_device()
 */
OpclContext *
opcl_context_open_default (GError **error)
{
  OpclRuntime *runtime = opcl_runtime_get (error);
  OpclDevice *device = runtime != NULL ? opcl_runtime_get_default_device (runtime, error) : NULL;

  return device != NULL ? opcl_platform_open_context (opcl_device_get_platform (device), error) : NULL;
}

/* Takes @allocation off the list, or the first one for NULL. Returns its handle, or NULL if it was not on the list. */
static cl_mem
untrack (OpclContext *self, OpclAllocation *allocation)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (allocation == NULL)
    allocation = g_queue_peek_head (&self->allocations);
  if (allocation == NULL || allocation->handle == NULL)
    return NULL;

  g_queue_unlink (&self->allocations, &allocation->link);
  return g_steal_pointer (&allocation->handle);
}

/**
 * opcl_context_close:
 * @self: an #OpclContext
 *
 * Waits for the queues, then frees them and every memory object. Objects of this context stay safe to hold and to
 * unref, and using one gives an error. No other thread may be calling on them meanwhile.
 */
void
opcl_context_close (OpclContext *self)
{
  g_return_if_fail (OPCL_IS_CONTEXT (self));

  /* Once the handle is gone, the platform may drop its reference. */
  g_autoptr (OpclContext) held = g_object_ref (self);
  cl_context handle = g_atomic_pointer_exchange (&held->handle, NULL);
  if (handle == NULL)
    return;

  for (guint i = 0; i < self->devices->len; i++)
    if (self->queues[i] != NULL)
      {
        clFinish (self->queues[i]);
        clReleaseCommandQueue (g_steal_pointer (&self->queues[i]));
      }
  for (cl_mem memory; (memory = untrack (self, NULL)) != NULL;)
    clReleaseMemObject (memory);
  clReleaseContext (handle);
}

/**
 * opcl_context_get_handle:
 * @self: an #OpclContext
 *
 * Gives the `cl_context`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none) (nullable): the handle, or %NULL once the context is closed
 */
cl_context
opcl_context_get_handle (OpclContext *self)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (self), NULL);

  return g_atomic_pointer_get (&self->handle);
}

/**
 * opcl_context_get_platform:
 * @self: an #OpclContext
 *
 * Gives the context's platform.
 *
 * Returns: (transfer none): the platform whose devices share the context
 */
OpclPlatform *
opcl_context_get_platform (OpclContext *self)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (self), NULL);

  return self->platform;
}

gboolean
opcl_context_check_open (OpclContext *self, GError **error)
{
  return g_atomic_pointer_get (&self->handle) != NULL
         || opcl_fail (error, CL_INVALID_CONTEXT,
                       _ ("The context is closed. Open it again, and make its objects anew."));
}

gboolean
opcl_context_check_same (OpclContext *self, OpclContext *other, GError **error)
{
  return self == other
         || opcl_fail (error, CL_INVALID_CONTEXT, _ ("Objects of different contexts cannot be used together."));
}

OpclDevice *
opcl_context_choose_device (OpclContext *self, OpclDevice *device, GError **error)
{
  if (!opcl_context_check_open (self, error))
    return NULL;
  if (device == NULL)
    return self->devices->pdata[0];
  if (opcl_device_get_platform (device) == self->platform)
    return device;

  opcl_fail (error, CL_INVALID_DEVICE,
             _ ("The device \"%s\" is not on the platform \"%s\". Use the context of its own platform."),
             opcl_device_get_name (device), opcl_platform_get_name (self->platform));
  return NULL;
}

static cl_command_queue
make_queue (OpclContext *self, guint index, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->queues_lock);

  if (self->queues[index] == NULL)
    {
      /* Deprecated since 2.0, but the one call that every version has. */
      cl_int status;
      cl_command_queue queue = clCreateCommandQueue (self->handle, opcl_device_get_handle (self->devices->pdata[index]),
                                                     CL_QUEUE_PROFILING_ENABLE, &status);
      if (opcl_check (status, "clCreateCommandQueue", error))
        g_atomic_pointer_set (&self->queues[index], queue);
    }
  return self->queues[index];
}

cl_command_queue
opcl_context_get_queue (OpclContext *self, OpclDevice *device, GError **error)
{
  guint index = 0;

  while (self->devices->pdata[index] != device)
    index++;

  cl_command_queue queue = g_atomic_pointer_get (&self->queues[index]);
  return queue != NULL ? queue : make_queue (self, index, error);
}

void
opcl_context_track (OpclContext *self, OpclAllocation *allocation)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  allocation->link.data = allocation;
  g_queue_push_tail_link (&self->allocations, &allocation->link);
}

void
opcl_context_relabel (OpclContext *self, OpclAllocation *allocation, const char *label)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree char *old = allocation->info.label;

  allocation->info.label = g_strdup (label);
}

void
opcl_context_release (OpclContext *self, OpclAllocation *allocation)
{
  cl_mem handle = untrack (self, allocation);

  if (handle != NULL)
    clReleaseMemObject (handle);
}

/**
 * opcl_context_get_n_mem_objects:
 * @self: an #OpclContext
 *
 * Counts the memory objects. Any thread may call this, and it never waits for the driver.
 *
 * Returns: how many memory objects are alive in the context
 */
guint
opcl_context_get_n_mem_objects (OpclContext *self)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (self), 0);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  return self->allocations.length;
}

static void
clear_info (gpointer info)
{
  g_free (((OpclMemObjectInfo *) info)->label);
}

/**
 * opcl_context_list_mem_objects: (skip)
 * @self: an #OpclContext
 *
 * Any thread may call this, and it never waits for the driver.
 *
 * Returns: (transfer full) (element-type OpclMemObjectInfo): the memory objects, oldest first
 */
GArray *
opcl_context_list_mem_objects (OpclContext *self)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GArray *list = g_array_sized_new (FALSE, FALSE, sizeof (OpclMemObjectInfo), self->allocations.length);

  g_array_set_clear_func (list, clear_info);
  for (GList *link = self->allocations.head; link != NULL; link = link->next)
    {
      OpclMemObjectInfo info = ((OpclAllocation *) link->data)->info;

      info.label = g_strdup (info.label != NULL ? info.label : "");
      g_array_append_val (list, info);
    }
  return list;
}

static cl_int
get_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  return info->handle != NULL ? clGetContextInfo (info->handle, id, size, value, size_out) : CL_INVALID_CONTEXT;
}

static OpclInfo
context_info (OpclContext *self)
{
  return (OpclInfo){ "clGetContextInfo", get_info, opcl_context_get_handle (self) };
}

/**
 * opcl_context_query:
 * @self: an #OpclContext
 * @id: (type guint32): such as `CL_CONTEXT_NUM_DEVICES`
 * @error: return location for an error
 *
 * Asks the driver for one attribute of the context.
 *
 * Returns: (transfer full): the attribute, typed as for opcl_device_query()
 */
GVariant *
opcl_context_query (OpclContext *self, cl_context_info id, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (self), NULL);

  return opcl_info_query (context_info (self), ATTRIBUTE_OWNER_CONTEXT, id, error);
}

/**
 * opcl_context_query_all:
 * @self: an #OpclContext
 * @failures: (out) (optional) (transfer full): `a{ss}`, from the name of each refused attribute to that of the status
 *
 * Asks the driver for every attribute of the context.
 *
 * Returns: (transfer full): `a{sv}` of every attribute that the context should have, by `CL_` name
 */
GVariant *
opcl_context_query_all (OpclContext *self, GVariant **failures)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (self), NULL);

  return opcl_info_query_all (context_info (self), ATTRIBUTE_OWNER_CONTEXT, opcl_platform_get_version (self->platform),
                              NULL, failures);
}
