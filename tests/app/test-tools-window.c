#include <glib/gstdio.h>

#include "app/tools/tools-window.h"
#include "engine/goals/goals.h"
#include "engine/run/request.h"
#include "widgets.h"

typedef struct
{
  char *vendors;
  Engine *engine;
  GtkWindow *window;
} Fixture;

static void
write_file (Fixture *f, const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (f->vendors, name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
add_pocl (Fixture *f)
{
  g_autofree char *library = NULL;

  g_assert_true (g_file_get_contents ("/etc/OpenCL/vendors/pocl.icd", &library, NULL, NULL));
  write_file (f, "pocl.icd", library);
}

static void
add_fake (Fixture *f, const char *words)
{
  g_autofree char *built = g_test_build_filename (G_TEST_BUILT, "tests", "fakes", "libfake-driver.so", NULL);
  g_autofree char *path = g_strdup_printf ("%s/lib%s.so", f->vendors, words), *icd = g_strconcat (words, ".icd", NULL);
  g_autoptr (GFile) original = g_file_new_for_path (built), copy = g_file_new_for_path (path);

  g_assert_true (g_file_copy (original, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  write_file (f, icd, path);
}

static void
set_up (Fixture *f, gconstpointer unused)
{
  f->vendors = g_dir_make_tmp ("vendors-XXXXXX", NULL);
  g_setenv ("OCL_ICD_VENDORS", f->vendors, TRUE);
  f->engine = engine_new ();
}

static void
tear_down (Fixture *f, gconstpointer unused)
{
  g_autoptr (GDir) folder = g_dir_open (f->vendors, 0, NULL);

  gtk_window_destroy (f->window);
  engine_shut_down (f->engine);
  g_object_unref (f->engine);
  for (const char *name; (name = g_dir_read_name (folder));)
    {
      g_autofree char *path = g_build_filename (f->vendors, name, NULL);

      g_remove (path);
    }
  g_rmdir (f->vendors);
  g_free (f->vendors);
}

static void
open_window (Fixture *f)
{
  f->window = studio_tools_window_new (NULL, f->engine);
  show_window (f->window);
}

static void
assert_row_has_value (Fixture *f, const char *subtitle, const char *value)
{
  GtkWidget *names = gtk_widget_get_parent (wait_for_label (f->window, subtitle));

  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (gtk_widget_get_next_sibling (names)))),
                   ==, value);
}

/* Searches, and waits until a label that the search leaves out has gone. */
static void
search (Fixture *f, const char *words, const char *left_out)
{
  wait_for_label (f->window, left_out);
  send_input ("key ctrl+f type --delay 1 '%s'", words);
  WAIT_UNTIL (!find_label (f->window, left_out));
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer texts)
{
  g_ptr_array_add (texts, gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL));
}

static char *
copy (Fixture *f, const char *keys)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (f->window));
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  gdk_clipboard_set_content (clipboard, NULL);
  send_input ("key %s", keys);
  WAIT_UNTIL (gdk_clipboard_get_content (clipboard));
  gdk_clipboard_read_text_async (clipboard, NULL, on_pasted, texts);
  WAIT_UNTIL (texts->len > 0);
  return texts->pdata[0];
}

static void
test_lists_and_image_formats_can_be_searched (Fixture *f, gconstpointer unused)
{
  add_pocl (f);
  open_window (f);
  wait_for_label (f->window, "Doubles");
  g_autofree char *page = copy (f, "ctrl+shift+c");
  g_assert_nonnull (strstr (page, "\nDoubles\tyes"));
  g_assert_nonnull (strstr (page, "\tpocl.add.i8\t"));
  g_assert_nonnull (strstr (page, "\t__opencl_c_images "));
  g_assert_true (g_pattern_match_simple ("*libpocl*libOpenCL*", page));

  search (f, "fp64", "Doubles");
  wait_for_label (f->window, "cl_khr_fp64");
  g_assert_null (find_label (f->window, "cl_khr_byte_addressable_store"));

  search (f, "CL_RGBA CL_FLOAT", "cl_khr_fp64");
  GtkWidget *format = gtk_widget_get_parent (wait_for_label (f->window, "CL_RGBA CL_FLOAT"));
  g_assert_nonnull (find_label (gtk_widget_get_parent (format), "R W*"));
  g_assert_nonnull (find_label (f->window, "2D array"));

  search (f, "no such thing", "CL_RGBA CL_FLOAT");
  wait_for_label (f->window, "No Results");
}

static void
test_hostile_strings_stay_text_and_a_failed_query_has_its_row (Fixture *f, gconstpointer unused)
{
  add_fake (f, "hostile-failing");
  open_window (f);
  wait_for_label (f->window, "Fake hostile-failing device *<b>&amp;</i>*%s%n*end");
  g_autofree char *page = copy (f, "ctrl+shift+c");
  g_assert_true (g_utf8_validate (page, -1, NULL));
  g_assert_null (strpbrk (page, "\x01\x1b"));
  g_assert_true (g_pattern_match_simple ("*\tCL_DEVICE_MAX_CLOCK_FREQUENCY\t*CL_OUT_OF_RESOURCES*", page));

  search (f, "CL_DEVICE_LOCAL_MEM_SIZE", "Doubles");
  click (wait_for_label (f->window, "*work-group*"));
  g_autofree char *row = copy (f, "ctrl+c");
  g_assert_true (g_pattern_match_simple ("Local memory\tCL_DEVICE_LOCAL_MEM_SIZE\t64*KiB\t65536", row));
  g_assert_nonnull (find_label (f->window, "65536"));
}

static void
test_differences_only_hides_what_devices_share (Fixture *f, gconstpointer unused)
{
  add_fake (f, "hostile-failing");
  add_fake (f, "plain");
  open_window (f);
  send_input ("key alt+2");
  wait_for_label (f->window, "Fake hostile-failing device *<b>&amp;</i>*\nFake hostile*");
  wait_for_label (f->window, "CL_DEVICE_PROFILE");
  click (wait_for_label (f->window, "Differences Only"));
  WAIT_UNTIL (!find_label (f->window, "CL_DEVICE_PROFILE"));

  search (f, "clock", "CL_DEVICE_NAME");
  g_autofree char *page = copy (f, "ctrl+shift+c");
  g_assert_true (
      g_pattern_match_simple ("*Fake plain device*CL_DEVICE_MAX_CLOCK_FREQUENCY\t*CL_OUT_OF_RESOURCES*\t1*Hz\n", page));
}

static void
test_refresh_finds_new_and_repaired_drivers_and_keeps_the_others (Fixture *f, gconstpointer unused)
{
  g_autofree char *removed = g_build_filename (f->vendors, "removed.icd", NULL);

  add_fake (f, "healthy");
  add_fake (f, "removed");
  write_file (f, "repaired.icd", "/nowhere/lib.so\n");
  open_window (f);
  wait_for_label (f->window, "Driver failed");
  wait_for_label (f->window, "Fake removed device");
  g_autoptr (Device) before = engine_find_device (f->engine, "healthy", NULL, NULL);
  g_autoptr (Helper) worker = supervisor_get_worker (before->supervisor, NULL, NULL, NULL);

  add_fake (f, "new");
  add_fake (f, "repaired");
  g_remove (removed);
  send_input ("key F5");
  wait_for_label (f->window, "Fake new device");
  wait_for_label (f->window, "Fake repaired device");
  g_assert_null (find_label (f->window, "Driver failed"));
  g_assert_null (find_label (f->window, "Fake removed device"));

  g_autoptr (Device) after = engine_find_device (f->engine, "healthy", NULL, NULL);
  g_assert_true (after == before);
  g_assert_true (helper_is_alive (worker));
}

static void
test_device_and_platform_show_their_attributes (Fixture *f, gconstpointer unused)
{
  add_pocl (f);
  open_window (f);
  assert_row_has_value (f, "CL_DEVICE_TYPE", "CPU");
  click (wait_for_label (f->window, "Portable Computing Language"));
  assert_row_has_value (f, "CL_PLATFORM_NAME", "Portable Computing Language");
  send_input ("key Down");
  assert_row_has_value (f, "CL_CONTEXT_NUM_DEVICES", "2");
}

static void
test_device_that_was_asked_for_is_shown (Fixture *f, gconstpointer unused)
{
  add_pocl (f);
  g_autoptr (Device) second = engine_find_device (f->engine, "1", NULL, NULL);

  f->window = studio_tools_window_new (NULL, f->engine);
  studio_tools_window_show_device (f->window, second->id);
  show_window (f->window);
  assert_row_has_value (f, "CL_DEVICE_NAME", second->name);
}

static void
test_failed_driver_gives_its_reason (Fixture *f, gconstpointer unused)
{
  add_pocl (f);
  write_file (f, "broken.icd", "/nowhere/lib<b>&.so\n");
  open_window (f);
  wait_for_label (f->window, "CL_DEVICE_NAME");
  click (wait_for_label (f->window, "Driver failed"));
  wait_for_label (f->window, "*/nowhere/lib<b>&.so*");
}

static void
test_no_driver_says_what_to_install (Fixture *f, gconstpointer unused)
{
  open_window (f);
  g_assert_nonnull (wait_for_label (f->window, "Install * PoCL *"));
}

static void
test_context_follows_its_memory_objects (Fixture *f, gconstpointer unused)
{
  g_autofree char *source = g_test_build_filename (G_TEST_DIST, "cases", "add.cl", NULL);
  g_autoptr (Experiment) experiment = experiment_new (source);
  g_autoptr (Request) request = request_new (GOAL_RUN, NULL, experiment);

  add_pocl (f);
  open_window (f);
  click (wait_for_label (f->window, "Context"));
  wait_for_label (f->window, "Run a kernel*");

  g_autoptr (Result) result = request_perform (request, f->engine, NULL);
  g_assert_no_error (result->error);
  wait_for_label (f->window, "c");
  g_assert_nonnull (find_label (f->window, "4.0*KiB"));
}

int
main (int argc, char **argv)
{
  g_setenv ("OPCL_SIMULATOR", "", TRUE);
  g_setenv ("POCL_DEVICES", "pthread basic", TRUE);
  g_unsetenv ("OCL_ICD_FILENAMES");
  g_unsetenv ("OPCL_DEVICE");
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

#define ADD(name) g_test_add ("/tools-window/" #name, Fixture, NULL, set_up, test_##name, tear_down)
  ADD (device_and_platform_show_their_attributes);
  ADD (device_that_was_asked_for_is_shown);
  ADD (lists_and_image_formats_can_be_searched);
  ADD (hostile_strings_stay_text_and_a_failed_query_has_its_row);
  ADD (differences_only_hides_what_devices_share);
  ADD (refresh_finds_new_and_repaired_drivers_and_keeps_the_others);
  ADD (failed_driver_gives_its_reason);
  ADD (no_driver_says_what_to_install);
  ADD (context_follows_its_memory_objects);
  return g_test_run ();
}
