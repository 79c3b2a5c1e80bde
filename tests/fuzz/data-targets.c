/* Readers of a buffer's data. */

#include "targets.h"

#include "array/slice.h"
#include "engine/experiment/spec.h"

#define DEVICE_LIMIT (4UL << 20)

static const ElementType *
find_type (const char *name)
{
  static const Component members[] = { { "id", SCALAR_SHORT, 0 },
                                       { "p.x", SCALAR_FLOAT, 4 },
                                       { "w[0]", SCALAR_DOUBLE, 8 } };
  const ElementType *type = element_type_from_name (name);
  return type ? type : element_type_get_struct ("Particle", 16, members, G_N_ELEMENTS (members));
}

static void
assert_whole (const Array *array)
{
  g_assert_cmpuint (array->count, >, 0);
  g_assert_cmpuint (array->count, ==, shape_get_count (&array->shape));
  g_assert_cmpuint (g_bytes_get_size (array->bytes), ==, array->count * array->type->size);
  g_assert_cmpuint (g_bytes_get_size (array->bytes), <=, DEVICE_LIMIT);
}

static void
assert_reads_back (const Array *array, const char *name)
{
  g_autoptr (GError) error = NULL;
  assert_whole (array);
  g_assert_true (array_file_write (array, scratch_get_path (name), PICTURE_BY_TYPE, NULL, NULL));
  g_autoptr (Array) copy = array_file_read (scratch_get_path (name), array->type, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (copy->count, ==, array->count);

  for (gsize i = 0; i < MIN (array->count, 100); i++)
    {
      g_autofree char *before = array_format_element (array, i);
      g_autofree char *after = array_format_element (copy, i);
      g_assert_cmpstr (after, ==, before);
    }
}

/* A type, a spec, and the offset and shape of View As. */
gboolean
fuzz_spec (GBytes *input, GError **error)
{
  g_auto (GStrv) parts = input_split (input, 4);
  g_autoptr (Spec) spec = spec_parse (parts[1], error);
  if (spec == NULL || spec->kind == SPEC_LOCAL || spec->kind == SPEC_NULL || spec->kind == SPEC_FILE)
    return spec != NULL;

  const ReadOptions options = { .max_size = spec->kind == SPEC_VALUES ? DEVICE_LIMIT : 1 << 14 };
  g_autoptr (Array) array = spec_make_array (spec, find_type (parts[0]), "a", scratch_get_folder (), &options, error);
  if (array == NULL)
    return FALSE;
  assert_whole (array);

  Slice slice;
  g_autoptr (Array) part =
      slice_parse ("", parts[2], parts[3], &slice, error) ? array_slice (array, &slice, error) : NULL;
  if (part)
    assert_whole (part);
  return part != NULL;
}

/* A file, which must suit one of several types. */
gboolean
fuzz_npy (GBytes *input, GError **error)
{
  static const char *const names[] = { "uchar", "float2", "half3", "struct", "long", "double" };
  const char *path = scratch_write ("in.npy", input);
  g_autoptr (Array) found = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      GError **last = found == NULL && i + 1 == G_N_ELEMENTS (names) ? error : NULL;
      g_autoptr (Array) array =
          array_file_read (path, find_type (names[i]), &(ReadOptions){ .max_size = DEVICE_LIMIT }, last);
      if (array)
        assert_whole (array);
      if (array && found == NULL)
        found = array_ref (array);
    }
  if (found)
    assert_reads_back (found, "out.npy");
  return found != NULL;
}

/* A type, the columns, and a file. */
gboolean
fuzz_csv (GBytes *input, GError **error)
{
  g_auto (GStrv) parts = input_split (input, 3);
  gsize size = g_bytes_get_size (input), start = MIN (strlen (parts[0]) + strlen (parts[1]) + 2, size);
  g_autoptr (GBytes) file = g_bytes_new_from_bytes (input, start, size - start);
  const ReadOptions options = { .max_size = DEVICE_LIMIT, .columns = *parts[1] ? parts[1] : NULL };

  g_autoptr (Array) array = array_file_read (scratch_write ("in.csv", file), find_type (parts[0]), &options, error);
  if (array)
    assert_reads_back (array, (const char *[]){ "out.csv", "out.tsv", "out.txt" }[size % 3]);
  return array != NULL;
}
