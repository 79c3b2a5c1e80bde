#include "opcl/attributes/attributes.h"

static void
assert_has_ids (AttributeOwner owner, guint first, guint last)
{
  for (guint id = first; id <= last; id++)
    if (attribute_find_by_id (owner, id) == NULL)
      g_test_fail_printf ("No row for 0x%X", id);
}

/* The ranges of CL/cl.h. The gaps belong to extensions. */
static void
test_table_has_every_attribute_of_opencl_3 (void)
{
  assert_has_ids (ATTRIBUTE_OWNER_PLATFORM, 0x0900, 0x0907);
  assert_has_ids (ATTRIBUTE_OWNER_DEVICE, 0x1000, 0x1032);
  assert_has_ids (ATTRIBUTE_OWNER_DEVICE, 0x1034, 0x105E);
  assert_has_ids (ATTRIBUTE_OWNER_DEVICE, 0x1060, 0x1069);
  assert_has_ids (ATTRIBUTE_OWNER_DEVICE, 0x106F, 0x1072);
  assert_has_ids (ATTRIBUTE_OWNER_CONTEXT, 0x1080, 0x1083);
  g_assert_null (attribute_find ("CL_DEVICE_COLOUR"));
}

/* The ranges of CL/cl_ext.h. */
static void
test_table_has_the_attributes_of_extensions (void)
{
  static const guint ranges[][2] = {
    { 0x1033, 0x1033 }, { 0x105F, 0x105F }, { 0x106A, 0x106E }, { 0x1073, 0x1076 }, { 0x12A9, 0x12AA },
    { 0x204C, 0x204F }, { 0x4000, 0x4006 }, { 0x4030, 0x4034 }, { 0x4036, 0x4039 }, { 0x4040, 0x404C },
    { 0x4054, 0x4058 }, { 0x410B, 0x410D }, { 0x4190, 0x4194 }, { 0x41EA, 0x41EB }, { 0x4250, 0x4256 },
    { 0x12B9, 0x12BB }, { 0x4231, 0x4233 },
  };

  assert_has_ids (ATTRIBUTE_OWNER_PLATFORM, 0x2036, 0x2038);
  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    assert_has_ids (ATTRIBUTE_OWNER_DEVICE, ranges[i][0], ranges[i][1]);
}

static void
test_rows_are_unique_explained_and_in_group_order (void)
{
  for (guint i = 0; i < attribute_count (); i++)
    {
      const Attribute *row = attribute_at (i);

      g_assert_true (attribute_find (row->cl_name) == row);
      const Attribute *first = attribute_find_by_id (attribute_group_get_owner (row->group), row->id);
      g_assert_true (first == row || (first->kind == row->kind && first->since < row->since));
      g_assert_true (g_str_has_suffix (attribute_get_meaning (row), "."));
      g_assert_nonnull (attribute_group_get_name (row->group));
      g_assert_true (i == 0 || attribute_at (i - 1)->group <= row->group);
    }
}

static void
test_row_applies_by_version_or_extension (void)
{
  const Attribute *doubles = attribute_find ("CL_DEVICE_DOUBLE_FP_CONFIG");

  g_assert_true (attribute_applies (doubles, 120, NULL));
  g_assert_true (attribute_applies (doubles, 110, "cl_khr_fp64x cl_khr_fp64"));
  g_assert_false (attribute_applies (doubles, 110, "cl_khr_fp64x xcl_khr_fp64"));

  const Attribute *uuid = attribute_find ("CL_DEVICE_UUID_KHR");
  g_assert_true (attribute_applies (uuid, 310, NULL));
  g_assert_false (attribute_applies (uuid, 300, NULL));
}

static const char *const samples[][3] = {
  { "CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", "@t 0x40002", "global add, local min and max" },
  { "CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR", "@t 6", "work-group, sub-group" },
  { "CL_DEVICE_SPIRV_CAPABILITIES", "@at [4, 6, 9999]", "Addresses, Kernel, 0x270f" },
  { "CL_DEVICE_LOCAL_MEM_SIZE", "@t 49152", "48.0 KiB" },
  { "CL_DEVICE_MAX_CLOCK_FREQUENCY", "@t 1980", "1980 MHz" },
  { "CL_DEVICE_ADDRESS_BITS", "@t 64", "64 bits" },
  { "CL_DEVICE_IMAGE_PITCH_ALIGNMENT", "@t 1", "1 pixel" },
  { "CL_DEVICE_VENDOR_ID", "@t 4318", "0x10de" },
  { "CL_DEVICE_NUMERIC_VERSION", "@t 0x402003", "1.2.3" },
  { "CL_DEVICE_TYPE", "@t 0x105", "GPU, default, 0x100" },
  { "CL_DEVICE_DOUBLE_FP_CONFIG", "@t 0", "none" },
  { "CL_DEVICE_LOCAL_MEM_TYPE", "@t 1", "dedicated" },
  { "CL_DEVICE_LOCAL_MEM_TYPE", "@t 9", "0x9" },
  { "CL_DEVICE_AVAILABLE", "true", "yes" },
  { "CL_DEVICE_NAME", "'two\\nlines'", "two lines" },
  { "CL_DEVICE_EXTENSIONS", "'cl_a  cl_b '", "cl_a, cl_b" },
  { "CL_DEVICE_MAX_WORK_ITEM_SIZES", "@at [1024, 1024, 64]", "1024 × 1024 × 64" },
  { "CL_DEVICE_PARTITION_PROPERTIES", "@at [0x1086, 0x1087]", "equally, by counts" },
  { "CL_DEVICE_ILS_WITH_VERSION", "@a(su) [('SPIR-V', 0x401000)]", "SPIR-V 1.1.0" },
  { "CL_DEVICE_PCI_BUS_INFO_KHR", "@at [0, 193, 6, 1]", "0000:c1:06.1" },
  { "CL_DEVICE_TOPOLOGY_AMD", "@at []", "none" },
  { "CL_DEVICE_SUB_GROUP_SIZES_INTEL", "@at [8, 16]", "8, 16" },
  { "CL_DEVICE_LUID_KHR", "@ay [1, 171]", "01ab" },
  { "CL_DEVICE_LOCAL_MEM_SIZE", "'plenty'", "plenty" },
  { "CL_DEVICE_NAME", "(1, [2.5])", "(1, [2.5])" },
  { "CL_FROM_A_LATER_VERSION", "@t 7", "7" },
};

static void
test_values_are_formatted_for_people (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GVariant) value = g_variant_parse (NULL, samples[i][1], NULL, NULL, NULL);
      g_autofree char *text = attribute_format (attribute_find (samples[i][0]), value);
      g_auto (GStrv) parts = g_strsplit (text, "\u00a0", -1);
      g_autofree char *with_plain_spaces = g_strjoinv (" ", parts);

      g_assert_cmpstr (with_plain_spaces, ==, samples[i][2]);
    }
}

static void
test_every_row_formats_a_value_of_any_type (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    for (guint j = 0; j < attribute_count (); j++)
      {
        g_autoptr (GVariant) value = g_variant_parse (NULL, samples[i][1], NULL, NULL, NULL);
        g_autofree char *text = attribute_format (attribute_at (j), value);

        g_assert_true (*text != '\0' && g_utf8_validate (text, -1, NULL));
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/opcl/attributes/table-has-every-attribute-of-opencl-3",
                   test_table_has_every_attribute_of_opencl_3);
  g_test_add_func ("/opcl/attributes/table-has-the-attributes-of-extensions",
                   test_table_has_the_attributes_of_extensions);
  g_test_add_func ("/opcl/attributes/rows-are-unique-explained-and-in-group-order",
                   test_rows_are_unique_explained_and_in_group_order);
  g_test_add_func ("/opcl/attributes/row-applies-by-version-or-extension", test_row_applies_by_version_or_extension);
  g_test_add_func ("/opcl/attributes/values-are-formatted-for-people", test_values_are_formatted_for_people);
  g_test_add_func ("/opcl/attributes/every-row-formats-a-value-of-any-type",
                   test_every_row_formats_a_value_of_any_type);
  return g_test_run ();
}
