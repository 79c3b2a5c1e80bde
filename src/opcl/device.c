#include "opcl/private.h"

struct _OpclDevice
{
  GObject parent_instance;
  OpclPlatform *platform;
  cl_device_id handle;
  char *name;
  char *extensions;
  guint version;
};

G_DEFINE_FINAL_TYPE (OpclDevice, opcl_device, G_TYPE_OBJECT)

static void
opcl_device_class_init (OpclDeviceClass *klass)
{
}

static void
opcl_device_init (OpclDevice *self)
{
}

OpclDevice *
opcl_device_new (OpclPlatform *platform, cl_device_id handle)
{
  OpclDevice *self = g_object_new (OPCL_TYPE_DEVICE, NULL);
  OpclInfo info = opcl_device_info (handle);

  self->platform = platform;
  self->handle = handle;
  self->name = opcl_info_dup_name (info, CL_DEVICE_NAME);
  self->extensions = opcl_info_dup_name (info, CL_DEVICE_EXTENSIONS);
  self->version = opcl_info_get_version (info, CL_DEVICE_VERSION);
  return self;
}

char *
opcl_device_dup_text (OpclDevice *self, cl_device_info id)
{
  return opcl_info_dup_name (opcl_device_info (self->handle), id);
}

/**
 * opcl_device_get_handle:
 * @self: an #OpclDevice
 *
 * Gives the `cl_device_id`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the device's id
 */
cl_device_id
opcl_device_get_handle (OpclDevice *self)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  return self->handle;
}

/**
 * opcl_device_get_platform:
 * @self: an #OpclDevice
 *
 * Gives the device's platform.
 *
 * Returns: (transfer none): the platform that lists the device
 */
OpclPlatform *
opcl_device_get_platform (OpclDevice *self)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  return self->platform;
}

/**
 * opcl_device_get_name:
 * @self: an #OpclDevice
 *
 * Gives `CL_DEVICE_NAME`, with no spaces at its ends.
 *
 * Returns: (transfer none): the driver's name for the device
 */
const char *
opcl_device_get_name (OpclDevice *self)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  return self->name;
}

/**
 * opcl_device_get_version:
 * @self: an #OpclDevice
 *
 * Gives the number in `CL_DEVICE_VERSION`.
 *
 * Returns: the OpenCL version: 120 for 1.2, 300 for 3.0
 */
guint
opcl_device_get_version (OpclDevice *self)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), 0);

  return self->version;
}

/**
 * opcl_device_has_extension:
 * @self: an #OpclDevice
 * @extension: a whole name, such as "cl_khr_fp64"
 *
 * Looks for an extension in `CL_DEVICE_EXTENSIONS`.
 *
 * Returns: whether the device lists it
 */
gboolean
opcl_device_has_extension (OpclDevice *self, const char *extension)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), FALSE);

  return attribute_words_contain (self->extensions, extension);
}

/**
 * opcl_device_query:
 * @self: an #OpclDevice
 * @id: (type guint32): such as `CL_DEVICE_LOCAL_MEM_SIZE`
 * @error: return location for an error
 *
 * Numbers, enums and bit fields are `t`, booleans `b`, strings `s`, lists of numbers `at`, and lists of names with
 * versions `a(su)`. Handles of platforms and devices are given as their names.
 *
 * Returns: (transfer full): the attribute
 */
GVariant *
opcl_device_query (OpclDevice *self, cl_device_info id, GError **error)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  return opcl_info_query (opcl_device_info (self->handle), ATTRIBUTE_OWNER_DEVICE, id, error);
}

/**
 * opcl_device_query_number:
 * @self: an #OpclDevice
 * @id: (type guint32): a number, enum, bit field or boolean, such as `CL_DEVICE_MAX_COMPUTE_UNITS`
 *
 * Like opcl_device_query(), for an attribute that is a plain number.
 *
 * Returns: the attribute, or 0 if the device has no such number
 */
guint64
opcl_device_query_number (OpclDevice *self, cl_device_info id)
{
  g_autoptr (GVariant) value = opcl_device_query (self, id, NULL);

  if (value == NULL)
    return 0;
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_BOOLEAN))
    return g_variant_get_boolean (value);
  return g_variant_is_of_type (value, G_VARIANT_TYPE_UINT64) ? g_variant_get_uint64 (value) : 0;
}

/**
 * opcl_device_query_all:
 * @self: an #OpclDevice
 * @failures: (out) (optional) (transfer full): `a{ss}`, from the name of each refused attribute to that of the status
 *
 * Asks the driver for every attribute of the device, with those of its extensions.
 *
 * Returns: (transfer full): `a{sv}` of every attribute that the device should have, by `CL_` name
 */
GVariant *
opcl_device_query_all (OpclDevice *self, GVariant **failures)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  return opcl_info_query_all (opcl_device_info (self->handle), ATTRIBUTE_OWNER_DEVICE, self->version, self->extensions,
                              failures);
}

/**
 * opcl_device_get_queue:
 * @self: an #OpclDevice
 * @error: return location for an error
 *
 * Gives the device's in-order, profiling queue. It is made on first use, and lasts until the platform's context is
 * closed.
 *
 * Returns: (type gpointer) (transfer none): the queue
 */
cl_command_queue
opcl_device_get_queue (OpclDevice *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  g_autoptr (OpclContext) context = opcl_platform_open_context (self->platform, error);

  return context != NULL ? opcl_context_get_queue (context, self, error) : NULL;
}

/**
 * opcl_device_finish:
 * @self: an #OpclDevice
 * @error: return location for an error
 *
 * Waits for all that is in the device's queue.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_device_finish (OpclDevice *self, GError **error)
{
  cl_command_queue queue = opcl_device_get_queue (self, error);

  return queue != NULL && opcl_check (clFinish (queue), "clFinish", error);
}
