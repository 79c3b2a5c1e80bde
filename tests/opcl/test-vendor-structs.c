/* No CPU driver answers with these structs, so this program stands in for the loader's clGetDeviceInfo. */

#include "opcl/opcl.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <string.h>

static const cl_device_pci_bus_info_khr address = { 1, 0xC1, 6, 2 };
static const cl_uchar topology[24] = { 1, [21] = 0xC1, 6, 2 };
static const cl_device_integer_dot_product_acceleration_properties_khr forms = {
  .unsigned_accelerated = CL_TRUE, .accumulating_saturating_mixed_signedness_accelerated = CL_TRUE
};
static const cl_queue_family_properties_intel families[] = { { 3, 0, 4, "ccs" }, { 2, 0x100, 1, "bcs" } };
static const cl_uint registers[] = { 32, 64 };

static const struct
{
  cl_device_info id;
  gconstpointer data;
  gsize size;
  const char *expected;
} answers[] = {
  { CL_DEVICE_PCI_BUS_INFO_KHR, &address, sizeof address, "[1, 193, 6, 2]" },
  { CL_DEVICE_TOPOLOGY_AMD, topology, sizeof topology, "[0, 193, 6, 2]" },
  { CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, &forms, sizeof forms, "34" },
  { CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL, families, sizeof families,
    "'ccs count=4 properties=0x3 capabilities=0x0; bcs count=1 properties=0x2 capabilities=0x100'" },
  { CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM, registers, sizeof registers, "[32, 64]" },
};

cl_int
clGetDeviceInfo (cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                 size_t *param_value_size_ret)
{
  for (gsize i = 0; i < G_N_ELEMENTS (answers); i++)
    if (answers[i].id == param_name)
      {
        if (param_value != NULL)
          memcpy (param_value, answers[i].data, MIN (answers[i].size, param_value_size));
        if (param_value_size_ret != NULL)
          *param_value_size_ret = answers[i].size;
        return CL_SUCCESS;
      }

  typeof (clGetDeviceInfo) *real = dlsym (RTLD_NEXT, "clGetDeviceInfo");
  return real (device, param_name, param_value_size, param_value, param_value_size_ret);
}

static void
test_structs_of_extensions_are_read_field_by_field (void)
{
  OpclDevice *device = opcl_runtime_get_default_device (opcl_runtime_get (NULL), NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (answers); i++)
    {
      g_autoptr (GVariant) value = opcl_device_query (device, answers[i].id, NULL);
      g_autofree char *text = g_variant_print (value, FALSE);
      g_assert_cmpstr (text, ==, answers[i].expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/opcl/vendor-structs/are-read-field-by-field", test_structs_of_extensions_are_read_field_by_field);
  return g_test_run ();
}
