#include "opcl/private.h"

#include "config.h"

#include <CL/cl_ext.h>

struct _OpclRuntime
{
  GObject parent_instance;
  GPtrArray *platforms;
};

G_DEFINE_FINAL_TYPE (OpclRuntime, opcl_runtime, G_TYPE_OBJECT)

static void
opcl_runtime_class_init (OpclRuntimeClass *klass)
{
}

static void
opcl_runtime_init (OpclRuntime *self)
{
}

/* Runs before main(), so that a program that keeps the translations elsewhere can bind them again. */
__attribute__ ((constructor)) static void
bind_translations (void)
{
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

static OpclRuntime *
open_runtime (GError **error)
{
  cl_uint count = 0;
  cl_int status = clGetPlatformIDs (0, NULL, &count);

  if (status == CL_PLATFORM_NOT_FOUND_KHR)
    count = 0;
  else if (!opcl_check (status, "clGetPlatformIDs", error))
    return NULL;

  g_autofree cl_platform_id *handles = g_new0 (cl_platform_id, count);
  if (count > 0 && !opcl_check (clGetPlatformIDs (count, handles, NULL), "clGetPlatformIDs", error))
    return NULL;

  OpclRuntime *self = g_object_new (OPCL_TYPE_RUNTIME, NULL);
  self->platforms = g_ptr_array_new ();
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (self->platforms, opcl_platform_new (handles[i]));
  return self;
}

/**
 * opcl_runtime_get:
 * @error: return location for an error
 *
 * Loads the drivers on the first call. Having none is not an error.
 *
 * Returns: (transfer none): the one runtime, which lasts as long as the process
 */
OpclRuntime *
opcl_runtime_get (GError **error)
{
  static GMutex lock;
  static OpclRuntime *runtime;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (runtime == NULL)
    runtime = open_runtime (error);
  return runtime;
}

/**
 * opcl_runtime_get_platforms:
 * @self: an #OpclRuntime
 *
 * Lists the platforms, in the ICD loader's order.
 *
 * Returns: (transfer none) (element-type OpclPlatform): the platforms; empty if there is no driver
 */
GPtrArray *
opcl_runtime_get_platforms (OpclRuntime *self)
{
  g_return_val_if_fail (OPCL_IS_RUNTIME (self), NULL);

  return self->platforms;
}

/**
 * opcl_runtime_get_default_device:
 * @self: an #OpclRuntime
 * @error: set to `CL_DEVICE_NOT_FOUND` if no platform has a device
 *
 * Chooses a device for a program that has no preference.
 *
 * Returns: (transfer none): the first GPU, or else the first device
 */
OpclDevice *
opcl_runtime_get_default_device (OpclRuntime *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_RUNTIME (self), NULL);

  OpclDevice *first = NULL;

  for (guint i = 0; i < self->platforms->len; i++)
    {
      GPtrArray *devices = opcl_platform_get_devices (self->platforms->pdata[i], NULL);

      for (guint j = 0; devices != NULL && j < devices->len; j++)
        {
          if (opcl_device_query_number (devices->pdata[j], CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU)
            return devices->pdata[j];
          if (first == NULL)
            first = devices->pdata[j];
        }
    }

  if (first == NULL)
    opcl_fail (error, CL_DEVICE_NOT_FOUND, _ ("There is no OpenCL device. Install a driver: PoCL runs on any CPU."));
  return first;
}

enum
{
  LOADER_VERSION = 2,
  LOADER_NAME = 3,
};

static cl_int
get_loader_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  cl_int (*get) (cl_uint, size_t, void *, size_t *) = clGetExtensionFunctionAddress (info->call);

  return get != NULL ? get (id, size, value, size_out) : CL_INVALID_OPERATION;
}

static const OpclInfo loader_info = { "clGetICDLoaderInfoOCLICD", get_loader_info };

/**
 * opcl_loader_dup_name:
 *
 * Asks the ICD loader for its name.
 *
 * Returns: (transfer full) (nullable): the ICD loader's name. Older Khronos loaders give none.
 */
char *
opcl_loader_dup_name (void)
{
  return opcl_info_dup_string (loader_info, LOADER_NAME);
}

/**
 * opcl_loader_dup_version:
 *
 * Asks the ICD loader for its version.
 *
 * Returns: (transfer full) (nullable): the ICD loader's version. Older Khronos loaders give none.
 */
char *
opcl_loader_dup_version (void)
{
  return opcl_info_dup_string (loader_info, LOADER_VERSION);
}
