#include "app/learn/teach-window.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"
#include "app/widgets/frame-queue.h"
#include "app/widgets/rows.h"
#include "app/widgets/save-as.h"
#include "app/workspace/opening.h"
#include "base/fault.h"
#include "base/paths.h"
#include "base/tasks.h"
#include "engine/lesson/batch.h"
#include "engine/lesson/starter.h"

/* Without it, Excel misreads names that are not ASCII. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct Job Job;

/* Returns a summary. */
typedef char *(*JobFunc) (Job *self, GCancellable *cancellable, GError **error);

struct Job
{
  JobFunc perform;
  char *lesson_folder, *folder;
  Engine *engine;
  BatchOptions options;
  GStrv answers;
  GPtrArray *grades;
};

/* A grade that waits for its row. */
typedef struct
{
  char *path, *name, *message;
  gboolean passed;
} Mark;

struct _StudioTeachWindow
{
  StudioJobWindow parent_instance;

  GtkWidget *spinner;
  GtkLabel *summary;
  GtkListBox *list;
  GtkEditable *seed;

  Engine *engine;
  StudioWorkspace *workspace;
  char *lesson_folder;
  char *table; /* the listed grades as CSV, or NULL */
  GFile *table_file;
  FrameQueue pending;
};

G_DEFINE_FINAL_TYPE (StudioTeachWindow, studio_teach_window, STUDIO_TYPE_JOB_WINDOW)

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->lesson_folder);
  g_free (job->folder);
  g_object_unref (job->engine);
  g_strfreev (job->answers);
  g_clear_pointer (&job->grades, g_ptr_array_unref);
  g_free (job);
}

static char *
verify (Job *job, GCancellable *cancellable, GError **error)
{
  g_autofree char *feedback = batch_verify (&job->options, job->engine, cancellable, error);
  /* Translators: %s is what the grading says of the starter, in several lines. */
  return feedback
             ? g_strdup_printf (_ ("The lesson is sound. Its solution passes, and its starter is told:\n%s"), feedback)
             : NULL;
}

static char *
hand_out (Job *job, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_name (job->folder);
  return lesson_hand_out (job->options.lesson, job->folder, error)
             ? g_strdup_printf (_ ("%s now holds the text, the starter and an experiment, without the solution."), name)
             : NULL;
}

static char *
grade (Job *job, GCancellable *cancellable, GError **error)
{
  guint n_unread, n_passed = 0;

  job->answers = batch_find_answers ((const char *[]){ job->folder, NULL });
  job->grades =
      batch_grade (&job->options, (const char *const *) job->answers, job->engine, &n_unread, cancellable, error);
  if (job->grades == NULL)
    return NULL;
  for (guint i = 0; i < job->grades->len; i++)
    n_passed += ((Grade *) job->grades->pdata[i])->passed;
  return g_strdup_printf (_ ("%u of %u passed. To repeat this grading, give the seed %u."), n_passed, job->grades->len,
                          job->options.grading.seed);
}

static void
perform_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  g_autoptr (Lesson) lesson = lesson_open (job->lesson_folder, &error);

  job->options.lesson = lesson;
  char *summary = lesson ? job->perform (job, cancellable, &error) : NULL;
  job->options.lesson = NULL;
  task_return_or_fail (task, summary, g_free, error);
}

static void
say (StudioTeachWindow *self, const char *text)
{
  gboolean is_busy = studio_job_window_is_busy (STUDIO_JOB_WINDOW (self));
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_label_set_text (self->summary, valid);
  gtk_widget_set_visible (self->spinner, is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "teach.hand-out", !is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "teach.grade", !is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "teach.save", self->table != NULL);
}

static void
mark_free (gpointer data)
{
  g_autofree Mark *mark = data;

  g_free (mark->path);
  g_free (mark->name);
  g_free (mark->message);
}

static void
add_row (GtkWidget *window, gpointer data)
{
  const Mark *mark = data;
  AdwActionRow *row = rows_new_marked (mark->passed ? MARK_PASSED : MARK_FAILED, mark->name, mark->message);

  gtk_widget_set_tooltip_text (GTK_WIDGET (row), _ ("Open This Answer"));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^ay", mark->path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "teach.open");
  gtk_list_box_append (STUDIO_TEACH_WINDOW (window)->list, GTK_WIDGET (row));
}

static void
list_grades (StudioTeachWindow *self, const Job *job)
{
  g_autofree char *table = batch_to_csv (&job->options, (const char *const *) job->answers, job->grades);

  g_free (self->table);
  self->table = g_strconcat (BYTE_ORDER_MARK, table, NULL);
  g_clear_object (&self->table_file);
  self->table_file = g_file_new_build_filename (job->folder, "marks.csv", NULL);
  frame_queue_clear (&self->pending);
  rows_clear (self->list);
  for (guint i = 0; i < job->grades->len; i++)
    {
      const Grade *each = job->grades->pdata[i];
      Mark mark = { g_strdup (job->answers[i]), paths_shorten (job->answers[i], job->folder), g_strdup (each->message),
                    each->passed };

      frame_queue_add (&self->pending, self, ROWS_A_FRAME, add_row, g_memdup2 (&mark, sizeof mark), mark_free);
    }
}

static void run (StudioTeachWindow *self, JobFunc perform, const char *folder, const BatchOptions *options,
                 const char *status);

/* Takes the task of the job that was refused. */
static void
on_unconfined_answered (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) refused = data;
  StudioTeachWindow *self = g_task_get_source_object (refused);
  const Job *job = g_task_get_task_data (refused);
  if (dialog_ask_finish (result) != ANSWER_DESTROY || !gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  BatchOptions options = job->options;
  options.grading.may_go_unconfined = TRUE;
  run (self, job->perform, job->folder, &options, _ ("Grading…"));
}

static void
offer_unconfined (StudioTeachWindow *self, GTask *refused, const GError *error)
{
  g_autofree char *body = g_strdup_printf (
      _ ("%s\n\nGo on only if you trust these files with all that your account can do."), error->message);
  dialog_ask_async (GTK_WIDGET (self), _ ("Grade Without Confinement?"), body, _ ("Grade _Unconfined"), NULL,
                    on_unconfined_answered, g_object_ref (refused));
}

static void
on_finished (GObject *window, GAsyncResult *task, gpointer unused)
{
  StudioTeachWindow *self = STUDIO_TEACH_WINDOW (window);
  const Job *job = g_task_get_task_data (G_TASK (task));
  g_autoptr (GError) error = NULL;
  g_autofree char *summary = g_task_propagate_pointer (G_TASK (task), &error);

  if (!studio_job_window_end (STUDIO_JOB_WINDOW (self)))
    return;
  if (summary && job->grades)
    list_grades (self, job);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    say (self, _ ("Stopped."));
  else
    say (self, summary ? summary : error->message);
  if (g_error_matches (error, FAULT, FAULT_UNCONFINED))
    offer_unconfined (self, G_TASK (task), error);
}

static void
run (StudioTeachWindow *self, JobFunc perform, const char *folder, const BatchOptions *options, const char *status)
{
  Job job = { perform, g_strdup (self->lesson_folder), g_strdup (folder), g_object_ref (self->engine), *options };
  g_autoptr (GTask) task = g_task_new (self, studio_job_window_begin (STUDIO_JOB_WINDOW (self)), on_finished, NULL);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  task_run_in_thread (task, perform_in_thread);
  say (self, status);
}

static void
begin (StudioTeachWindow *self, JobFunc perform, const char *folder, const char *status)
{
  BatchOptions options = batch_default_options (NULL);
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->seed)));
  guint64 seed = options.grading.seed;
  if (*typed && !g_ascii_string_to_unsigned (typed, 10, 0, G_MAXUINT32, &seed, NULL))
    {
      say (self, _ ("The seed is a whole number that an earlier grading gave. Leave it empty for fresh inputs."));
      return;
    }
  options.grading.seed = (guint32) seed;
  run (self, perform, folder, &options, status);
}

static void
start (StudioJobWindow *window)
{
  begin (STUDIO_TEACH_WINDOW (window), verify, NULL, _ ("Verifying…"));
}

static void
on_folder_chosen (GObject *window, GAsyncResult *result, gpointer is_grading)
{
  g_autoptr (GFile) folder = dialog_choose_file_finish (result);
  if (folder && g_file_peek_path (folder) && gtk_widget_get_realized (GTK_WIDGET (window)))
    begin (STUDIO_TEACH_WINDOW (window), is_grading ? grade : hand_out, g_file_peek_path (folder),
           is_grading ? _ ("Grading…") : _ ("Writing…"));
}

static void
choose_folder (GtkWidget *widget, const char *action, GVariant *unused)
{
  dialog_choose_file_async (widget, CHOOSE_FOLDER, NULL, on_folder_chosen,
                            GINT_TO_POINTER (g_str_equal (action, "teach.grade")));
}

static void
save (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioTeachWindow *self = STUDIO_TEACH_WINDOW (widget);
  save_as_start (widget, self->table_file, g_strdup (self->table));
}

static void
open_answer (GtkWidget *widget, const char *action, GVariant *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (g_variant_get_bytestring (path));
  opening_open_file (STUDIO_TEACH_WINDOW (widget)->workspace, file);
}

static void
studio_teach_window_finalize (GObject *object)
{
  StudioTeachWindow *self = STUDIO_TEACH_WINDOW (object);

  g_object_unref (self->engine);
  g_object_unref (self->workspace);
  g_free (self->lesson_folder);
  g_free (self->table);
  g_clear_object (&self->table_file);
  G_OBJECT_CLASS (studio_teach_window_parent_class)->finalize (object);
}

static void
studio_teach_window_class_init (StudioTeachWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_teach_window_finalize;
  STUDIO_JOB_WINDOW_CLASS (klass)->start = start;
  gtk_widget_class_install_action (widget_class, "teach.hand-out", NULL, choose_folder);
  gtk_widget_class_install_action (widget_class, "teach.grade", NULL, choose_folder);
  gtk_widget_class_install_action (widget_class, "teach.save", NULL, save);
  gtk_widget_class_install_action (widget_class, "teach.open", "ay", open_answer);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/learn/teach-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTeachWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, StudioTeachWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, StudioTeachWindow, list);
  gtk_widget_class_bind_template_child (widget_class, StudioTeachWindow, seed);
}

static void
studio_teach_window_init (StudioTeachWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_teach_window_present (GtkWindow *parent, const Lesson *lesson, Engine *engine, StudioWorkspace *workspace)
{
  StudioTeachWindow *self = g_object_new (STUDIO_TYPE_TEACH_WINDOW, "transient-for", parent, NULL);

  self->engine = g_object_ref (engine);
  self->workspace = g_object_ref (workspace);
  self->lesson_folder = g_strdup (lesson->folder);
  studio_dialog_window_set_subtitle (self, lesson->title);
  say (self, _ ("Answers are graded on this machine's processor, all with the same inputs."));
  gtk_window_present (GTK_WINDOW (self));
}
