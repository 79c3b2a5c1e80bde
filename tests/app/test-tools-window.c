#include <glib/gstdio.h>

#include "app/tools/tools-window.h"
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

  g_assert_cmpstr (gtk_label_get_text (GTK_LABEL (gtk_widget_get_next_sibling (names))), ==, value);
}

static void
test_device_and_platform_show_their_attributes (Fixture *f, gconstpointer unused)
{
  add_pocl (f);
  open_window (f);
  assert_row_has_value (f, "CL_DEVICE_PROFILE", "FULL_PROFILE");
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
  g_autoptr (Request) request = request_new (GOAL_RUN, experiment);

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
  ADD (failed_driver_gives_its_reason);
  ADD (no_driver_says_what_to_install);
  ADD (context_follows_its_memory_objects);
  return g_test_run ();
}
