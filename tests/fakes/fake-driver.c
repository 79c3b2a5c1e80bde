/* An ICD driver with one device, which plays what real drivers cannot be made to. Words in the name of the library's
 * file choose how it behaves, so a test copies it to a name such as "libhostile-failing.so":
 *
 *   crash, hang   when asked for its devices
 *   idle          offers no device
 *   hostile       its strings hold quotes, markup, control bytes and invalid UTF-8
 *   failing       CL_DEVICE_MAX_CLOCK_FREQUENCY fails with CL_OUT_OF_RESOURCES
 *   jealous       crashes when PoCL is in the process
 *   twin          its platform is "Fake twin", whatever else the name holds
 *   stuck         hangs when asked to build
 *   slow          takes two seconds to list its devices
 *   builtin       runs one built-in kernel: see built-in.c
 *   abandons      with "builtin": is a GPU whose launches fail; after two seconds with "watchdog", and as
 *                 NVIDIA's do after a bad access with "illegal"
 *   drops         with "builtin": fails its first launch and goes on with the queue, as ROCm does
 *
 * It has no compiler: every build fails. */

#include "fake-driver.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define HOSTILE "\"q\" 'a' \\ <b>&amp;</i> | `*_ %s%n \x01\x1b[31m\t\n \xff\xc3( end"

/* It has no state, so one object is its platform, device, context, queue and program. */
static const cl_icd_dispatch *object = &dispatch;
#define OBJECT ((void *) &object)

static const char *
get_own_path (void)
{
  Dl_info info;
  dladdr (&dispatch, &info);
  return info.dli_fname;
}

bool
plays (const char *word)
{
  return strstr (basename (get_own_path ()), word) != NULL;
}

cl_int
give (const void *answer, size_t length, QUERY)
{
  if (value && size < length)
    return CL_INVALID_VALUE;
  if (value)
    memcpy (value, answer, length);
  if (size_out)
    *size_out = length;
  return CL_SUCCESS;
}

/* "Fake slow device" for libslow.so. */
static cl_int
give_name (const char *suffix, QUERY)
{
  const char *word = plays ("twin") ? "twin" : basename (get_own_path ()) + strlen ("lib");
  char name[512];
  snprintf (name, sizeof name, "Fake %.*s%s%s", (int) strcspn (word, "."), word, suffix,
            plays ("hostile") ? " " HOSTILE : "");
  return GIVE_TEXT (name);
}

static cl_int
get_platform_info (cl_platform_id platform, cl_platform_info name, QUERY)
{
  switch (name)
    {
    case CL_PLATFORM_NAME:
      return give_name ("", size, value, size_out);
    case CL_PLATFORM_VENDOR:
      return give_name (" vendor", size, value, size_out);
    case CL_PLATFORM_VERSION:
      return GIVE_TEXT ("OpenCL 1.2 fake");
    case CL_PLATFORM_PROFILE:
      return GIVE_TEXT ("FULL_PROFILE");
    case CL_PLATFORM_EXTENSIONS:
      return GIVE_TEXT ("cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return GIVE_TEXT ("FAKE");
    default:
      return CL_INVALID_VALUE;
    }
}

static int
is_pocl (struct dl_phdr_info *library, size_t size, void *unused)
{
  return strstr (library->dlpi_name, "libpocl") != NULL;
}

static cl_device_type
get_type (void)
{
  return plays ("abandons") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ACCELERATOR;
}

static cl_int
get_device_ids (cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices, cl_uint *count)
{
  static bool slept;
  if (plays ("crash") || (plays ("jealous") && dl_iterate_phdr (is_pocl, NULL)))
    {
      /* A sanitizer would report the signal as a fault of the worker. */
      signal (SIGSEGV, SIG_DFL);
      raise (SIGSEGV);
    }
  while (plays ("hang"))
    pause ();
  if (plays ("slow") && !slept)
    slept = sleep (2) == 0;

  bool offered = !plays ("idle") && (type & (get_type () | CL_DEVICE_TYPE_DEFAULT));
  if (count)
    *count = offered;
  if (offered && devices)
    *devices = OBJECT;
  return offered ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int
get_device_info (cl_device_id device, cl_device_info name, QUERY)
{
  switch (name)
    {
    case CL_DEVICE_NAME:
      return give_name (" device", size, value, size_out);
    case CL_DEVICE_VENDOR:
      return give_name (" vendor", size, value, size_out);
    case CL_DRIVER_VERSION:
      return give_name (" 1.0", size, value, size_out);
    case CL_DEVICE_VERSION:
      return GIVE_TEXT ("OpenCL 1.2 fake");
    case CL_DEVICE_OPENCL_C_VERSION:
      return GIVE_TEXT ("OpenCL C 1.2 fake");
    case CL_DEVICE_PROFILE:
      return GIVE_TEXT ("FULL_PROFILE");
    case CL_DEVICE_BUILT_IN_KERNELS:
      return GIVE_TEXT (plays ("hostile") ? HOSTILE : plays ("builtin") ? BUILT_IN_KERNEL : "");
    case CL_DEVICE_EXTENSIONS:
      return GIVE_TEXT (plays ("hostile") ? HOSTILE : "");
    case CL_DEVICE_TYPE:
      return GIVE (cl_device_type, get_type ());
    case CL_DEVICE_PLATFORM:
      return GIVE (void *, OBJECT);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_ENDIAN_LITTLE:
      return GIVE (cl_bool, CL_TRUE);
    case CL_DEVICE_IMAGE_SUPPORT:
      return GIVE (cl_bool, CL_FALSE);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
      return plays ("failing") ? CL_OUT_OF_RESOURCES : GIVE (cl_uint, 1000);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS:
      return GIVE (cl_uint, 3);
    case CL_DEVICE_ADDRESS_BITS:
      return GIVE (cl_uint, 64);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
      return GIVE (cl_uint, 1024);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return GIVE (size_t, 256);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return GIVE (size_t, 256, 256, 256);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return GIVE (cl_ulong, 1 << 30);
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
      return GIVE (cl_ulong, 1 << 16);
    default:
      return CL_INVALID_VALUE;
    }
}

static cl_int
get_context_info (cl_context context, cl_context_info name, QUERY)
{
  switch (name)
    {
    case CL_CONTEXT_REFERENCE_COUNT:
    case CL_CONTEXT_NUM_DEVICES:
      return GIVE (cl_uint, 1);
    case CL_CONTEXT_DEVICES:
      return GIVE (void *, OBJECT);
    case CL_CONTEXT_PROPERTIES:
      return GIVE (cl_context_properties, CL_CONTEXT_PLATFORM, (cl_context_properties) OBJECT, 0);
    default:
      return CL_INVALID_VALUE;
    }
}

static void *
create (cl_int *status)
{
  if (status)
    *status = CL_SUCCESS;
  return OBJECT;
}

static cl_context
create_context (const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
                void (*notify) (const char *, const void *, size_t, void *), void *data, cl_int *status)
{
  return create (status);
}

static cl_command_queue
create_queue (cl_context context, cl_device_id device, cl_command_queue_properties properties, cl_int *status)
{
  return create (status);
}

static cl_program
create_program (cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *status)
{
  return create (status);
}

static cl_int
build_program (cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
               void (*notify) (cl_program, void *), void *data)
{
  while (plays ("stuck"))
    pause ();
  return CL_BUILD_PROGRAM_FAILURE;
}

static cl_int
get_build_info (cl_program program, cl_device_id device, cl_program_build_info name, QUERY)
{
  return name == CL_PROGRAM_BUILD_LOG ? GIVE_TEXT ("fatal error: cannot open file 'fake-builtins.bc'")
                                      : CL_INVALID_VALUE;
}

static cl_int
get_image_formats (cl_context context, cl_mem_flags flags, cl_mem_object_type type, cl_uint room,
                   cl_image_format *formats, cl_uint *count)
{
  if (count)
    *count = 0;
  return CL_SUCCESS;
}

static cl_int
succeed (void *handle)
{
  return CL_SUCCESS;
}

static cl_int
get_platform_ids (cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
  if (plays ("builtin"))
    add_built_in_kernel ();
  if (platforms)
    *platforms = OBJECT;
  if (count)
    *count = 1;
  return CL_SUCCESS;
}

void *
clGetExtensionFunctionAddress (const char *name)
{
  if (strcmp (name, "clIcdGetPlatformIDsKHR") == 0)
    return get_platform_ids;
  return strcmp (name, "clGetPlatformInfo") == 0 ? get_platform_info : NULL;
}

cl_icd_dispatch dispatch = {
  .clGetPlatformInfo = get_platform_info,
  .clGetDeviceIDs = get_device_ids,
  .clGetDeviceInfo = get_device_info,
  .clCreateContext = create_context,
  .clGetContextInfo = get_context_info,
  .clGetSupportedImageFormats = get_image_formats,
  .clCreateCommandQueue = create_queue,
  .clCreateProgramWithSource = create_program,
  .clBuildProgram = build_program,
  .clGetProgramBuildInfo = get_build_info,
  .clRetainContext = (void *) succeed,
  .clReleaseContext = (void *) succeed,
  .clReleaseCommandQueue = (void *) succeed,
  .clReleaseProgram = (void *) succeed,
  .clFinish = (void *) succeed,
};
