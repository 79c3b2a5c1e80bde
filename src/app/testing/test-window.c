#include "app/testing/test-window.h"

#include <glib/gi18n.h>

#include "app/widgets/frame-queue.h"
#include "app/widgets/rows.h"
#include "app/widgets/save-as.h"
#include "app/workspace/opening.h"
#include "base/paths.h"
#include "base/tasks.h"
#include "engine/report/suite-report.h"
#include "engine/testing/suite.h"

#define MAX_JOBS 8

static const struct
{
  RowMark mark;
  const char *label;
} outcomes[] = {
  [TEST_PASSED] = { MARK_PASSED, N_ ("Passed.") },
  [TEST_FAILED] = { MARK_FAILED, N_ ("Failed.") },
  [TEST_ERROR] = { MARK_FAILED, N_ ("Could not be tested.") },
  [TEST_UNTESTED] = { MARK_DOUBTFUL, N_ ("Untested: it has no expectation.") },
  [TEST_INCOMPLETE] = { MARK_DOUBTFUL, N_ ("Incomplete: not all of it could be checked.") },
};

struct _StudioTestWindow
{
  StudioJobWindow parent_instance;

  GtkCheckButton *check;
  GtkWidget *spinner;
  GtkLabel *summary;
  GtkListBox *list;

  char *folder;
  GPtrArray *tests; /* NULL unless all have been run */
  guint counts[G_N_ELEMENTS (outcomes)];
  FrameQueue pending;
};

G_DEFINE_FINAL_TYPE (StudioTestWindow, studio_test_window, STUDIO_TYPE_JOB_WINDOW)

/* What the threads may read. The task keeps @window, and with it @folder, alive. */
typedef struct
{
  StudioJobWindow *window;
  const char *folder;
  Engine *engine;
  char *device;
  gboolean check;
  double timeout;
} Job;

/* One outcome, on its way to the main thread. */
typedef struct
{
  char *path, *text;
  TestOutcome outcome;
  double ms;
} Outcome;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->engine);
  g_free (job->device);
  g_free (job);
}

static StudioWindow *
get_main_window (StudioTestWindow *self)
{
  return STUDIO_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self)));
}

static void
show_summary (StudioTestWindow *self, const char *remark)
{
  g_autofree char *counts = suite_report_describe_counts (self->counts);
  g_autofree char *text = g_strjoin (" ", counts, remark, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_label_set_text (self->summary, valid);
  gtk_widget_set_visible (self->spinner, studio_job_window_is_busy (STUDIO_JOB_WINDOW (self)));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tests.save", self->tests != NULL);
}

static void
add_row (GtkWidget *window, gpointer data)
{
  StudioTestWindow *self = STUDIO_TEST_WINDOW (window);
  const Outcome *result = data;
  g_autofree char *name = paths_shorten (result->path, self->folder);
  AdwActionRow *row = rows_new_marked (outcomes[result->outcome].mark, name, result->text);

  rows_add_time (row, result->ms);
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), _ ("Open This Experiment"));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^ay", result->path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "tests.open");
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  self->counts[result->outcome]++;
  show_summary (self, NULL);
}

static void
outcome_free (gpointer data)
{
  Outcome *result = data;

  g_free (result->path);
  g_free (result->text);
  g_free (result);
}

/* Outcomes come in the files' order, so a slow experiment lets a great many through at once. */
static void
queue_row (StudioJobWindow *window, gpointer data)
{
  Outcome *result = data;

  frame_queue_add (&STUDIO_TEST_WINDOW (window)->pending, window, ROWS_A_FRAME, add_row,
                   g_memdup2 (result, sizeof *result), outcome_free);
  result->path = result->text = NULL;
}

static void
tell (const TestResult *test, guint number, gpointer data)
{
  const Job *job = data;
  GString *text = g_string_new (_ (outcomes[test->outcome].label));
  g_autofree char *prefix = g_strconcat (job->folder, G_DIR_SEPARATOR_S, NULL);
  Outcome *result = g_new (Outcome, 1);

  if (test->error)
    g_string_append_printf (text, "\n%s", test->error->message);
  for (guint i = 0; i < test->details->len; i++)
    g_string_append_printf (text, "\n%s", (char *) test->details->pdata[i]);
  g_string_replace (text, prefix, "", 0);
  *result = (Outcome){ g_strdup (test->path), g_string_free (text, FALSE), test->outcome, test->ms };
  studio_job_window_post (job->window, queue_row, result, outcome_free);
}

static Request *
open_request (const char *path, gpointer data, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_open (path, TRUE, error);
  return experiment ? request_new (GOAL_RUN, &(Context){ .timeout = ((const Job *) data)->timeout }, experiment) : NULL;
}

static void
run_suite (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  Suite suite = { .device = job->device,
                  .check = job->check,
                  .jobs = MIN (g_get_num_processors (), MAX_JOBS),
                  .open = open_request,
                  .tell = tell,
                  .data = job };
  GError *error = NULL;
  g_autoptr (GPtrArray) files = suite_find_files ((const char *[]){ job->folder, NULL }, &error);
  GPtrArray *tests = files ? suite_run (&suite, files, job->engine, cancellable, &error) : NULL;

  task_return_or_fail (task, tests, (GDestroyNotify) g_ptr_array_unref, error);
}

static void
conclude (GtkWidget *window, gpointer remark)
{
  if (studio_job_window_end (STUDIO_JOB_WINDOW (window)))
    show_summary (STUDIO_TEST_WINDOW (window), remark);
}

static void
on_finished (GObject *window, GAsyncResult *task, gpointer unused)
{
  StudioTestWindow *self = STUDIO_TEST_WINDOW (window);
  g_autoptr (GError) error = NULL;

  self->tests = g_task_propagate_pointer (G_TASK (task), &error);
  const char *remark = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? _ ("Stopped.")
                       : error                                                   ? error->message
                                                                                 : NULL;
  frame_queue_add (&self->pending, self, ROWS_A_FRAME, conclude, g_strdup (remark), g_free);
}

static void
start (StudioJobWindow *window)
{
  StudioTestWindow *self = STUDIO_TEST_WINDOW (window);
  GCancellable *cancellable = studio_job_window_begin (window);
  StudioWindow *parent = get_main_window (self);
  Job *job = g_new (Job, 1);

  *job = (Job){ .window = window,
                .folder = self->folder,
                .engine = g_object_ref (studio_window_get_engine (parent)),
                .device = g_strdup (studio_window_get_device_query (parent)),
                .check = gtk_check_button_get_active (self->check),
                .timeout = g_settings_get_int (studio_window_get_settings (parent), "time-limit") };
  g_clear_pointer (&self->tests, g_ptr_array_unref);
  memset (self->counts, 0, sizeof self->counts);
  rows_clear (self->list);
  show_summary (self, NULL);

  g_autoptr (GTask) task = g_task_new (self, cancellable, on_finished, NULL);
  g_task_set_task_data (task, job, job_free);
  task_run_in_thread (task, run_suite);
}

static char *
make_tap (const GPtrArray *tests)
{
  g_autofree char *start = suite_report_start_tap (tests->len);
  GString *text = g_string_new (start);

  for (guint i = 0; i < tests->len; i++)
    {
      g_autofree char *lines = test_result_to_tap (tests->pdata[i], i + 1);
      g_string_append (text, lines);
    }
  return g_string_free (text, FALSE);
}

/* @target is the file's extension: "xml" for JUnit, or "tap". */
static void
save (GtkWidget *widget, const char *action, GVariant *target)
{
  StudioTestWindow *self = STUDIO_TEST_WINDOW (widget);
  const char *extension = g_variant_get_string (target, NULL);
  g_autofree char *name = g_strconcat ("tests.", extension, NULL);
  g_autoptr (GFile) suggestion = g_file_new_build_filename (self->folder, name, NULL);

  save_as_start (widget, suggestion,
                 g_str_equal (extension, "xml") ? suite_report_make_junit (self->tests) : make_tap (self->tests));
}

static void
open_experiment (GtkWidget *widget, const char *action, GVariant *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (g_variant_get_bytestring (path));
  opening_open_file (studio_window_get_workspace (get_main_window (STUDIO_TEST_WINDOW (widget))), file);
}

static void
studio_test_window_finalize (GObject *object)
{
  StudioTestWindow *self = STUDIO_TEST_WINDOW (object);

  g_free (self->folder);
  g_clear_pointer (&self->tests, g_ptr_array_unref);
  G_OBJECT_CLASS (studio_test_window_parent_class)->finalize (object);
}

static void
studio_test_window_class_init (StudioTestWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_test_window_finalize;
  STUDIO_JOB_WINDOW_CLASS (klass)->start = start;
  gtk_widget_class_install_action (widget_class, "tests.save", "s", save);
  gtk_widget_class_install_action (widget_class, "tests.open", "ay", open_experiment);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/testing/test-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTestWindow, check);
  gtk_widget_class_bind_template_child (widget_class, StudioTestWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, StudioTestWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, StudioTestWindow, list);
}

static void
studio_test_window_init (StudioTestWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_test_window_present (StudioWindow *parent, const char *folder)
{
  StudioTestWindow *self = g_object_new (STUDIO_TYPE_TEST_WINDOW, "transient-for", parent, NULL);
  g_autofree char *name = g_filename_display_basename (folder);

  self->folder = g_strdup (folder);
  studio_dialog_window_set_subtitle (self, name);
  start (STUDIO_JOB_WINDOW (self));
  gtk_window_present (GTK_WINDOW (self));
}
