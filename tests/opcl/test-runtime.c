#include "fixture.h"

#include <dlfcn.h>

/* These two stand in for the loader's, to play a driver that fails. */
static cl_int platforms_status = CL_SUCCESS;
static cl_int devices_status = CL_SUCCESS;

cl_int
clGetPlatformIDs (cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
  typeof (clGetPlatformIDs) *real = dlsym (RTLD_NEXT, "clGetPlatformIDs");

  return platforms_status != CL_SUCCESS ? platforms_status : real (num_entries, platforms, num_platforms);
}

cl_int
clGetDeviceIDs (cl_platform_id platform, cl_device_type device_type, cl_uint num_entries, cl_device_id *devices,
                cl_uint *num_devices)
{
  return devices_status;
}

static void
test_no_driver_is_an_empty_list (void)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }

  Fixture f = { 0 };
  g_setenv ("OCL_ICD_VENDORS", g_test_get_filename (G_TEST_DIST, "opcl", "vendors", NULL), TRUE);
  OpclRuntime *runtime = opcl_runtime_get (&f.error);

  assert_ok (&f, runtime);
  g_assert_cmpuint (opcl_runtime_get_platforms (runtime)->len, ==, 0);
  assert_fails (&f, opcl_context_open_default (&f.error), CL_DEVICE_NOT_FOUND);
}

static void
test_failed_listing_is_an_error_and_no_device_is_not (void)
{
  Fixture f = { 0 };

  platforms_status = CL_OUT_OF_HOST_MEMORY;
  assert_fails (&f, opcl_runtime_get (&f.error), CL_OUT_OF_HOST_MEMORY);

  platforms_status = CL_SUCCESS;
  devices_status = CL_OUT_OF_RESOURCES;
  OpclPlatform *platform = opcl_runtime_get_platforms (opcl_runtime_get (&f.error))->pdata[0];
  assert_fails (&f, opcl_platform_get_devices (platform, &f.error), CL_OUT_OF_RESOURCES);

  devices_status = CL_DEVICE_NOT_FOUND;
  g_assert_cmpuint (opcl_platform_get_devices (platform, &f.error)->len, ==, 0);
  assert_fails (&f, opcl_platform_open_context (platform, &f.error), CL_DEVICE_NOT_FOUND);
}

static void
test_statuses_have_names (void)
{
  g_assert_cmpstr (opcl_status_get_name (-54), ==, "CL_INVALID_WORK_GROUP_SIZE");
  g_assert_cmpstr (opcl_status_get_name (-72), ==, "CL_MAX_SIZE_RESTRICTION_EXCEEDED");
  g_assert_cmpstr (opcl_status_get_name (-9999), ==, "-9999");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/opcl/runtime/no-driver-is-an-empty-list", test_no_driver_is_an_empty_list);
  g_test_add_func ("/opcl/runtime/failed-listing-is-an-error-and-no-device-is-not",
                   test_failed_listing_is_an_error_and_no_device_is_not);
  g_test_add_func ("/opcl/runtime/statuses-have-names", test_statuses_have_names);
  return g_test_run ();
}
