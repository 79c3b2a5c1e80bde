#include "engine/assist/assistant.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "base/tasks.h"
#include "base/waiting.h"
#include "engine/assist/dialect.h"
#include "protocol/child.h"

#define TIMEOUT_SECONDS 10
#define FIRST_PAUSE (G_TIME_SPAN_SECOND / 2)
#define LONGEST_PAUSE (16 * G_TIME_SPAN_SECOND)

struct _Assistant
{
  GObject parent_instance;

  /* Held only for a moment, since the main loop takes it. */
  GMutex lock;
  GCond changed;
  GHashTable *newest; /* for each HelperCall, the ticket of the latest question */
  guint last_ticket;
  gboolean busy[N_LANES];

  GMutex helper_lock;
  Helper *helper;
  GTimeSpan pause;
  gint64 next_start;
  GError *failure; /* the latest */
};

typedef struct
{
  const HelperCall *call;
  guint ticket;
  Sources *sources;
  Device *device;
  AssistRequest *request;
} Question;

G_DEFINE_FINAL_TYPE (Assistant, assistant, G_TYPE_OBJECT)

static void
assistant_finalize (GObject *object)
{
  Assistant *self = OPCL_ASSISTANT (object);
  g_clear_object (&self->helper);
  g_clear_error (&self->failure);
  g_hash_table_unref (self->newest);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->helper_lock);
  g_cond_clear (&self->changed);
  G_OBJECT_CLASS (assistant_parent_class)->finalize (object);
}

static void
assistant_class_init (AssistantClass *class)
{
  G_OBJECT_CLASS (class)->finalize = assistant_finalize;
}

static void
assistant_init (Assistant *self)
{
  self->newest = g_hash_table_new (NULL, NULL);
  g_mutex_init (&self->lock);
  g_mutex_init (&self->helper_lock);
  g_cond_init (&self->changed);
}

Assistant *
assistant_new (void)
{
  return g_object_new (OPCL_TYPE_ASSISTANT, NULL);
}

/* Takes @cause. The first failure in a row costs no pause. */
static void
record_failure (Assistant *self, GError *cause)
{
  g_prefix_error (&cause, "%s ", _ ("The code assistant, opcl-assist, failed:"));
  g_clear_error (&self->failure);
  self->failure = cause;
  self->next_start = g_get_monotonic_time () + self->pause;
  self->pause = CLAMP (2 * self->pause, FIRST_PAUSE, LONGEST_PAUSE);
}

static gpointer
cancel_when_overdue (gpointer data)
{
  GPollFD cancelled;
  if (g_cancellable_make_pollfd (data, &cancelled))
    {
      g_poll (&cancelled, 1, TIMEOUT_SECONDS * 1000);
      g_cancellable_release_fd (data);
      g_cancellable_cancel (data);
    }
  return NULL;
}

static Helper *
start_helper (GError **error)
{
  g_autofree char *path = paths_find_helper ("opcl-assist");
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      refuse (error, _ ("It is not installed. Install libclang with its headers, and build OPCL Studio again."));
      return NULL;
    }

  g_autoptr (GCancellable) deadline = g_cancellable_new ();
  GThread *timer = g_thread_new ("assist-start", cancel_when_overdue, deadline);
  Helper *helper = child_start ("opcl-assist", deadline, error);
  if (helper == NULL && g_cancellable_is_cancelled (deadline))
    {
      g_clear_error (error);
      g_set_error (error, FAULT, FAULT_TIMEOUT, _ ("It did not start within %d s."), TIMEOUT_SECONDS);
    }
  g_cancellable_cancel (deadline);
  g_thread_join (timer);
  return helper;
}

static Helper *
get_helper (Assistant *self, gboolean at_once, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->helper_lock);
  if (self->helper && !helper_is_alive (self->helper))
    g_clear_object (&self->helper);

  GError *cause = NULL;
  if (self->helper == NULL && (at_once || g_get_monotonic_time () >= self->next_start))
    self->helper = start_helper (&cause);
  if (cause)
    record_failure (self, cause);
  if (self->helper)
    return g_object_ref (self->helper);

  g_propagate_error (error, g_error_copy (self->failure));
  return NULL;
}

/* Such a question is never displaced by a newer one, and does not wait out a pause. */
static gboolean
is_for_run (const Question *question)
{
  return question->call == &call_find_signatures || question->call == &call_rewrite;
}

/* Only the end of the process stops Clang. That is too dear at each key press, so an editor's call runs to its end. */
static gpointer
send_question (Assistant *self, const Question *question, GCancellable *cancellable, GError **error)
{
  gboolean for_run = is_for_run (question);
  g_autoptr (Helper) helper = get_helper (self, for_run, error);
  if (helper == NULL)
    return NULL;

  GError *cause = NULL;
  gpointer reply =
      helper_perform (helper, question->call, question->request, TIMEOUT_SECONDS, for_run ? cancellable : NULL, &cause);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->helper_lock);
  if (reply)
    self->pause = 0;
  else if (g_error_matches (cause, FAULT, FAULT_CRASH) || g_error_matches (cause, FAULT, FAULT_KILLED)
           || g_error_matches (cause, FAULT, FAULT_TIMEOUT))
    {
      record_failure (self, cause);
      g_propagate_error (error, g_error_copy (self->failure));
    }
  else
    g_propagate_error (error, cause);
  return reply;
}

static gboolean
wait_for_turn (Assistant *self, const Question *question, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gboolean *busy = &self->busy[question->call->lane];

  for (;;)
    {
      gboolean displaced = !is_for_run (question)
                           && question->ticket != GPOINTER_TO_UINT (g_hash_table_lookup (self->newest, question->call));
      if (displaced || g_cancellable_is_cancelled (cancellable))
        return fail_as_stopped (error);
      if (!*busy)
        return *busy = TRUE;
      if (!wait_or_stop (&self->changed, &self->lock, cancellable, error))
        return FALSE;
    }
}

static void
end_turn (Assistant *self, const Question *question)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  self->busy[question->call->lane] = FALSE;
  g_cond_broadcast (&self->changed);
}

static gpointer
get_answer (Assistant *self, const Question *question, GCancellable *cancellable, GError **error)
{
  if (!wait_for_turn (self, question, cancellable, error))
    return NULL;
  gpointer reply = send_question (self, question, cancellable, error);
  end_turn (self, question);
  if (reply == NULL || question->call != &call_diagnose)
    return reply;

  g_autoptr (DiagnoseReply) found = reply;
  return problems_new (question->sources, question->device, found);
}

/* @path is NULL for a question about no one place. */
static Question *
question_new (Assistant *self, const HelperCall *call, Sources *sources, Device *device, const char *path,
              TextPlace place)
{
  Question *question = g_new (Question, 1);
  *question = (Question){ call, 0, sources_ref (sources), device ? device_ref (device) : NULL,
                          dialect_make_request (sources, device) };
  question->request->path = g_strdup (path);
  question->request->place = place;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  question->ticket = ++self->last_ticket;
  g_hash_table_insert (self->newest, (gpointer) call, GUINT_TO_POINTER (question->ticket));
  g_cond_broadcast (&self->changed);
  return question;
}

static void
question_free (gpointer data)
{
  Question *question = data;
  sources_unref (question->sources);
  g_clear_pointer (&question->device, device_unref);
  message_unref (question->request);
  g_free (question);
}

/* Takes @question. */
static gpointer
ask (Assistant *self, Question *question, GCancellable *cancellable, GError **error)
{
  gpointer answer = get_answer (self, question, cancellable, error);
  question_free (question);
  return answer;
}

static void
diagnose_in_thread (GTask *task, gpointer self, gpointer question, GCancellable *cancellable)
{
  GError *error = NULL;
  gpointer answer = get_answer (self, question, cancellable, &error);
  task_return_or_fail (task, answer, (GDestroyNotify) g_ptr_array_unref, error);
}

GPtrArray *
assistant_diagnose (Assistant *self, Sources *sources, Device *device, GCancellable *cancellable, GError **error)
{
  return ask (self, question_new (self, &call_diagnose, sources, device, NULL, (TextPlace){ 0 }), cancellable, error);
}

void
assistant_diagnose_async (Assistant *self, Sources *sources, Device *device, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, data);
  g_task_set_task_data (task, question_new (self, &call_diagnose, sources, device, NULL, (TextPlace){ 0 }),
                        question_free);
  task_run_in_thread (task, diagnose_in_thread);
}

GPtrArray *
assistant_diagnose_finish (Assistant *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

Completions *
assistant_complete (Assistant *self, Sources *sources, Device *device, const char *path, TextPlace place,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (CompleteReply) reply =
      ask (self, question_new (self, &call_complete, sources, device, path, place), cancellable, error);
  return reply ? completions_new (reply) : NULL;
}

Hover *
assistant_hover (Assistant *self, Sources *sources, Device *device, const char *path, TextPlace place,
                 GCancellable *cancellable, GError **error)
{
  return ask (self, question_new (self, &call_hover, sources, device, path, place), cancellable, error);
}

Definition *
assistant_define (Assistant *self, Sources *sources, Device *device, const char *path, TextPlace place,
                  GCancellable *cancellable, GError **error)
{
  return ask (self, question_new (self, &call_define, sources, device, path, place), cancellable, error);
}

Assistant *
assistant_get_shared (void)
{
  static Assistant *shared;
  if (g_once_init_enter (&shared))
    g_once_init_leave (&shared, assistant_new ());
  return shared;
}

SignatureList *
assistant_find_signatures (Sources *sources, Device *device, GCancellable *cancellable, GError **error)
{
  Assistant *shared = assistant_get_shared ();
  SignatureList *signatures =
      ask (shared, question_new (shared, &call_find_signatures, sources, device, NULL, (TextPlace){ 0 }), cancellable,
           error);
  if (signatures)
    signatures_resolve_types (signatures);
  return signatures;
}

Rewritten *
assistant_rewrite (Sources *sources, Device *device, const RewriteOptions *options, GCancellable *cancellable,
                   GError **error)
{
  Assistant *shared = assistant_get_shared ();
  Question *question = question_new (shared, &call_rewrite, sources, device, NULL, (TextPlace){ 0 });

  question->request->rewrite = *options;
  question->request->rewrite.kernels = g_strdupv (options->kernels);
  return ask (shared, question, cancellable, error);
}
