#include "app/learn/submitter.h"

#include "base/tasks.h"
#include "base/waiting.h"

#define PAUSE_MS 200

/* The data of a grading's task. */
typedef struct
{
  GBytes *text;
  gboolean is_ahead;
} Grading;

struct _StudioSubmitter
{
  GObject parent_instance;

  Grader *grader;
  StudioDocument *edited; /* until the pause */
  guint pause_timer;

  /* The latest grading, until a submission has used it up: it is either under way, or has left its grade. */
  GBytes *text;
  GCancellable *under_way;
  Grade *grade;

  GTask *submission; /* waits for that grading */
};

G_DEFINE_FINAL_TYPE (StudioSubmitter, studio_submitter, G_TYPE_OBJECT)

static void start (StudioSubmitter *self, GBytes *text, gboolean is_ahead);

static void
grading_free (gpointer data)
{
  g_bytes_unref (((Grading *) data)->text);
  g_free (data);
}

static void
forget_grading (StudioSubmitter *self)
{
  g_cancellable_cancel (self->under_way);
  g_clear_object (&self->under_way);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_clear_pointer (&self->grade, grade_free);
}

static void
forget_edit (StudioSubmitter *self)
{
  g_clear_handle_id (&self->pause_timer, g_source_remove);
  g_clear_object (&self->edited);
}

/* Takes @error, which is NULL where there is a grade. */
static void
answer_submission (StudioSubmitter *self, GError *error)
{
  g_autoptr (GTask) submission = g_steal_pointer (&self->submission);
  Grade *grade = g_steal_pointer (&self->grade);

  forget_grading (self);
  task_return_or_fail (submission, grade, (GDestroyNotify) grade_free, error);
}

static void
grade_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Grading *grading = data;
  GradingOptions options = { g_random_int (), GRADING_DEFAULT_TIMEOUT, .may_go_unconfined = !grading->is_ahead,
                             .stays_warm = TRUE };
  GError *error = NULL;
  Grade *grade = grader_grade (STUDIO_SUBMITTER (self)->grader, grading->text, &options, cancellable, &error);

  task_return_or_fail (task, grade, (GDestroyNotify) grade_free, error);
}

static void
on_graded (GObject *object, GAsyncResult *result, gpointer unused)
{
  StudioSubmitter *self = STUDIO_SUBMITTER (object);
  const Grading *grading = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (g_task_get_cancellable (G_TASK (result)) != self->under_way)
    return;
  g_clear_object (&self->under_way);
  self->grade = g_task_propagate_pointer (G_TASK (result), &error);

  if (self->submission && error && grading->is_ahead)
    start (self, grading->text, FALSE);
  else if (self->submission)
    answer_submission (self, g_steal_pointer (&error));
  else if (error)
    forget_grading (self);
}

static void
start (StudioSubmitter *self, GBytes *text, gboolean is_ahead)
{
  forget_grading (self);
  self->text = g_bytes_ref (text);
  self->under_way = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (self, self->under_way, on_graded, NULL);
  g_task_set_task_data (task, g_memdup2 (&(Grading){ g_bytes_ref (text), is_ahead }, sizeof (Grading)), grading_free);
  task_run_in_thread (task, grade_in_thread);
}

static gboolean
has_begun (StudioSubmitter *self, GBytes *text)
{
  return self->text && g_bytes_equal (self->text, text);
}

static void
on_paused (gpointer data)
{
  StudioSubmitter *self = data;
  g_autoptr (GBytes) text = studio_document_get_bytes (self->edited);

  self->pause_timer = 0;
  forget_edit (self);
  if (self->submission == NULL && !has_begun (self, text))
    start (self, text, TRUE);
}

void
studio_submitter_note_edit (StudioSubmitter *self, StudioDocument *answer)
{
  forget_edit (self);
  self->edited = g_object_ref (answer);
  self->pause_timer = g_timeout_add_once (PAUSE_MS, on_paused, self);
}

void
studio_submitter_submit_async (StudioSubmitter *self, GBytes *text, GAsyncReadyCallback callback, gpointer data)
{
  forget_edit (self);
  self->submission = g_task_new (self, NULL, callback, data);
  if (!has_begun (self, text))
    start (self, text, FALSE);
  else if (self->grade)
    answer_submission (self, NULL);
}

Grade *
studio_submitter_submit_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
studio_submitter_is_awaited (StudioSubmitter *self)
{
  return self->submission != NULL;
}

void
studio_submitter_stop (StudioSubmitter *self)
{
  GError *error = NULL;

  forget_edit (self);
  forget_grading (self);
  if (self->submission && !fail_as_stopped (&error))
    answer_submission (self, error);
}

static void
free_in_thread (GTask *task, gpointer unused, gpointer grader, GCancellable *cancellable)
{
  grader_free (grader);
  g_task_return_boolean (task, TRUE);
}

static void
studio_submitter_finalize (GObject *object)
{
  StudioSubmitter *self = STUDIO_SUBMITTER (object);

  forget_edit (self);
  forget_grading (self);

  /* Ending its workers waits for them. */
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);
  g_task_set_task_data (task, self->grader, NULL);
  task_run_in_thread (task, free_in_thread);
  G_OBJECT_CLASS (studio_submitter_parent_class)->finalize (object);
}

static void
studio_submitter_class_init (StudioSubmitterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_submitter_finalize;
}

static void
studio_submitter_init (StudioSubmitter *self)
{
}

StudioSubmitter *
studio_submitter_new (Engine *engine, const Lesson *lesson)
{
  StudioSubmitter *self = g_object_new (STUDIO_TYPE_SUBMITTER, NULL);

  self->grader = grader_new (engine, lesson);
  return self;
}
