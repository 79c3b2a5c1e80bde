#include "fixture.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define KERNEL "\nkernel void scale (global float *values, float factor) { values[get_global_id (0)] *= TIMES; }"
#define BUILT FALSE
#define LOADED TRUE

static const char *own_path;

static void
write_file (const char *path, const char *text)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);
      remove_tree (child);
    }
  g_remove (path);
}

static char *
get_only_entry (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *path = g_build_filename (folder, g_dir_read_name (dir), NULL);

  g_assert_null (g_dir_read_name (dir));
  g_assert_true (g_str_has_suffix (path, ".opclbin"));
  return path;
}

static void
assert_gives (Fixture *f, const char *folder, const char *source, const char *options, const OpclHeader *headers,
              float times, gboolean loaded)
{
  g_autoptr (OpclProgram) program =
      opcl_program_new_cached (f->context, NULL, source, options, headers, folder, &f->error);

  assert_scales (f, program, times);
  g_assert_cmpint (opcl_program_is_from_binary (program), ==, loaded);
  g_assert_cmpstr (opcl_program_get_options (program), ==, options != NULL ? options : "");
}

static void
test_edit_to_any_header_is_seen (Fixture *f)
{
  const char *source = " # inc\\\nlude <lib/outer.h>" KERNEL, *options = "-I first -Isecond";

  write_file ("second/lib/outer.h", "#pragma once\n#include \"inner.h\"\n#include \"../lib/outer.h\"\n");
  write_file ("second/lib/inner.h", "#define TIMES 3\n");
  assert_gives (f, "headers", source, options, NULL, 3, BUILT);
  assert_gives (f, "headers", source, options, NULL, 3, LOADED);

  write_file ("second/lib/inner.h", "#define TIMES 4\n");
  assert_gives (f, "headers", source, options, NULL, 4, BUILT);

  write_file ("first/lib/outer.h", "#define TIMES 5\n");
  assert_gives (f, "headers", source, options, NULL, 5, BUILT);
}

static void
test_embedded_headers_are_part_of_the_key (Fixture *f)
{
  const char *source = "#include \"times.h\"" KERNEL;
  OpclHeader headers[] = { { "times.h", "#define TIMES 3\n" }, { NULL } };

  assert_gives (f, "embedded", source, NULL, headers, 3, BUILT);
  assert_gives (f, "embedded", source, NULL, headers, 3, LOADED);
  headers[0].source = "#define TIMES 4\n";
  assert_gives (f, "embedded", source, NULL, headers, 4, BUILT);
}

static void
test_include_by_macro_is_never_cached (Fixture *f)
{
  write_file ("macro/times.h", "#define TIMES 3\n");
  assert_gives (f, "unused", "#define NAME \"times.h\"\n#include NAME" KERNEL, "-Imacro", NULL, 3, BUILT);
  g_assert_false (g_file_test ("unused", G_FILE_TEST_EXISTS));
}

static void
test_anything_wrong_falls_back_to_source (Fixture *f)
{
  assert_gives (f, "two", KERNEL, "-DTIMES=2", NULL, 2, BUILT);
  assert_gives (f, "three", KERNEL, "-DTIMES=3", NULL, 3, BUILT);

  g_autofree char *two = get_only_entry ("two");
  g_autofree char *three = get_only_entry ("three");
  g_assert_cmpint (g_rename (three, two), ==, 0);
  assert_gives (f, "two", KERNEL, "-DTIMES=2", NULL, 2, BUILT);

  g_assert_cmpint (truncate (two, 100), ==, 0);
  assert_gives (f, "two", KERNEL, "-DTIMES=2", NULL, 2, BUILT);
  assert_gives (f, "two", KERNEL, "-DTIMES=2", NULL, 2, LOADED);
  assert_gives (f, "two", KERNEL, "-DTIMES=3", NULL, 3, BUILT);

  write_file ("not-a-folder", "");
  assert_gives (f, "not-a-folder", KERNEL, "-DTIMES=2", NULL, 2, BUILT);
  assert_explains (f, opcl_program_new_cached (f->context, NULL, KERNEL, NULL, NULL, "two", &f->error),
                   CL_BUILD_PROGRAM_FAILURE, "*undeclared identifier 'TIMES'*");
}

static void
test_full_cache_drops_only_its_own_files (Fixture *f)
{
  g_autofree char *old = g_strdup_printf ("full/%064d.opclbin", 0);

  write_file (old, "");
  write_file ("full/mine.opclbin", "");
  g_assert_cmpint (truncate (old, 300 << 20) | truncate ("full/mine.opclbin", 300 << 20), ==, 0);
  assert_gives (f, "full", KERNEL, "-DTIMES=2", NULL, 2, BUILT);
  g_assert_false (g_file_test (old, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test ("full/mine.opclbin", G_FILE_TEST_EXISTS));
}

static void
use_shared_cache (Fixture *f)
{
  g_autoptr (OpclProgram) program =
      opcl_program_new_cached (f->context, NULL, KERNEL, "-DTIMES=2", NULL, "shared", &f->error);

  assert_scales (f, program, 2);
}

static void
test_processes_share_a_folder (Fixture *f)
{
  g_autoptr (GPtrArray) others = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < 3; i++)
    g_ptr_array_add (others, g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, own_path, "share", NULL));
  for (guint i = 0; i < others->len; i++)
    assert_ok (f, g_subprocess_wait_check (others->pdata[i], NULL, &f->error));

  g_free (get_only_entry ("shared"));
  assert_gives (f, "shared", KERNEL, "-DTIMES=2", NULL, 2, LOADED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (g_strcmp0 (argv[1], "share") == 0)
    {
      fixture_add ("/cache/share", use_shared_cache);
      return g_test_run ();
    }

  g_autofree char *path = g_canonicalize_filename (argv[0], NULL);
  g_autofree char *folder = g_dir_make_tmp ("opcl-cache-XXXXXX", NULL);
  own_path = path;
  g_assert_cmpint (g_chdir (folder), ==, 0);

  fixture_add ("/cache/edit-to-any-header-is-seen", test_edit_to_any_header_is_seen);
  fixture_add ("/cache/embedded-headers-are-in-key", test_embedded_headers_are_part_of_the_key);
  fixture_add ("/cache/include-by-macro-is-never-cached", test_include_by_macro_is_never_cached);
  fixture_add ("/cache/anything-wrong-falls-back", test_anything_wrong_falls_back_to_source);
  fixture_add ("/cache/full-drops-only-own-files", test_full_cache_drops_only_its_own_files);
  fixture_add ("/cache/processes-share-a-folder", test_processes_share_a_folder);

  int status = g_test_run ();
  remove_tree (folder);
  return status;
}
