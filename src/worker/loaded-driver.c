#include "worker/loaded-driver.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <link.h>

#include "base/fault.h"
#include "opcl/attributes/attributes.h"
#include "protocol/worker-calls.h"
#include "worker/capture.h"
#include "worker/cleanup-parent.h"
#include "worker/pocl-cache.h"

static const cl_device_info planning_attributes[] = {
  CL_DEVICE_NAME,
  CL_DEVICE_TYPE,
  CL_DEVICE_VERSION,
  CL_DRIVER_VERSION,
  CL_DEVICE_OPENCL_C_VERSION,
  CL_DEVICE_OPENCL_C_ALL_VERSIONS,
  CL_DEVICE_OPENCL_C_FEATURES,
  CL_DEVICE_EXTENSIONS,
  CL_DEVICE_ADDRESS_BITS,
  CL_DEVICE_MAX_COMPUTE_UNITS,
  CL_DEVICE_MAX_WORK_GROUP_SIZE,
  CL_DEVICE_MAX_WORK_ITEM_SIZES,
  CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
  CL_DEVICE_GLOBAL_MEM_SIZE,
  CL_DEVICE_MAX_MEM_ALLOC_SIZE,
  CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV,
  CL_DEVICE_LOCAL_MEM_SIZE,
  CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE,
  CL_DEVICE_SVM_CAPABILITIES,
  CL_DEVICE_IL_VERSION,
  CL_DEVICE_IMAGE_SUPPORT,
  CL_DEVICE_IMAGE2D_MAX_WIDTH,
  CL_DEVICE_IMAGE2D_MAX_HEIGHT,
  CL_DEVICE_IMAGE3D_MAX_WIDTH,
  CL_DEVICE_IMAGE3D_MAX_HEIGHT,
  CL_DEVICE_IMAGE3D_MAX_DEPTH,
  CL_DEVICE_BUILT_IN_KERNELS,
};

static OpclRuntime *runtime;
static char *loaded_library;
static GPtrArray *devices;

static gboolean
make_folder (const char *path, GError **error)
{
  return g_mkdir (path, 0700) == 0 || refuse (error, _ ("Cannot make the folder %s: %s."), path, g_strerror (errno));
}

/* Both loaders then see this driver alone. Its temporary files go where the parent will remove them, and its compiler
 * finds no stray header in the working folder. */
static gboolean
isolate (const char *library, GError **error)
{
  /* The Khronos loader puts no slash between the folder and a file's name. */
  g_autofree char *vendors = private_folder_get_path ("vendors/");
  g_autofree char *icd = private_folder_get_path ("vendors/driver.icd");
  g_autofree char *temporary = private_folder_get_path ("tmp");
  g_autofree char *working = private_folder_get_path ("working");
  if (!make_folder (vendors, error) || !make_folder (temporary, error) || !make_folder (working, error)
      || !g_file_set_contents_full (icd, library, -1, G_FILE_SET_CONTENTS_NONE, 0600, error))
    return FALSE;

  g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  g_unsetenv ("OCL_ICD_FILENAMES");
  g_setenv ("OCL_ICD_PLATFORM_SORT", "none", TRUE);
  g_setenv ("TMPDIR", temporary, TRUE);
  g_chdir (working);
  return TRUE;
}

/* The loader drops a driver that fails to load in silence. One that loads and offers no platform is merely idle. */
static gboolean
check_loadable (const char *library, GError **error)
{
  if (strchr (library, '/') && !g_file_test (library, G_FILE_TEST_EXISTS))
    return refuse (error, _ ("%s does not exist."), library);

  void *handle = dlopen (library, RTLD_LAZY | RTLD_LOCAL);
  if (handle == NULL)
    return refuse (error, _ ("It cannot be loaded: %s."), dlerror ());
  if (!dlsym (handle, "clGetExtensionFunctionAddress") && !dlsym (handle, "clIcdGetPlatformIDsKHR"))
    return refuse (error, _ ("%s is not an OpenCL driver."), library);
  return TRUE;
}

static GVariant *
get_planning_attributes (OpclDevice *device)
{
  GVariantDict values = G_VARIANT_DICT_INIT (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (planning_attributes); i++)
    {
      cl_device_info id = planning_attributes[i];
      g_autoptr (GVariant) value = opcl_device_query (device, id, NULL);
      if (value)
        g_variant_dict_insert_value (&values, attribute_find_by_id (ATTRIBUTE_OWNER_DEVICE, id)->cl_name, value);
    }
  return g_variant_ref_sink (g_variant_dict_end (&values));
}

static int
add_library (struct dl_phdr_info *library, size_t size, void *paths)
{
  if (g_path_is_absolute (library->dlpi_name))
    g_strv_builder_add (paths, library->dlpi_name);
  return 0;
}

static GStrv
list_libraries (void)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  dl_iterate_phdr (add_library, paths);
  return g_strv_builder_end (paths);
}

gboolean
serve_load (Channel *channel, LoadRequest *request, DeviceList *reply, GError **error)
{
  const char *library = request->library, *name, *value;
  GVariantIter environment;
  g_variant_iter_init (&environment, request->environment);
  if (!isolate (library, error))
    return FALSE;
  while (g_variant_iter_next (&environment, "{&s&s}", &name, &value))
    g_setenv (name, value, TRUE);
  if (strstr (library, "libpocl"))
    pocl_cache_provide ();
  /* These would have Oclgrind skip work-groups, or wait for a person. */
  g_unsetenv ("OCLGRIND_QUICK");
  g_unsetenv ("OCLGRIND_INTERACTIVE");

  capture_start ();
  OpclRuntime *opened = opcl_runtime_get (error);
  GPtrArray *platforms = opened ? opcl_runtime_get_platforms (opened) : NULL;
  if (platforms == NULL || (platforms->len == 0 && !check_loadable (library, error)))
    return FALSE;

  devices = g_ptr_array_new ();
  for (guint p = 0; p < platforms->len; p++)
    {
      GPtrArray *offered = opcl_platform_get_devices (platforms->pdata[p], error);
      if (offered == NULL)
        return FALSE;
      for (guint d = 0; d < offered->len; d++)
        {
          g_ptr_array_add (devices, offered->pdata[d]);
          *LIST_ADD (reply->devices) = (DeviceInfo){ p, g_strdup (opcl_platform_get_name (platforms->pdata[p])),
                                                     get_planning_attributes (offered->pdata[d]) };
        }
    }
  reply->libraries = list_libraries ();
  loaded_library = g_strdup (library);
  g_atomic_pointer_set (&runtime, opened);
  return TRUE;
}

OpclDevice *
loaded_driver_get_device (guint number, GError **error)
{
  if (runtime && number < devices->len)
    return devices->pdata[number];
  refuse (error, _ ("The driver no longer offers this device. Choose another."));
  return NULL;
}

OpclContext *
loaded_driver_get_context (OpclPlatform *platform, GError **error)
{
  static GMutex lock;
  static GHashTable *contexts; /* by platform */
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  contexts = contexts ?: g_hash_table_new (NULL, NULL);
  OpclContext *context = g_hash_table_lookup (contexts, platform);
  if (context == NULL && (context = opcl_platform_open_context (platform, error)))
    g_hash_table_insert (contexts, platform, context);
  return context;
}

GPtrArray *
loaded_driver_get_platforms (void)
{
  OpclRuntime *opened = g_atomic_pointer_get (&runtime);
  return opened ? opcl_runtime_get_platforms (opened) : NULL;
}

const char *
loaded_driver_get_library (void)
{
  return loaded_library;
}

gboolean
loaded_driver_is_simulator (void)
{
  return strstr (loaded_driver_get_library () ?: "", "liboclgrind") != NULL;
}
