#include "app/session/session.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "app/session/tabs.h"
#include "app/widgets/dialogs.h"
#include "app/workspace/opening.h"
#include "base/tasks.h"

/* The session is stored at a pause in the typing, or when a change has waited too long for one. */
#define PAUSE_MS 300
#define MAX_WAIT_MS 3000

static const int ending_signals[] = { SIGTERM, SIGHUP, SIGINT };

typedef struct
{
  StudioSession *session;
  int number;
  guint source;
} SignalWatch;

struct _StudioSession
{
  GObject parent_instance;

  StudioWorkspace *workspace; /* NULL once it has closed */
  Store *store;
  GPtrArray *waiting; /* the GFiles to open after restoring; NULL from then on */
  guint pause_timer, deadline_timer;
  guint serial;
  gboolean failing;
  SignalWatch watches[G_N_ELEMENTS (ending_signals)];
};

G_DEFINE_FINAL_TYPE (StudioSession, studio_session, G_TYPE_OBJECT)

/* What a thread reads or writes. */
typedef struct
{
  Store *store;
  GPtrArray *tabs;
  guint serial;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;
  store_unref (job->store);
  g_ptr_array_unref (job->tabs);
  g_clear_error (&job->error);
  g_free (job);
}

/* Writes the job's tabs or, where it has none, reads them. */
static void
work_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  if (job->tabs)
    store_write (job->store, job->tabs, job->serial, &job->error);
  else
    job->tabs = store_adopt (job->store, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void
start_job (StudioSession *self, GPtrArray *tabs, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, NULL);
  Job job = { store_ref (self->store), tabs, ++self->serial };
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  task_run_in_thread (task, work_in_thread);
}

static void
report (StudioSession *self, const char *heading, const GError *error)
{
  if (self->workspace && error)
    dialog_show_error (GTK_WIDGET (self->workspace->editor), heading, error);
}

static void
on_stored (GObject *object, GAsyncResult *result, gpointer unused)
{
  StudioSession *self = STUDIO_SESSION (object);
  Job *job = g_task_get_task_data (G_TASK (result));

  if (!self->failing)
    report (self, _ ("Unsaved Text Would Not Survive a Crash"), job->error);
  self->failing = job->error != NULL;
}

static void
stop_timers (StudioSession *self)
{
  g_clear_handle_id (&self->pause_timer, g_source_remove);
  g_clear_handle_id (&self->deadline_timer, g_source_remove);
}

static void
store_now (gpointer data)
{
  StudioSession *self = data;
  stop_timers (self);
  start_job (self, tabs_capture (self->workspace, TRUE), on_stored);
}

static void
store_soon (StudioSession *self)
{
  if (self->workspace == NULL || self->waiting)
    return;
  g_clear_handle_id (&self->pause_timer, g_source_remove);
  self->pause_timer = g_timeout_add_once (PAUSE_MS, store_now, self);
  if (self->deadline_timer == 0)
    self->deadline_timer = g_timeout_add_once (MAX_WAIT_MS, store_now, self);
}

/* Blocks, as the window is going. What has not been restored yet stays stored as it is. */
static void
store_last (StudioSession *self, gboolean with_changes)
{
  g_autoptr (GPtrArray) tabs = tabs_capture (self->workspace, with_changes);
  if (self->waiting == NULL)
    store_write (self->store, tabs, ++self->serial, NULL);
}

static gboolean
on_ending_signal (gpointer data)
{
  SignalWatch *watch = data;

  store_last (watch->session, TRUE);
  signal (watch->number, SIG_DFL);
  raise (watch->number);
  return G_SOURCE_CONTINUE;
}

/* By now the user has saved or discarded each change. */
static void
on_closing (StudioSession *self)
{
  stop_timers (self);
  store_last (self, FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (self->watches); i++)
    g_clear_handle_id (&self->watches[i].source, g_source_remove);
  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->workspace), self);
  g_object_unref (self);
}

/* Each document comes to the front when it opens. */
static void
on_tabs_changed (StudioSession *self)
{
  static const char *const signals[] = { "changed", "notify::cursor-position", "notify::title" };
  StudioDocument *document = studio_editor_get_document (self->workspace->editor);

  if (document && !g_signal_handler_find (document, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, self))
    for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
      g_signal_connect_object (document, signals[i], G_CALLBACK (store_soon), self, G_CONNECT_SWAPPED);
  store_soon (self);
}

static void
on_restored (GObject *workspace, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioSession) self = data;
  if (self->workspace == NULL)
    return;

  g_autoptr (GPtrArray) files = g_steal_pointer (&self->waiting);
  if (files->len == 0 && studio_editor_get_document (self->workspace->editor) == NULL)
    gtk_widget_activate_action (GTK_WIDGET (self->workspace->editor), "win.start-page", NULL);
  studio_session_open (self, (GFile **) files->pdata, (int) files->len);
  store_soon (self);
}

static void
on_adopted (GObject *object, GAsyncResult *result, gpointer unused)
{
  StudioSession *self = STUDIO_SESSION (object);
  Job *job = g_task_get_task_data (G_TASK (result));

  report (self, _ ("Could Not Restore a Session"), job->error);
  if (self->workspace)
    tabs_restore_async (self->workspace, job->tabs, on_restored, g_object_ref (self));
}

static void
studio_session_finalize (GObject *object)
{
  StudioSession *self = STUDIO_SESSION (object);

  store_unref (self->store);
  g_clear_pointer (&self->waiting, g_ptr_array_unref);
  G_OBJECT_CLASS (studio_session_parent_class)->finalize (object);
}

static void
studio_session_class_init (StudioSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_session_finalize;
}

static void
studio_session_init (StudioSession *self)
{
  self->store = store_new ();
  self->waiting = g_ptr_array_new_with_free_func (g_object_unref);
}

StudioSession *
studio_session_start (StudioWorkspace *workspace)
{
  StudioSession *self = g_object_new (STUDIO_TYPE_SESSION, NULL);

  self->workspace = workspace;
  g_signal_connect_swapped (workspace, "notify::project", G_CALLBACK (on_tabs_changed), self);
  g_signal_connect_swapped (workspace, "closing", G_CALLBACK (on_closing), self);
  for (gsize i = 0; i < G_N_ELEMENTS (ending_signals); i++)
    {
      /* Below the priority of input, so that the last keys count. */
      self->watches[i] = (SignalWatch){ self, ending_signals[i] };
      self->watches[i].source =
          g_unix_signal_add_full (G_PRIORITY_HIGH_IDLE, ending_signals[i], on_ending_signal, &self->watches[i], NULL);
    }
  start_job (self, NULL, on_adopted);
  return self;
}

void
studio_session_open (StudioSession *self, GFile **files, int n_files)
{
  for (int i = 0; self->waiting && i < n_files; i++)
    g_ptr_array_add (self->waiting, g_object_ref (files[i]));
  if (self->waiting == NULL)
    opening_open_files (self->workspace, files, n_files);
}
