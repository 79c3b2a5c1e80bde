#include "app/editor/live/completer.h"

#include "app/editor/live/proposals.h"
#include "app/editor/syntax.h"

#define MAX_DETAIL_CHARS 60

struct _StudioCompleter
{
  GObject parent_instance;

  StudioLinter *linter;
  GtkSourceCompletionContext *context; /* the newest; weak */
  Completions *completions;            /* all that fit its place, or NULL */
};

static gunichar
get_char_before (const GtkTextIter *iter, int distance)
{
  GtkTextIter before = *iter;
  if (gtk_text_iter_get_offset (iter) < distance)
    return 0;
  gtk_text_iter_backward_chars (&before, distance);
  return gtk_text_iter_get_char (&before);
}

static gboolean
is_trigger (GtkSourceCompletionProvider *provider, const GtkTextIter *iter, gunichar character)
{
  return character == '.' || (character == '>' && get_char_before (iter, 2) == '-');
}

/* Prose is left alone, and so are numbers, with what follows their point. */
static gboolean
is_code (const GtkTextIter *word)
{
  GtkTextIter before = *word;

  gtk_text_iter_backward_chars (&before, !gtk_text_iter_starts_line (word));
  if (!syntax_is_code (&before))
    return FALSE;

  gunichar first = gtk_text_iter_get_char (word);
  if (gtk_text_iter_get_char (&before) == '.')
    while (g_unichar_isalnum (get_char_before (&before, 1)) || get_char_before (&before, 1) == '_')
      {
        gtk_text_iter_backward_char (&before);
        first = gtk_text_iter_get_char (&before);
      }
  return !g_unichar_isdigit (first);
}

static void
refilter (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context, GListModel *proposals)
{
  g_autofree char *word = gtk_source_completion_context_get_word (context);
  proposals_fill (proposals, STUDIO_COMPLETER (provider)->completions, word);
}

/* Takes @completions, which may be NULL. */
static void
return_proposals (GTask *task, Completions *completions)
{
  StudioCompleter *self = g_task_get_source_object (task);
  GListStore *proposals = g_list_store_new (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL);

  g_clear_pointer (&self->completions, completions_free);
  self->completions = completions;
  refilter (GTK_SOURCE_COMPLETION_PROVIDER (self), g_task_get_task_data (task), G_LIST_MODEL (proposals));
  g_task_return_pointer (task, proposals, g_object_unref);
}

static void
on_answered (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;

  if (!g_task_return_error_if_cancelled (task))
    return_proposals (task, query_finish (result));
}

static void
populate_async (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context, GCancellable *cancellable,
                GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (provider, cancellable, callback, data);
  GtkTextIter start, end;

  g_set_weak_pointer (&STUDIO_COMPLETER (provider)->context, context);
  g_task_set_task_data (task, g_object_ref (context), g_object_unref);
  if (gtk_source_completion_context_get_bounds (context, &start, &end) && is_code (&start))
    studio_linter_ask_async (STUDIO_COMPLETER (provider)->linter, QUERY_COMPLETION, &end, cancellable, on_answered,
                             g_steal_pointer (&task));
  else
    return_proposals (task, NULL);
}

static GListModel *
populate_finish (GtkSourceCompletionProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
display (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
         GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
  const Completion *completion = &STUDIO_PROPOSAL (proposal)->completion;
  GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column (cell);

  if (column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT)
    gtk_source_completion_cell_set_text (cell, completion->name);
  else if (column == GTK_SOURCE_COMPLETION_COLUMN_AFTER)
    {
      g_autofree char *start =
          g_utf8_substring (completion->detail, 0, MIN (g_utf8_strlen (completion->detail, -1), MAX_DETAIL_CHARS));
      g_autofree char *text = g_strconcat (start, g_str_equal (start, completion->detail) ? "" : "…", NULL);
      gtk_source_completion_cell_set_text (cell, text);
    }
  else
    gtk_source_completion_cell_set_text (cell, NULL);
}

static void
activate (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GtkSourceCompletionProposal *proposal)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context));
  g_autofree char *name = g_strdup (STUDIO_PROPOSAL (proposal)->completion.name);
  GtkTextIter start, end;

  if (!gtk_source_completion_context_get_bounds (context, &start, &end))
    return;
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, name, -1);
  gtk_text_buffer_end_user_action (buffer);
}

static void
provider_init (GtkSourceCompletionProviderInterface *interface)
{
  interface->is_trigger = is_trigger;
  interface->populate_async = populate_async;
  interface->populate_finish = populate_finish;
  interface->refilter = refilter;
  interface->display = display;
  interface->activate = activate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (StudioCompleter, studio_completer, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER, provider_init))

static void
studio_completer_finalize (GObject *object)
{
  g_clear_weak_pointer (&STUDIO_COMPLETER (object)->context);
  g_clear_pointer (&STUDIO_COMPLETER (object)->completions, completions_free);
  g_object_unref (STUDIO_COMPLETER (object)->linter);
  G_OBJECT_CLASS (studio_completer_parent_class)->finalize (object);
}

static void
studio_completer_class_init (StudioCompleterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_completer_finalize;
}

static void
studio_completer_init (StudioCompleter *self)
{
}

GtkSourceCompletionProvider *
studio_completer_new (StudioLinter *linter)
{
  StudioCompleter *self = g_object_new (STUDIO_TYPE_COMPLETER, NULL);
  self->linter = g_object_ref (linter);
  return GTK_SOURCE_COMPLETION_PROVIDER (self);
}

gboolean
studio_completer_take_first (StudioCompleter *self)
{
  GtkSourceCompletion *completion = self->context ? gtk_source_completion_context_get_completion (self->context) : NULL;
  g_autoptr (GtkSourceCompletionProposal) first =
      completion ? g_list_model_get_item (G_LIST_MODEL (self->context), 0) : NULL;
  if (first == NULL)
    return FALSE;

  g_autoptr (GtkSourceCompletionContext) context = g_object_ref (self->context);
  g_clear_weak_pointer (&self->context);
  gtk_source_completion_block_interactive (completion);
  activate (GTK_SOURCE_COMPLETION_PROVIDER (self), context, first);
  gtk_source_completion_hide (completion);
  gtk_source_completion_unblock_interactive (completion);
  return TRUE;
}
