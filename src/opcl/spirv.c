/* Programs from SPIR-V. Drivers trust a module, so its outline is checked first. */

#include "opcl/program-private.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <string.h>

/* A vendor's OpenCL 1.2 library in the loader's place lacks it. */
#pragma weak clCreateProgramWithIL

#define SPIRV_MAGIC 0x07230203
#define HEADER_WORDS 5
#define OP_CAPABILITY 17
#define OP_FUNCTION 54
#define OP_FUNCTION_END 56
#define CAPABILITY_KERNEL 6

/* A copy, aligned and in the host's byte order; NULL if it is not SPIR-V. */
static guint32 *
copy_words (GBytes *module)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (module, &size);
  if (size < HEADER_WORDS * sizeof (guint32))
    return NULL;

  g_autofree guint32 *words = g_memdup2 (data, size);
  if (words[0] == GUINT32_SWAP_LE_BE (SPIRV_MAGIC))
    for (gsize i = 0; i < size / sizeof *words; i++)
      words[i] = GUINT32_SWAP_LE_BE (words[i]);
  return words[0] == SPIRV_MAGIC ? g_steal_pointer (&words) : NULL;
}

static gboolean
check_outline (const guint32 *words, gsize size, GError **error)
{
  gsize count = size / sizeof *words, at = HEADER_WORDS;
  guint begun = 0, ended = 0;
  gboolean is_for_opencl = FALSE;

  while (at < count)
    {
      guint length = words[at] >> 16, opcode = words[at] & 0xffff;
      if (length == 0 || length > count - at)
        break;
      is_for_opencl |= opcode == OP_CAPABILITY && length == 2 && words[at + 1] == CAPABILITY_KERNEL;
      begun += opcode == OP_FUNCTION;
      ended += opcode == OP_FUNCTION_END;
      at += length;
    }

  if (at * sizeof *words != size || begun == 0 || begun != ended)
    return opcl_fail (error, CL_INVALID_VALUE,
                      _ ("The SPIR-V module is cut short, damaged or without any function. Compile it again."));
  return is_for_opencl
         || opcl_fail (error, CL_INVALID_VALUE,
                       _ ("The SPIR-V module is a shader for Vulkan or OpenGL. Compile one from OpenCL C instead."));
}

/* As in a module's header: 0x10200 for 1.2. It is 0 for a device that takes no SPIR-V. */
static guint32
get_newest_version (OpclDevice *device)
{
  if (opcl_device_get_version (device) < 210 && !opcl_device_has_extension (device, "cl_khr_il_program"))
    return 0;

  g_autofree char *list = opcl_device_dup_text (device, CL_DEVICE_IL_VERSION);
  guint32 newest = 0;
  guint major, minor;
  for (const char *at = list; (at = strstr (at, "SPIR-V_")) != NULL; at++)
    if (sscanf (at, "SPIR-V_%2u.%2u", &major, &minor) == 2)
      newest = MAX (newest, major << 16 | minor << 8);
  return newest;
}

static gboolean
check_version (OpclPlatform *platform, guint32 version, GError **error)
{
  GPtrArray *devices = opcl_platform_get_devices (platform, NULL);
  guint32 newest = 0;

  for (guint i = 0; i < devices->len; i++)
    newest = MAX (newest, get_newest_version (devices->pdata[i]));

  if (newest == 0)
    return opcl_fail (error, CL_INVALID_OPERATION,
                      _ ("No device of the platform \"%s\" takes SPIR-V. Build from source, or choose another device."),
                      opcl_platform_get_name (platform));
  return version <= newest
         || opcl_fail (
             error, CL_INVALID_VALUE,
             _ ("The module is SPIR-V %u.%u, but the platform \"%s\" takes %u.%u at most. Compile it for that "
                "version: llvm-spirv has --spirv-max-version."),
             version >> 16, version >> 8 & 0xff, opcl_platform_get_name (platform), newest >> 16, newest >> 8 & 0xff);
}

/**
 * opcl_program_new_from_spirv:
 * @context: an open context, with a device that has OpenCL 2.1's intermediate languages or `cl_khr_il_program`
 * @module: SPIR-V for OpenCL, in either byte order
 * @error: return location for an error
 *
 * Makes a program of a SPIR-V module, to build or to compile.
 *
 * Returns: (transfer full): a new program, not yet built
 */
OpclProgram *
opcl_program_new_from_spirv (OpclContext *context, GBytes *module, GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context) && module != NULL, NULL);

  g_autofree guint32 *words = copy_words (module);
  if (words == NULL)
    {
      opcl_fail (
          error, CL_INVALID_VALUE,
          _ ("This is not a SPIR-V module. Make one with clang and llvm-spirv, or from assembly with spirv-as."));
      return NULL;
    }

  OpclPlatform *platform = opcl_context_get_platform (context);
  gsize size = g_bytes_get_size (module);
  if (!opcl_context_check_open (context, error) || !check_outline (words, size, error)
      || !check_version (platform, words[1], error))
    return NULL;

  gboolean in_core = opcl_platform_get_version (platform) >= 210;
  const char *call = in_core ? "clCreateProgramWithIL" : "clCreateProgramWithILKHR";
  clCreateProgramWithILKHR_fn create = in_core
                                           ? clCreateProgramWithIL
                                           : (clCreateProgramWithILKHR_fn) clGetExtensionFunctionAddressForPlatform (
                                               opcl_platform_get_handle (platform), call);

  cl_int status = CL_INVALID_OPERATION;
  cl_program handle = create != NULL ? create (opcl_context_get_handle (context), words, size, &status) : NULL;
  return opcl_program_wrap (context, handle, status, call, error);
}
