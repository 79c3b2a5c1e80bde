#include "opcl/private.h"

struct _OpclPlatform
{
  GObject parent_instance;
  cl_platform_id handle;
  char *name;
  guint version;

  /* Two locks, so that listing devices never waits for a context to be made. */
  GMutex devices_lock;
  GPtrArray *devices;
  GMutex context_lock;
  OpclContext *context;
};

G_DEFINE_FINAL_TYPE (OpclPlatform, opcl_platform, G_TYPE_OBJECT)

static void
opcl_platform_class_init (OpclPlatformClass *klass)
{
}

static void
opcl_platform_init (OpclPlatform *self)
{
  g_mutex_init (&self->devices_lock);
  g_mutex_init (&self->context_lock);
}

OpclPlatform *
opcl_platform_new (cl_platform_id handle)
{
  OpclPlatform *self = g_object_new (OPCL_TYPE_PLATFORM, NULL);

  self->handle = handle;
  self->name = opcl_info_dup_name (opcl_platform_info (handle), CL_PLATFORM_NAME);
  self->version = opcl_info_get_version (opcl_platform_info (handle), CL_PLATFORM_VERSION);
  return self;
}

gboolean
opcl_platform_is_pocl (OpclPlatform *self)
{
  return g_str_equal (self->name, "Portable Computing Language");
}

/**
 * opcl_platform_get_handle:
 * @self: an #OpclPlatform
 *
 * Gives the `cl_platform_id`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the platform's id
 */
cl_platform_id
opcl_platform_get_handle (OpclPlatform *self)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), NULL);

  return self->handle;
}

/**
 * opcl_platform_get_name:
 * @self: an #OpclPlatform
 *
 * Gives `CL_PLATFORM_NAME`, with no spaces at its ends.
 *
 * Returns: (transfer none): the driver's name for the platform
 */
const char *
opcl_platform_get_name (OpclPlatform *self)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), NULL);

  return self->name;
}

/**
 * opcl_platform_get_version:
 * @self: an #OpclPlatform
 *
 * Gives the number in `CL_PLATFORM_VERSION`.
 *
 * Returns: the OpenCL version: 120 for 1.2, 300 for 3.0
 */
guint
opcl_platform_get_version (OpclPlatform *self)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), 0);

  return self->version;
}

static GPtrArray *
list_devices (OpclPlatform *self, GError **error)
{
  cl_uint count = 0;
  cl_int status = clGetDeviceIDs (self->handle, CL_DEVICE_TYPE_ALL, 0, NULL, &count);

  if (status == CL_DEVICE_NOT_FOUND || (status == CL_SUCCESS && count == 0))
    return g_ptr_array_new ();
  if (!opcl_check (status, "clGetDeviceIDs", error))
    return NULL;

  g_autofree cl_device_id *handles = g_new0 (cl_device_id, count);
  if (!opcl_check (clGetDeviceIDs (self->handle, CL_DEVICE_TYPE_ALL, count, handles, NULL), "clGetDeviceIDs", error))
    return NULL;

  GPtrArray *devices = g_ptr_array_new ();
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (devices, opcl_device_new (self, handles[i]));
  return devices;
}

/**
 * opcl_platform_get_devices:
 * @self: an #OpclPlatform
 * @error: return location for an error
 *
 * Asks the driver on the first call. Having no device is not an error.
 *
 * Returns: (transfer none) (element-type OpclDevice): the devices
 */
GPtrArray *
opcl_platform_get_devices (OpclPlatform *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->devices_lock);

  if (self->devices == NULL)
    self->devices = list_devices (self, error);
  return self->devices;
}

/**
 * opcl_platform_open_context:
 * @self: an #OpclPlatform
 * @error: return location for an error
 *
 * Gives the one context that all of the platform's devices share. It is made on first use, and again after
 * opcl_context_close().
 *
 * Returns: (transfer full): the context
 */
OpclContext *
opcl_platform_open_context (OpclPlatform *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->context_lock);

  if (self->context == NULL || !opcl_context_check_open (self->context, NULL))
    {
      g_clear_object (&self->context);
      self->context = opcl_context_new (self, error);
    }
  return self->context != NULL ? g_object_ref (self->context) : NULL;
}

/**
 * opcl_platform_query:
 * @self: an #OpclPlatform
 * @id: (type guint32): such as `CL_PLATFORM_VENDOR`
 * @error: return location for an error
 *
 * Asks the driver for one attribute of the platform.
 *
 * Returns: (transfer full): the attribute, typed as for opcl_device_query()
 */
GVariant *
opcl_platform_query (OpclPlatform *self, cl_platform_info id, GError **error)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), NULL);

  return opcl_info_query (opcl_platform_info (self->handle), ATTRIBUTE_OWNER_PLATFORM, id, error);
}

/**
 * opcl_platform_query_all:
 * @self: an #OpclPlatform
 * @failures: (out) (optional) (transfer full): `a{ss}`, from the name of each refused attribute to that of the status
 *
 * Asks the driver for every attribute of the platform, with those of its extensions.
 *
 * Returns: (transfer full): `a{sv}` of every attribute that the platform should have, by `CL_` name
 */
GVariant *
opcl_platform_query_all (OpclPlatform *self, GVariant **failures)
{
  g_return_val_if_fail (OPCL_IS_PLATFORM (self), NULL);

  OpclInfo info = opcl_platform_info (self->handle);
  g_autofree char *extensions = opcl_info_dup_name (info, CL_PLATFORM_EXTENSIONS);

  return opcl_info_query_all (info, ATTRIBUTE_OWNER_PLATFORM, self->version, extensions, failures);
}
