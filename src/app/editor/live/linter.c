#include "app/editor/live/linter.h"

#include "app/editor/live/diagnostics.h"
#include "app/editor/live/findings.h"
#include "app/editor/marks.h"

#define CHECK_DELAY_MS 200
#define BUILD_DELAY_MS 600

struct _StudioLinter
{
  GObject parent_instance;

  StudioEditor *editor;
  Assistant *assistant;
  Device *device;
  StudioProject *project;
  StudioDocument *source;

  guint check_timer, build_timer;
  gboolean build_is_due; /* the pause came while the user's own request ran */
  GCancellable *checking, *defining;

  Sources *sources;            /* the text as it stands; NULL from an edit until it has been collected */
  GPtrArray *problems;         /* the assistant's for those; NULL until it answers */
  GPtrArray *shown;            /* of Diagnostic */
  GPtrArray *listed;           /* the same, as the list of problems has them */
  gboolean places_are_current; /* the places in @shown are those of the text as it stands */
};

G_DEFINE_FINAL_TYPE (StudioLinter, studio_linter, G_TYPE_OBJECT)

static guint place_wanted_signal;

static void
cancel (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
}

static void
mark_documents (StudioLinter *self)
{
  g_autoptr (GPtrArray) documents = studio_editor_list_documents (self->editor);
  for (guint i = 0; i < documents->len; i++)
    marks_clear (documents->pdata[i]);

  for (guint i = 0; self->shown && i < MIN (self->shown->len, MAX_SHOWN_DIAGNOSTICS); i++)
    {
      const Diagnostic *diagnostic = self->shown->pdata[i];
      const Problem *problem = diagnostics_find_problem (self->problems, diagnostic);
      StudioDocument *document = studio_editor_find (self->editor, self->source, diagnostic->path);
      if (document && g_ptr_array_find (documents, document, NULL))
        marks_add (document, diagnostic, problem ? &problem->span : NULL);
    }
}

static gboolean
is_built (StudioLinter *self)
{
  return self->sources && diagnostics_build_is_current (self->project->results->build, self->sources);
}

static const Result *
if_current (StudioLinter *self, const Result *result)
{
  return result && diagnostics_build_is_current (result->build, self->sources) ? result : NULL;
}

/* Until there is something to say about the new text, the old marks stay and move with it. */
static void
show (StudioLinter *self)
{
  StudioResults *results = self->project->results;
  gboolean built = is_built (self);
  if (built || self->problems)
    {
      g_autoptr (GPtrArray) compiled =
          built ? g_ptr_array_ref (results->build->diagnostics) : diagnostics_from_problems (self->problems);
      const Result *check = if_current (self, results->check), *verdict = if_current (self, results->verdict);

      g_clear_pointer (&self->shown, g_ptr_array_unref);
      g_clear_pointer (&self->listed, g_ptr_array_unref);
      self->shown = findings_to_diagnostics (check, verdict, FINDINGS_AS_MARKS, compiled);
      self->listed = findings_to_diagnostics (check, verdict, FINDINGS_AS_LIST, compiled);
      self->places_are_current = TRUE;
      mark_documents (self);
    }
  if (self->listed)
    studio_results_set_problems (results, self->listed);
}

static void
on_diagnosed (GObject *assistant, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLinter) self = data;
  g_autoptr (GPtrArray) problems = assistant_diagnose_finish (OPCL_ASSISTANT (assistant), result, NULL);

  if (problems == NULL || g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->problems = g_steal_pointer (&problems);
  show (self);
}

static void
on_macros_known (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLinter) self = data;
  g_autoptr (Sources) sources = query_finish (result);

  if (sources)
    assistant_diagnose_async (self->assistant, self->sources, self->device, self->checking, on_diagnosed,
                              g_object_ref (self));
}

static void
on_collected (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLinter) self = data;
  g_autoptr (Sources) sources = query_finish (result);

  if (sources == NULL || (self->problems && g_str_equal (sources->hash, self->sources->hash)))
    return;
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->sources, sources_unref);
  self->sources = g_steal_pointer (&sources);
  if (!self->source->is_placeholder)
    studio_linter_ask_async (self, QUERY_MACROS, NULL, self->checking, on_macros_known, g_object_ref (self));
  if (is_built (self))
    show (self);
}

static void
check (gpointer data)
{
  StudioLinter *self = data;

  self->check_timer = 0;
  cancel (&self->checking);
  self->checking = g_cancellable_new ();
  studio_linter_ask_async (self, QUERY_SOURCES, NULL, self->checking, on_collected, g_object_ref (self));
}

static void
build (gpointer data)
{
  StudioLinter *self = data;

  self->build_timer = 0;
  self->build_is_due = self->project->job->state != JOB_IDLE && !studio_job_is_preview (self->project->job);
  if (!self->build_is_due && !is_built (self))
    studio_job_preview (self->project->job);
}

static void
forget_text (StudioLinter *self)
{
  g_clear_handle_id (&self->check_timer, g_source_remove);
  g_clear_handle_id (&self->build_timer, g_source_remove);
  cancel (&self->checking);
  cancel (&self->defining);
  g_clear_pointer (&self->sources, sources_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->places_are_current = self->build_is_due = FALSE;
}

static void
on_edited (StudioLinter *self)
{
  forget_text (self);
  if (self->project == NULL)
    return;
  self->check_timer = g_timeout_add_once (CHECK_DELAY_MS, check, self);
  self->build_timer = g_timeout_add_once (BUILD_DELAY_MS, build, self);
}

static void
on_typed (StudioLinter *self, StudioDocument *document)
{
  const Build *last = self->project ? self->project->results->build : NULL;
  const char *path = document->path;

  on_edited (self);
  if (document == self->source
      || (last && path && g_strv_contains ((const char *const *) last->sources->watched, path)))
    studio_auto_run_note_edit (self->project->auto_run);
}

static void
on_closed (StudioLinter *self, StudioDocument *document)
{
  g_signal_handlers_disconnect_by_data (document, self);
  if (studio_document_is_modified (document))
    on_edited (self);
}

static void
on_build_or_check (StudioLinter *self)
{
  const Build *last = self->project->results->build;
  if (last == NULL)
    return;

  /* The options may have changed, or a header on disk; or Run came before the pause. */
  if (!is_built (self) || !g_str_equal (last->sources->hash, self->sources->hash))
    if (self->check_timer == 0)
      check (self);
  show (self);
}

static void
on_job_state (StudioLinter *self)
{
  const Result *result = self->project->results->last;

  /* A build would wipe the message of a run that failed. */
  if (self->build_is_due && self->project->job->state == JOB_IDLE && result && result->error == NULL)
    {
      self->build_is_due = FALSE;
      self->build_timer = g_timeout_add_once (BUILD_DELAY_MS, build, self);
    }
}

static void
drop_project (StudioLinter *self)
{
  forget_text (self);
  studio_project_switch (&self->project, NULL, self);
  g_clear_object (&self->source);
  g_clear_pointer (&self->shown, g_ptr_array_unref);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
}

static void
studio_linter_dispose (GObject *object)
{
  StudioLinter *self = STUDIO_LINTER (object);

  drop_project (self);
  g_clear_object (&self->editor);
  g_clear_pointer (&self->device, device_unref);
  G_OBJECT_CLASS (studio_linter_parent_class)->dispose (object);
}

static void
studio_linter_finalize (GObject *object)
{
  g_object_unref (STUDIO_LINTER (object)->assistant);
  G_OBJECT_CLASS (studio_linter_parent_class)->finalize (object);
}

static void
studio_linter_class_init (StudioLinterClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = studio_linter_dispose;
  G_OBJECT_CLASS (klass)->finalize = studio_linter_finalize;
  place_wanted_signal = g_signal_new ("place-wanted", STUDIO_TYPE_LINTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                      G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
studio_linter_init (StudioLinter *self)
{
  self->assistant = assistant_new ();
}

StudioLinter *
studio_linter_new (StudioEditor *editor)
{
  StudioLinter *self = g_object_new (STUDIO_TYPE_LINTER, NULL);
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "closed", G_CALLBACK (on_closed), self, G_CONNECT_SWAPPED);
  return self;
}

void
studio_linter_set_project (StudioLinter *self, StudioProject *project, StudioDocument *source)
{
  if (project == self->project)
    return;

  drop_project (self);
  mark_documents (self);
  if (project == NULL)
    return;

  self->project = g_object_ref (project);
  self->source = g_object_ref (source);
  g_signal_connect_swapped (project->results, "notify::build", G_CALLBACK (on_build_or_check), self);
  g_signal_connect_swapped (project->results, "notify::check", G_CALLBACK (on_build_or_check), self);
  g_signal_connect_swapped (project->results, "notify::verdict", G_CALLBACK (on_build_or_check), self);
  g_signal_connect_swapped (project->job, "notify::state", G_CALLBACK (on_job_state), self);
  self->check_timer = g_timeout_add_once (0, check, self);
  on_build_or_check (self);
}

void
studio_linter_set_device (StudioLinter *self, const Device *device)
{
  if (device == self->device)
    return;

  g_clear_pointer (&self->device, device_unref);
  self->device = device ? device_ref ((Device *) device) : NULL;
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  if (self->project && self->check_timer == 0)
    check (self);
}

void
studio_linter_watch (StudioLinter *self, StudioDocument *document)
{
  g_signal_connect_object (document, "changed", G_CALLBACK (on_typed), self, G_CONNECT_SWAPPED);
  if (self->places_are_current)
    mark_documents (self);
}

void
studio_linter_ask_async (StudioLinter *self, QueryKind kind, const GtkTextIter *place, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data)
{
  StudioDocument *source = self->source ? self->source : STUDIO_DOCUMENT (gtk_text_iter_get_buffer (place));
  g_autoptr (Experiment) alone = self->project ? NULL : experiment_new (source->path);
  g_autoptr (GHashTable) unsaved = unsaved_new ();

  if (self->editor)
    studio_editor_collect_unsaved (self->editor, source, unsaved);
  Request *request =
      request_new (GOAL_BUILD, &(Context){ .unsaved = unsaved }, alone ?: self->project->doc->experiment);
  query_async (kind, self->assistant, request, self->device, place, cancellable, callback, data);
}

GPtrArray *
studio_linter_list_diagnostics (StudioLinter *self, const GtkTextIter *place)
{
  const char *path = STUDIO_DOCUMENT (gtk_text_iter_get_buffer (place))->path;
  guint line = gtk_text_iter_get_line (place) + 1;
  GPtrArray *found = g_ptr_array_new ();
  gboolean is_here = FALSE;

  for (guint i = 0; self->places_are_current && i < MIN (self->shown->len, MAX_SHOWN_DIAGNOSTICS); i++)
    {
      Diagnostic *diagnostic = self->shown->pdata[i];
      if (diagnostic->severity != SEVERITY_NOTE)
        is_here = diagnostic->line == line && g_strcmp0 (diagnostic->path, path) == 0;
      if (is_here)
        g_ptr_array_add (found, diagnostic);
    }
  return found;
}

const Problem *
studio_linter_find_problem (StudioLinter *self, const Diagnostic *diagnostic)
{
  return diagnostics_find_problem (self->problems, diagnostic);
}

static void
on_defined (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLinter) self = data;
  g_autoptr (Definition) definition = query_finish (result);

  if (definition && definition->path)
    g_signal_emit (
        self, place_wanted_signal, 0,
        &(Diagnostic){ .path = definition->path, .line = definition->place.line, .column = definition->place.column });
  else if (definition)
    gtk_widget_error_bell (GTK_WIDGET (self->editor));
}

void
studio_linter_go_to_definition (StudioLinter *self, const GtkTextIter *place)
{
  cancel (&self->defining);
  self->defining = g_cancellable_new ();
  studio_linter_ask_async (self, QUERY_DEFINITION, place, self->defining, on_defined, g_object_ref (self));
}
