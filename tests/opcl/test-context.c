#include "fixture.h"

static void
test_runtime_is_opened_once_and_owns_the_platform (Fixture *f)
{
  OpclRuntime *runtime = opcl_runtime_get (NULL);
  GPtrArray *platforms = opcl_runtime_get_platforms (runtime);
  cl_platform_id id;

  g_assert_true (runtime == opcl_runtime_get (NULL));
  g_assert_cmpuint (platforms->len, ==, 1);
  g_assert_true (platforms->pdata[0] == f->platform);
  clGetPlatformIDs (1, &id, NULL);
  g_assert_true (opcl_platform_get_handle (f->platform) == id);
}

static void
test_names_and_versions_are_the_drivers (Fixture *f)
{
  char text[256];
  guint version = opcl_platform_get_version (f->platform);
  g_autofree char *prefix = g_strdup_printf ("OpenCL %u.%u ", version / 100, version / 10 % 10);

  clGetPlatformInfo (opcl_platform_get_handle (f->platform), CL_PLATFORM_NAME, sizeof text, text, NULL);
  g_assert_cmpstr (opcl_platform_get_name (f->platform), ==, text);
  clGetPlatformInfo (opcl_platform_get_handle (f->platform), CL_PLATFORM_VERSION, sizeof text, text, NULL);
  g_assert_true (g_str_has_prefix (text, prefix));
  clGetDeviceInfo (opcl_device_get_handle (f->device), CL_DEVICE_NAME, sizeof text, text, NULL);
  g_assert_cmpstr (opcl_device_get_name (f->device), ==, g_strstrip (text));
  g_assert_cmpuint (opcl_device_get_version (f->device), ==, version);
}

static void
test_context_is_shared_and_knows_its_platform (Fixture *f)
{
  g_autoptr (OpclContext) again = opcl_context_open_default (&f->error);

  g_assert_true (again == f->context);
  g_assert_true (opcl_context_get_platform (f->context) == f->platform);
}

static void
test_attributes_are_typed (Fixture *f)
{
  cl_device_id id = opcl_device_get_handle (f->device);
  cl_uint units;
  cl_ulong memory;
  gsize sizes[3];

  clGetDeviceInfo (id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
  clGetDeviceInfo (id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof memory, &memory, NULL);
  clGetDeviceInfo (id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sizes, sizes, NULL);
  g_assert_cmpuint (opcl_device_query_number (f->device, CL_DEVICE_MAX_COMPUTE_UNITS), ==, units);
  g_assert_cmpuint (opcl_device_query_number (f->device, CL_DEVICE_LOCAL_MEM_SIZE), ==, memory);
  g_assert_cmpuint (opcl_device_query_number (f->device, CL_DEVICE_AVAILABLE), ==, 1);

  g_autoptr (GVariant) list = opcl_device_query (f->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, &f->error);
  g_autoptr (GVariant) expected =
      g_variant_new_parsed ("[%t, %t, %t]", (guint64) sizes[0], (guint64) sizes[1], (guint64) sizes[2]);
  g_assert_cmpvariant (list, expected);

  g_autoptr (GVariant) platform = opcl_device_query (f->device, CL_DEVICE_PLATFORM, &f->error);
  g_assert_cmpstr (g_variant_get_string (platform, NULL), ==, opcl_platform_get_name (f->platform));
  g_assert_true (opcl_device_has_extension (f->device, "cl_khr_byte_addressable_store"));
  g_assert_false (opcl_device_has_extension (f->device, "cl_khr_byte"));
  assert_fails (f, opcl_platform_query (f->platform, CL_DEVICE_NAME, &f->error), CL_INVALID_VALUE);
}

static void
test_all_attributes_follow_the_version (Fixture *f)
{
  g_autoptr (GVariant) failures = NULL;
  g_autoptr (GVariant) device = opcl_device_query_all (f->device, &failures);
  g_autoptr (GVariant) platform = opcl_platform_query_all (f->platform, NULL);
  g_autoptr (GVariant) context = opcl_context_query_all (f->context, NULL);
  g_autoptr (GVariant) newest =
      g_variant_lookup_value (device, "CL_DEVICE_EXTENSIONS_WITH_VERSION", G_VARIANT_TYPE ("a(su)"));
  const char *text;

  g_assert_cmpuint (g_variant_n_children (device), >, 50);
  g_assert_cmpint (newest != NULL, ==, opcl_device_get_version (f->device) >= 300);
  g_assert_false (g_variant_lookup (failures, "CL_DEVICE_EXTENSIONS_WITH_VERSION", "&s", &text));
  g_assert_true (g_variant_lookup (platform, "CL_PLATFORM_PROFILE", "&s", &text));
  g_assert_cmpstr (text, ==, "FULL_PROFILE");
  g_assert_true (g_variant_lookup (context, "CL_CONTEXT_DEVICES", "&s", &text));
  g_assert_cmpstr (text, ==, opcl_device_get_name (f->device));
}

static void
test_device_has_one_profiling_queue (Fixture *f)
{
  cl_command_queue queue = opcl_device_get_queue (f->device, &f->error);
  cl_command_queue_properties properties = 0;

  clGetCommandQueueInfo (queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
  g_assert_cmpuint (properties, ==, CL_QUEUE_PROFILING_ENABLE);
  g_assert_true (queue == opcl_device_get_queue (f->device, NULL));
}

static void
test_context_lists_its_memory_objects (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, NULL, 10);
  g_autoptr (OpclVector) vector = opcl_vector_new (f->context, OPCL_COMPLEX_DOUBLE, 3, NULL, &f->error);

  opcl_mem_object_set_label (OPCL_MEM_OBJECT (vector), "waves");
  g_autoptr (GArray) list = opcl_context_list_mem_objects (f->context);
  const OpclMemObjectInfo *infos = (OpclMemObjectInfo *) list->data;

  g_assert_cmpuint (list->len, ==, 2);
  g_assert_cmpstr (infos[0].label, ==, "");
  g_assert_cmpstr (infos[0].kind, ==, "buffer");
  g_assert_cmpuint (infos[0].size, ==, 10);
  g_assert_cmpstr (infos[1].label, ==, "waves");
  g_assert_cmpstr (infos[1].kind, ==, "vector");
  g_assert_cmpuint (infos[1].size, ==, 48);
}

/* Takes a reference of its own, to see how many are left after libopcl lets go. */
static cl_mem
watch (OpclBuffer *buffer)
{
  cl_mem handle = opcl_mem_object_get_handle (OPCL_MEM_OBJECT (buffer));

  clRetainMemObject (handle);
  return handle;
}

static void
assert_released (cl_mem watched)
{
  cl_uint count = 0;

  clGetMemObjectInfo (watched, CL_MEM_REFERENCE_COUNT, sizeof count, &count, NULL);
  g_assert_cmpuint (count, ==, 1);
  clReleaseMemObject (watched);
}

static void
test_destroying_frees_the_memory_and_unlists_it (Fixture *f)
{
  g_autoptr (OpclBuffer) held = fixture_buffer (f, NULL, 4);
  OpclBuffer *dropped = fixture_buffer (f, NULL, 4);
  cl_mem watched[] = { watch (held), watch (dropped) };

  opcl_mem_object_destroy (OPCL_MEM_OBJECT (held));
  assert_released (watched[0]);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 1);
  assert_fails (f, opcl_buffer_write (held, 0, "abc", 4, &f->error), CL_INVALID_MEM_OBJECT);

  g_object_unref (dropped);
  assert_released (watched[1]);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 0);
}

static void
test_closing_frees_every_memory_object (Fixture *f)
{
  g_autoptr (OpclBuffer) first = fixture_buffer (f, NULL, 4);
  g_autoptr (OpclBuffer) second = fixture_buffer (f, NULL, 4);
  cl_mem watched[] = { watch (first), watch (second) };

  opcl_context_close (f->context);
  assert_released (watched[0]);
  assert_released (watched[1]);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 0);
  g_assert_null (opcl_mem_object_get_handle (OPCL_MEM_OBJECT (first)));
}

static void
test_objects_that_outlive_the_context_give_errors (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, NULL, 4);
  g_autoptr (OpclProgram) program = fixture_build (f, "kernels.cl");
  g_autoptr (OpclKernel) kernel = opcl_kernel_new (program, "scale", &f->error);

  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, buffer, &f->error));
  opcl_context_close (f->context);

  assert_fails (f, opcl_buffer_write (buffer, 0, "abc", 4, &f->error), CL_INVALID_CONTEXT);
  assert_fails (f, opcl_buffer_new (f->context, 0, 4, NULL, &f->error), CL_INVALID_CONTEXT);
  assert_fails (f, opcl_context_query (f->context, CL_CONTEXT_NUM_DEVICES, &f->error), CL_INVALID_CONTEXT);
  assert_fails (f, opcl_program_build (program, NULL, NULL, &f->error), CL_INVALID_CONTEXT);
  assert_fails (f, opcl_kernel_set_mem_object (kernel, 0, buffer, &f->error), CL_INVALID_CONTEXT);
  assert_fails (f, opcl_kernel_run (kernel, NULL, RANGE (1), &f->error), CL_INVALID_CONTEXT);

  g_autoptr (OpclContext) fresh = opcl_platform_open_context (f->platform, &f->error);
  g_autoptr (OpclBuffer) usable = opcl_buffer_new (fresh, 0, 4, "abc", &f->error);
  assert_buffer_holds (usable, "abc", 4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/opcl/context/runtime-is-opened-once-and-owns-the-platform",
               test_runtime_is_opened_once_and_owns_the_platform);
  fixture_add ("/opcl/context/names-and-versions-are-the-drivers", test_names_and_versions_are_the_drivers);
  fixture_add ("/opcl/context/context-is-shared-and-knows-its-platform", test_context_is_shared_and_knows_its_platform);
  fixture_add ("/opcl/context/attributes-are-typed", test_attributes_are_typed);
  fixture_add ("/opcl/context/all-attributes-follow-the-version", test_all_attributes_follow_the_version);
  fixture_add ("/opcl/context/device-has-one-profiling-queue", test_device_has_one_profiling_queue);
  fixture_add ("/opcl/context/context-lists-its-memory-objects", test_context_lists_its_memory_objects);
  fixture_add ("/opcl/context/destroying-frees-the-memory-and-unlists-it",
               test_destroying_frees_the_memory_and_unlists_it);
  fixture_add ("/opcl/context/closing-frees-every-memory-object", test_closing_frees_every_memory_object);
  fixture_add ("/opcl/context/objects-that-outlive-the-context-give-errors",
               test_objects_that_outlive_the_context_give_errors);
  return g_test_run ();
}
