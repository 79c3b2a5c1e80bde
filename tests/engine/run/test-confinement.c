/* What a confined worker can reach. A shell takes the worker's place, since a kernel has no way to open a file. */

#include <glib/gstdio.h>

#include "base/files.h"
#include "protocol/confinement.h"
#include "rig.h"

#define SECRET "OPCL_TEST_SECRET"

static gboolean
succeeds (char **command, char **environment)
{
  int status;
  g_autoptr (GError) error = NULL;
  g_spawn_sync (NULL, command, environment, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
                NULL, &status, &error);
  g_assert_no_error (error);
  return status == 0;
}

/* The @script works outside confinement, and within it only if it @is_allowed. Its $1 is @argument. */
static void
assert_reach (const Confinement *confinement, gboolean is_allowed, const char *script, const char *argument)
{
  char *shell[] = { "/bin/bash", "-c", (char *) script, "-", (char *) argument, NULL };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (char **word = confinement->command; word[1]; word++)
    g_strv_builder_add (builder, *word);
  g_strv_builder_addv (builder, (const char **) shell);
  g_auto (GStrv) confined = g_strv_builder_end (builder);

  g_test_message ("%s, with %s", script, argument);
  g_assert_cmpint (succeeds (confined, confinement->environment), ==, is_allowed);
  g_assert_true (succeeds (shell, NULL));
}

static char *
make_file (const char *root, const char *name)
{
  char *path = g_build_filename (root, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, "text", -1, NULL));
  return path;
}

static void
test_only_the_driver_can_be_read (void)
{
  const char *home = g_get_home_dir ();
  g_autofree char *diary = make_file (home, "diary");
  g_autofree char *loose = make_file (home, "libloose.so");
  g_autofree char *driver = make_file (home, "prefix/lib/libdriver.so");
  g_autofree char *header = make_file (home, "prefix/share/pocl/types.h");
  g_autofree char *keys = make_file (home, "prefix/share/keyrings/login");
  g_autofree char *solution = make_file (home, "prefix/lib/lesson/solution.cl");
  g_autofree char *lesson = g_path_get_dirname (solution);
  Confinement *confinement =
      confinement_new (driver, (const char *[]){ driver, loose, NULL }, (const char *[]){ lesson, NULL }, NULL);
  g_assert_nonnull (confinement);

  const char *const readable[] = { driver, loose, header }, *const unreadable[] = { diary, keys, solution };
  for (gsize i = 0; i < G_N_ELEMENTS (readable); i++)
    {
      assert_reach (confinement, TRUE, "cat \"$1\"", readable[i]);
      assert_reach (confinement, FALSE, "echo >> \"$1\"", readable[i]);
      assert_reach (confinement, FALSE, "cat \"$1\"", unreadable[i]);
    }
  confinement_free (confinement);
}

static void
test_nothing_else_is_shared (void)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;
  g_assert_true (g_socket_listener_add_address (listener, any_port, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL,
                                                &address, NULL));
  g_autofree char *port = g_strdup_printf ("%u", g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address)));
  g_autofree char *pid = g_strdup_printf ("%d", getpid ());
  Confinement *confinement = confinement_new ("", (const char *[]){ NULL }, (const char *[]){ NULL }, NULL);
  g_assert_nonnull (confinement);

  assert_reach (confinement, FALSE, "echo > /dev/tcp/127.0.0.1/$1", port);
  assert_reach (confinement, FALSE, "grep -q test-confine /proc/$1/comm", pid);
  assert_reach (confinement, FALSE, "grep -q \"$1\" /proc/$$/environ", SECRET);
  confinement_free (confinement);
}

static void
test_a_confined_driver_runs_kernels_and_leaves_no_cache (Rig *rig, gconstpointer unused)
{
  g_autofree char *cache = g_build_filename (rig->folder, "cache", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (Device) device = engine_find_device (rig->engine, "pocl", NULL, &error);
  g_assert_no_error (error);

  g_setenv ("POCL_CACHE_DIR", cache, TRUE);
  g_autoptr (Device) confined = device_new_confined (device, (const char *[]){ NULL }, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (Device) sibling = device_new_sibling (confined, NULL);
  g_autoptr (Request) request = rig_request ("kernel void f (global int *a) { a[0] = 7; }", "[step f]\nglobal=1");
  request_set_device (request, sibling);
  g_autoptr (Result) result = request_perform (request, rig->engine, NULL);
  g_assert_cmpfloat (result_value (result, "a", 0), ==, 7);
  g_assert_false (g_file_test (cache, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_autofree char *home = g_dir_make_tmp (NULL, NULL);
  g_setenv ("HOME", home, TRUE);
  g_setenv (SECRET, "1", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/confinement/only-the-driver-can-be-read", test_only_the_driver_can_be_read);
  g_test_add_func ("/confinement/nothing-else-is-shared", test_nothing_else_is_shared);
  rig_add ("/confinement/a-confined-driver-runs-kernels-and-leaves-no-cache",
           test_a_confined_driver_runs_kernels_and_leaves_no_cache);
  int status = g_test_run ();
  files_remove_tree (home);
  return status;
}
