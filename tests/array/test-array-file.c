/* Each test runs in an empty folder of its own. What .npy files hold is tested against NumPy, in test_numpy.py. */

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "array/array-file.h"
#include "support.h"

static gboolean
write_text (const char *path, const char *text, GError **error)
{
  g_autoptr (Array) array = make_array ("char", text, strlen (text));
  return array_file_write (array, path, PICTURE_BY_TYPE, NULL, error);
}

static void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *contents = NULL;
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static void
test_options_give_format_shape_and_limit (void)
{
  GError *error = NULL;
  enter_empty_folder ();
  g_assert_true (g_file_set_contents ("data.dat", "abcdef", -1, NULL));

  g_autoptr (Array) array =
      array_file_read ("data.dat", get_type ("uchar"), &(ReadOptions){ "BIN", { 2, { 2, 3 } }, 6 }, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (array->shape.sizes[1], ==, 3);
  g_assert_cmpfloat (array_get_double (array, 5, 0), ==, 'f');

  static const struct
  {
    const char *path, *type;
    ReadOptions options;
    const char *words;
  } cases[] = {
    { "data.dat", "uchar", { NULL }, ".npy, .csv" },
    { "data.dat", "uchar", { "xls" }, "no file format \"xls\"" },
    { "data.dat", "uchar", { "bin", { 1, { 5 } } }, "has 5 elements of type uchar, but the data has 6" },
    { "data.dat", "uchar", { "bin", .max_size = 5 }, "the limit for one buffer is 5 bytes" },
    { "data.dat", "float", { "bin" }, "has 6 bytes" },
    { "missing.bin", "uchar", { NULL }, "missing.bin does not exist" },
    { ".", "uchar", { "bin" }, "ordinary file" },
    { "pipe.bin", "uchar", { NULL }, "ordinary file" },
  };
  g_assert_no_errno (mkfifo ("pipe.bin", 0600));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (array_file_read (cases[i].path, get_type (cases[i].type), &cases[i].options, &error));
      assert_refused (&error, cases[i].words);
    }
}

static void
test_saving_keeps_permissions_and_links (void)
{
  GStatBuf status;
  enter_empty_folder ();
  g_assert_no_errno (g_mkdir ("links", 0700));
  g_assert_no_errno (symlink ("../real.bin", "links/link.BIN"));

  umask (022);
  g_assert_true (write_text ("links/link.BIN", "a first text", NULL));
  g_assert_no_errno (g_stat ("real.bin", &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0644);

  g_assert_no_errno (g_chmod ("real.bin", 0660));
  g_assert_true (write_text ("links/link.BIN", "second", NULL));
  g_assert_no_errno (g_stat ("real.bin", &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0660);
  g_assert_true (g_file_test ("links/link.BIN", G_FILE_TEST_IS_SYMLINK));
  assert_contents ("real.bin", "second");
}

static void
test_failed_save_leaves_the_old_file_and_nothing_else (void)
{
  GError *error = NULL;
  struct rlimit limit;
  enter_empty_folder ();
  g_assert_true (write_text ("out.bin", "old", NULL));

  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5, limit.rlim_max }));
  gboolean saved = write_text ("out.bin", "a longer text", &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  g_assert_false (saved);
  assert_refused (&error, "Cannot write \"out.bin\"");
  assert_contents ("out.bin", "old");
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "out.bin");
  g_assert_null (g_dir_read_name (folder));
}

static void
test_wrong_name_is_found_before_saving (void)
{
  static const char *const cases[][2] = {
    { "out.xls", "known format" },
    { "missing/out.npy", "folder does not exist" },
    { "folder.npy", "ordinary file" },
    { "loop.npy", "Cannot write \"loop.npy\"" },
  };

  enter_empty_folder ();
  g_assert_no_errno (g_mkdir ("folder.npy", 0700));
  g_assert_no_errno (symlink ("loop.npy", "loop.npy"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GError *error = NULL;
      g_assert_false (array_file_check_writable (cases[i][0], &error));
      assert_refused (&error, cases[i][1]);
    }
  g_assert_true (array_file_check_writable ("out.npy", NULL));
  g_assert_false (g_file_test ("out.npy", G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/array-file/options-give-format-shape-and-limit", test_options_give_format_shape_and_limit);
  g_test_add_func ("/array-file/saving-keeps-permissions-and-links", test_saving_keeps_permissions_and_links);
  g_test_add_func ("/array-file/failed-save-leaves-the-old-file-and-nothing-else",
                   test_failed_save_leaves_the_old_file_and_nothing_else);
  g_test_add_func ("/array-file/wrong-name-is-found-before-saving", test_wrong_name_is_found_before_saving);
  return g_test_run ();
}
