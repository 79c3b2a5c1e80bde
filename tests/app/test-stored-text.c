/* Users' files and stored sessions, without a window. */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/session/store.h"
#include "base/files.h"
#include "base/safe-write.h"

#define BYTES(literal) g_bytes_new_static (literal, sizeof (literal) - 1)
#define SAMPLE(file, text)                                                                                             \
  {                                                                                                                    \
    file, sizeof (file) - 1, text                                                                                      \
  }

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *found = NULL;
  g_assert_true (g_file_get_contents (path, &found, NULL, NULL));
  g_assert_cmpstr (found, ==, expected);
}

static void
assert_same_bytes_come_back (GBytes *bytes, const FileText *text)
{
  g_autoptr (GBytes) again = file_text_encode (text->text, text->format, NULL);
  g_assert_true (g_bytes_equal (bytes, again));
}

static void
test_a_file_reads_as_its_text_and_keeps_its_bytes (void)
{
  static const struct
  {
    const char *file;
    gsize size;
    const char *text;
  } samples[] = {
    SAMPLE ("", "\n"),
    SAMPLE ("é\nb", "é\nb\n"),
    SAMPLE ("\xef\xbb\xbfé\r\nb\r\n", "é\nb\n"),
    SAMPLE ("\xe9\x80\rb\r", "é€\nb\n"),
    SAMPLE ("\xff\xfe\xe9\0\r\0\n\0", "é\n"),
    SAMPLE ("\xfe\xff\0\xe9", "é\n"),
    SAMPLE ("a\r\nb\n", "a\r\nb\n"),
  };
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (samples[i].file, samples[i].size);
      g_autoptr (FileText) text = file_text_decode (bytes, NULL);
      g_assert_cmpstr (g_bytes_get_data (text->text, NULL), ==, samples[i].text);
      assert_same_bytes_come_back (bytes, text);
    }
}

static void
test_any_bytes_that_open_are_saved_unchanged (void)
{
  static const char alphabet[] = "a\r\n\r\n\xef\xbb\xbf\xff\xfe\x81\xc3\xa9";
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int round = 0; round < 5000; round++)
    {
      char data[8];
      gsize size = g_rand_int_range (random, 0, sizeof data + 1);
      for (gsize i = 0; i < size; i++)
        data[i] = alphabet[g_rand_int_range (random, 0, sizeof alphabet)];
      g_autoptr (GBytes) bytes = g_bytes_new (data, size);
      g_autoptr (FileText) text = file_text_decode (bytes, NULL);
      if (text)
        assert_same_bytes_come_back (bytes, text);
      else
        g_assert_nonnull (memchr (data, 0, size));
    }
}

static void
enter_new_folder (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "XXXXXX", NULL);
  g_assert_true (g_mkdtemp (folder) && g_chdir (folder) == 0);
  g_assert_true (g_file_set_contents ("single", "old", -1, NULL) && g_file_set_contents ("linked", "old", -1, NULL));
  g_assert_true (symlink ("single", "soft") == 0 && link ("linked", "hard") == 0);
}

static void
test_saving_keeps_links_and_permissions (void)
{
  g_autoptr (GBytes) longer = BYTES ("longer");
  g_autoptr (GBytes) shorter = BYTES ("s");
  GStatBuf status;

  enter_new_folder ();
  g_chmod ("single", 0750);
  g_assert_true (safe_write ("soft", longer, NULL) && safe_write ("hard", longer, NULL));
  assert_holds ("single", "longer");
  assert_holds ("linked", "longer");
  g_assert_true (safe_write ("hard", shorter, NULL));
  assert_holds ("linked", "s");
  g_assert_true (g_stat ("single", &status) == 0 && (status.st_mode & 0777) == 0750);
}

static void
test_a_failed_save_leaves_the_old_file (void)
{
  g_autoptr (GBytes) text = BYTES ("more than there is room for");
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  enter_new_folder ();
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 8, usual.rlim_max });
  gboolean saved = safe_write ("soft", text, NULL) || safe_write ("hard", text, NULL);
  setrlimit (RLIMIT_FSIZE, &usual);
  g_assert_false (saved);

  g_chmod ("single", 0444);
  g_assert_false (safe_write ("single", text, &error));
  g_assert_nonnull (strstr (error->message, "read-only"));
  assert_holds ("soft", "old");
  assert_holds ("linked", "old");

  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  for (const char *name; (name = g_dir_read_name (folder));)
    g_assert_cmpint (name[0], !=, '.');
}

static Store *
start_with_text (const char *text)
{
  Store *store = store_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) tabs = store_adopt (store, &error);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  Tab tab = { g_strdup ("/caf\xe9 [1]\n.cl"), .text = file_text_new (bytes, TEXT_FORMAT_DEFAULT, NULL) };

  g_assert_cmpuint (tabs->len, ==, 0);
  g_ptr_array_add (tabs, g_memdup2 (&tab, sizeof tab));
  g_assert_true (store_write (store, tabs, 1, &error));
  return store;
}

static const char *
get_text (GPtrArray *tabs, guint position)
{
  return g_bytes_get_data (((Tab *) tabs->pdata[position])->text->text, NULL);
}

static void
test_running_copies_keep_their_own_drafts (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Store) first = start_with_text ("first\n");
  g_autoptr (Store) second = start_with_text ("second\n");
  g_autoptr (Store) third = store_new ();
  g_autoptr (Store) fourth = store_new ();

  g_clear_pointer (&second, store_unref);
  g_autoptr (GPtrArray) left = store_adopt (third, &error);
  g_assert_cmpuint (left->len, ==, 1);
  g_assert_cmpstr (get_text (left, 0), ==, "second\n");
  g_assert_true (store_write (third, left, 1, &error));

  g_clear_pointer (&first, store_unref);
  g_clear_pointer (&third, store_unref);
  g_autoptr (GPtrArray) both = store_adopt (fourth, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (both->len, ==, 2);
  g_assert_cmpstr (get_text (both, 0), !=, get_text (both, 1));
  g_assert_cmpstr (((Tab *) both->pdata[0])->path, ==, "/caf\xe9 [1]\n.cl");
  g_assert_true (((Tab *) both->pdata[1])->is_draft);
}

static void
test_a_newer_session_is_left_alone (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "opcl-studio", "sessions", "new", NULL);
  g_autofree char *path = g_build_filename (folder, "session.ini", NULL);
  g_autoptr (GError) problem = NULL;

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, "[session]\nformat=2\n", -1, NULL));
  g_autoptr (Store) store = store_new ();
  g_autoptr (GPtrArray) tabs = store_adopt (store, &problem);
  g_assert_nonnull (strstr (problem->message, "newer version"));
  g_assert_true (store_write (store, tabs, 1, NULL));
  assert_holds (path, "[session]\nformat=2\n");
  files_remove_tree (folder);
}

int
main (int argc, char **argv)
{
  g_autofree char *state = g_dir_make_tmp ("stored-text-XXXXXX", NULL);

  g_setenv ("XDG_STATE_HOME", state, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/file/keeps-its-bytes", test_a_file_reads_as_its_text_and_keeps_its_bytes);
  g_test_add_func ("/file/any-bytes", test_any_bytes_that_open_are_saved_unchanged);
  g_test_add_func ("/file/links", test_saving_keeps_links_and_permissions);
  g_test_add_func ("/file/failed-save", test_a_failed_save_leaves_the_old_file);
  g_test_add_func ("/session/two-copies", test_running_copies_keep_their_own_drafts);
  g_test_add_func ("/session/newer", test_a_newer_session_is_left_alone);

  int status = g_test_run ();
  files_remove_tree (state);
  return status;
}
