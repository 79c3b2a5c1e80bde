#include "fixture.h"

#include <complex.h>
#include <string.h>

static void
test_bytes_are_read_and_written_at_an_offset (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, "abcdefgh", 8);
  char part[3];

  assert_ok (f, opcl_buffer_write (buffer, 5, "XYZ", 3, &f->error));
  assert_ok (f, opcl_buffer_read (buffer, 3, part, 3, &f->error));
  g_assert_cmpmem (part, 3, "deX", 3);
  assert_ok (f, opcl_buffer_read (buffer, 8, part, 0, &f->error));
}

static void
test_out_of_range_is_an_error_and_changes_nothing (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, "abcdefgh", 8);
  float array[3] = { 1, 2, 3 };

  assert_fails (f, opcl_buffer_write (buffer, 6, "XYZ", 3, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_read (buffer, G_MAXSIZE, array, 2, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_read_array (buffer, 0, OPCL_FLOAT, array, 3, 0, OPCL_ALL, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_read_array (buffer, 0, OPCL_FLOAT, array, 3, 2, 2, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_write_array (buffer, 0, OPCL_FLOAT, array, 3, 4, OPCL_ALL, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_write_array (buffer, 0, OPCL_FLOAT, array, G_MAXSIZE / 4 + 2, 0, OPCL_ALL, &f->error),
                CL_INVALID_VALUE);
  assert_fails (f,
                opcl_buffer_read_matrix (buffer, 0, &(OpclMatrix){ OPCL_FLOAT, G_MAXSIZE / 2 + 2, 2, array }, 0,
                                         OPCL_ALL, &f->error),
                CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_fill (buffer, 0, 8, "xyz", 3, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_map (buffer, CL_MAP_READ, 4, 5, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_buffer_new_sub_buffer (buffer, 0, 0, 9, &f->error), CL_INVALID_VALUE);
  assert_buffer_holds (buffer, "abcdefgh", 8);
  g_assert_cmpmem (array, sizeof array, ((float[]){ 1, 2, 3 }), sizeof array);
}

static void
test_arrays_take_both_offsets_and_a_count (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, (double[]){ 1, 2, 3, 4 }, 32);
  double array[4] = { 0 };

  assert_ok (f, opcl_buffer_read_array (buffer, 16, OPCL_DOUBLE, array, 4, 1, 2, &f->error));
  g_assert_cmpmem (array, sizeof array, ((double[]){ 0, 3, 4, 0 }), 32);
  assert_ok (f, opcl_buffer_write_array (buffer, 8, OPCL_DOUBLE, array, 4, 2, OPCL_ALL, &f->error));
  assert_buffer_holds (buffer, (double[]){ 1, 4, 0, 4 }, 32);
}

static void
test_vectors_take_both_offsets_and_a_count (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, (float[]){ 1, 2, 3, 4, 5, 6 }, 24);
  g_autoptr (GArray) vector = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (float complex)), 3);

  assert_ok (f, opcl_buffer_read_vector (buffer, 4, vector, 1, OPCL_ALL, &f->error));
  g_assert_cmpmem (vector->data, 24, ((float complex[]){ 0, 2 + 3 * I, 4 + 5 * I }), 24);
  assert_ok (f, opcl_buffer_write_vector (buffer, 0, vector, 2, 1, &f->error));
  assert_buffer_holds (buffer, (float[]){ 4, 5, 3, 4, 5, 6 }, 24);
  assert_fails (f, opcl_buffer_read_vector (buffer, 0, vector, 1, 3, &f->error), CL_INVALID_VALUE);
}

static void
test_matrices_of_each_type_go_row_by_row (Fixture *f)
{
  const struct
  {
    OpclElementType type;
    gsize size;
  } types[] = {
    { OPCL_FLOAT, sizeof (float) },
    { OPCL_DOUBLE, sizeof (double) },
    { OPCL_COMPLEX_FLOAT, sizeof (float complex) },
    { OPCL_COMPLEX_DOUBLE, sizeof (double complex) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      gsize row = 3 * types[i].size;
      g_autoptr (OpclBuffer) buffer = fixture_buffer (f, NULL, 2 * row);
      guint8 source[96], target[96] = { 0 }, expected[96] = { 0 };

      for (gsize j = 0; j < sizeof source; j++)
        source[j] = j + 1;
      memcpy (expected + row, source + 4, row);

      assert_ok (f, opcl_buffer_write_matrix (buffer, 0, &(OpclMatrix){ types[i].type, 2, 3, source }, 0, OPCL_ALL,
                                              &f->error));
      assert_buffer_holds (buffer, source, 2 * row);
      assert_ok (f, opcl_buffer_read_matrix (buffer, 4, &(OpclMatrix){ types[i].type, 2, 3, target }, 3, 3, &f->error));
      g_assert_cmpmem (target, sizeof target, expected, sizeof expected);
    }
}

static void
test_fill_repeats_a_pattern_of_any_size (Fixture *f)
{
  g_autoptr (OpclBuffer) buffer = fixture_buffer (f, "................", 16);

  assert_ok (f, opcl_buffer_fill (buffer, 2, 4, "ab", 2, &f->error));
  assert_ok (f, opcl_buffer_fill (buffer, 7, 9, "xyz", 3, &f->error));
  assert_buffer_holds (buffer, "..abab.xyzxyzxyz", 16);

  gsize size = 3 * 500001;
  g_autoptr (OpclBuffer) large = fixture_buffer (f, NULL, size);
  g_autofree char *expected = g_malloc (size);
  for (gsize i = 0; i < size; i++)
    expected[i] = "xyz"[i % 3];
  assert_ok (f, opcl_buffer_fill (large, 0, size, "xyz", 3, &f->error));
  assert_buffer_holds (large, expected, size);
}

static void
test_copy_and_map_change_the_buffer (Fixture *f)
{
  g_autoptr (OpclBuffer) source = fixture_buffer (f, "abcd", 4);
  g_autoptr (OpclBuffer) target = fixture_buffer (f, "......", 6);
  char *mapped;

  assert_ok (f, opcl_buffer_copy (target, 1, source, 2, 2, &f->error));
  assert_fails (f, opcl_buffer_copy (target, 0, source, 2, 3, &f->error), CL_INVALID_VALUE);
  assert_ok (f, mapped = opcl_buffer_map (target, CL_MAP_READ | CL_MAP_WRITE, 2, 3, &f->error));
  g_assert_cmpmem (mapped, 3, "d..", 3);
  mapped[2] = '!';
  assert_ok (f, opcl_buffer_unmap (target, mapped, &f->error));
  assert_buffer_holds (target, ".cd.!.", 6);
}

static void
test_sub_buffer_is_a_view_that_keeps_its_parent (Fixture *f)
{
  gsize align = MAX (opcl_device_query_number (f->device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 4);
  OpclBuffer *parent = fixture_buffer (f, NULL, 2 * align);
  g_autoptr (OpclBuffer) part = opcl_buffer_new_sub_buffer (parent, 0, align, 4, &f->error);

  assert_ok (f, opcl_buffer_write (parent, align, "abcd", 4, &f->error));
  g_object_unref (parent);
  g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 2);
  assert_buffer_holds (part, "abcd", 4);
}

static void
count_release (gpointer count)
{
  g_atomic_int_inc ((gint *) count);
}

static void
test_host_memory_is_released_once_the_driver_lets_go (Fixture *f)
{
  static _Alignas(4096) char memory[4096] = "host";
  static gint releases;
  OpclBuffer *buffer;

  assert_ok (
      f, buffer = opcl_buffer_new_on_host (f->context, 0, sizeof memory, memory, count_release, &releases, &f->error));
  cl_mem handle = opcl_mem_object_get_handle (OPCL_MEM_OBJECT (buffer));
  clRetainMemObject (handle);
  g_object_unref (buffer);
  g_assert_cmpint (g_atomic_int_get (&releases), ==, 0);
  clReleaseMemObject (handle);
  g_assert_cmpint (g_atomic_int_get (&releases), ==, 1);

  assert_fails (f, opcl_buffer_new_on_host (f->context, 0, 0, memory, count_release, &releases, &f->error),
                CL_INVALID_BUFFER_SIZE);
  g_assert_cmpint (g_atomic_int_get (&releases), ==, 2);
}

static void
test_typed_vector_starts_as_zeros_and_counts_in_elements (Fixture *f)
{
  g_autoptr (OpclVector) vector = opcl_vector_new (f->context, OPCL_SHORT, 4, NULL, &f->error);
  gint16 tail[3];

  g_assert_cmpuint (opcl_vector_get_length (vector), ==, 4);
  g_assert_cmpint (opcl_vector_get_element_type (vector), ==, OPCL_SHORT);
  assert_ok (f, opcl_vector_write (vector, 2, (gint16[]){ -7 }, 1, &f->error));
  assert_ok (f, opcl_vector_read (vector, 1, tail, OPCL_ALL, &f->error));
  g_assert_cmpmem (tail, sizeof tail, ((gint16[]){ 0, -7, 0 }), 6);
  assert_fails (f, opcl_vector_read (vector, 2, tail, 3, &f->error), CL_INVALID_VALUE);
  assert_fails (f, opcl_vector_new (f->context, OPCL_DOUBLE, G_MAXSIZE / 8 + 2, NULL, &f->error), CL_INVALID_VALUE);
}

static void
test_lut_reaches_a_kernel_as_uchar3 (Fixture *f)
{
  g_autoptr (OpclLut) lut = opcl_lut_new (f->context, (OpclRgb[]){ { 1, 2, 3 }, { 0 } }, 2, &f->error);
  g_autoptr (OpclBuffer) packed = fixture_buffer (f, NULL, 8);
  g_autoptr (OpclKernel) kernel = fixture_kernel (f, "pack_colors");
  OpclRgb color;

  g_assert_cmpuint (opcl_lut_get_length (lut), ==, 2);
  assert_ok (f, opcl_lut_write_color (lut, 1, (OpclRgb){ 0xaa, 0xbb, 0xcc }, &f->error));
  assert_ok (f, opcl_lut_read_color (lut, 0, &color, &f->error));
  g_assert_cmpuint (color.blue, ==, 3);
  assert_fails (f, opcl_lut_read_color (lut, 2, &color, &f->error), CL_INVALID_VALUE);

  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, lut, &f->error));
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 1, packed, &f->error));
  assert_ok (f, opcl_kernel_run (kernel, NULL, RANGE (2), &f->error));
  assert_buffer_holds (packed, (int[]){ 0x010203, 0xaabbcc }, 8);
}

G_DECLARE_FINAL_TYPE (TestCounter, test_counter, TEST, COUNTER, OpclMemObject)

struct _TestCounter
{
  OpclMemObject parent_instance;
};

G_DEFINE_FINAL_TYPE (TestCounter, test_counter, OPCL_TYPE_MEM_OBJECT)

static void
test_counter_class_init (TestCounterClass *klass)
{
  OPCL_MEM_OBJECT_CLASS (klass)->kind = "counter";
}

static void
test_counter_init (TestCounter *self)
{
}

static void
test_derived_kind_is_tracked_bound_and_freed (Fixture *f)
{
  g_autoptr (OpclMemObject) counter = g_object_new (test_counter_get_type (), NULL);
  g_autoptr (OpclKernel) kernel = fixture_kernel (f, "is_null");
  cl_mem handle = clCreateBuffer (opcl_context_get_handle (f->context), CL_MEM_READ_WRITE, 4, NULL, NULL);
  int answer = 0;

  assert_ok (f, opcl_mem_object_adopt (counter, f->context, handle, &f->error));
  g_autoptr (GArray) list = opcl_context_list_mem_objects (f->context);
  g_assert_cmpstr (g_array_index (list, OpclMemObjectInfo, 0).kind, ==, "counter");

  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, counter, &f->error));
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 1, counter, &f->error));
  assert_ok (f, opcl_kernel_run (kernel, NULL, RANGE (1), &f->error));
  clEnqueueReadBuffer (opcl_mem_object_get_queue (counter, NULL), handle, CL_TRUE, 0, 4, &answer, 0, NULL, NULL);
  g_assert_cmpint (answer, ==, 1);

  opcl_context_close (f->context);
  assert_fails (f, opcl_mem_object_get_queue (counter, &f->error), CL_INVALID_CONTEXT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/opcl/memory/bytes-are-read-and-written-at-an-offset", test_bytes_are_read_and_written_at_an_offset);
  fixture_add ("/opcl/memory/out-of-range-is-an-error-and-changes-nothing",
               test_out_of_range_is_an_error_and_changes_nothing);
  fixture_add ("/opcl/memory/arrays-take-both-offsets-and-a-count", test_arrays_take_both_offsets_and_a_count);
  fixture_add ("/opcl/memory/vectors-take-both-offsets-and-a-count", test_vectors_take_both_offsets_and_a_count);
  fixture_add ("/opcl/memory/matrices-of-each-type-go-row-by-row", test_matrices_of_each_type_go_row_by_row);
  fixture_add ("/opcl/memory/fill-repeats-a-pattern-of-any-size", test_fill_repeats_a_pattern_of_any_size);
  fixture_add ("/opcl/memory/copy-and-map-change-the-buffer", test_copy_and_map_change_the_buffer);
  fixture_add ("/opcl/memory/sub-buffer-is-a-view-that-keeps-its-parent",
               test_sub_buffer_is_a_view_that_keeps_its_parent);
  fixture_add ("/opcl/memory/host-memory-is-released-once-the-driver-lets-go",
               test_host_memory_is_released_once_the_driver_lets_go);
  fixture_add ("/opcl/memory/typed-vector-starts-as-zeros-and-counts-in-elements",
               test_typed_vector_starts_as_zeros_and_counts_in_elements);
  fixture_add ("/opcl/memory/lut-reaches-a-kernel-as-uchar3", test_lut_reaches_a_kernel_as_uchar3);
  fixture_add ("/opcl/memory/derived-kind-is-tracked-bound-and-freed", test_derived_kind_is_tracked_bound_and_freed);
  return g_test_run ();
}
