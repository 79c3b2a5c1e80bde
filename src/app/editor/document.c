#include "app/editor/document.h"

#include <glib/gi18n.h>

#include "app/widgets/frame-queue.h"
#include "app/widgets/style.h"
#include "base/fault.h"
#include "base/tasks.h"
#include "engine/source/sources.h"

/* Loading inserts about this much between frames. */
#define CHUNK_SIZE (32 * 1024UL)

G_DEFINE_FINAL_TYPE (StudioDocument, studio_document, GTK_SOURCE_TYPE_BUFFER)

static GParamSpec *title_property;
static guint saved_signal;

static void
studio_document_changed (GtkTextBuffer *buffer)
{
  g_clear_pointer (&STUDIO_DOCUMENT (buffer)->text, g_bytes_unref);
  GTK_TEXT_BUFFER_CLASS (studio_document_parent_class)->changed (buffer);
}

static void
notify_title (StudioDocument *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), title_property);
}

static gboolean
has_saved_text (StudioDocument *self)
{
  g_autoptr (GBytes) text = self->saved ? studio_document_get_bytes (self) : NULL;
  return text && g_bytes_equal (text, self->saved);
}

static void
studio_document_modified_changed (GtkTextBuffer *buffer)
{
  StudioDocument *self = STUDIO_DOCUMENT (buffer);

  /* GTK also clears its flag at an undo to an older save, and when an assistive tool sets the whole text. */
  self->diverged = !gtk_text_buffer_get_modified (buffer) && !has_saved_text (self);
  notify_title (self);
}

static void
set_saved (StudioDocument *self, GBytes *saved)
{
  g_bytes_unref (self->saved);
  self->saved = saved ? g_bytes_ref (saved) : NULL;
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), !has_saved_text (self));
  self->diverged = FALSE;
  notify_title (self);
}

static void
studio_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  StudioDocument *self = STUDIO_DOCUMENT (object);
  g_autofree char *name = studio_document_get_name (self);
  g_value_take_string (value, g_strconcat (studio_document_is_modified (self) ? "• " : "", name, NULL));
}

static void
studio_document_finalize (GObject *object)
{
  StudioDocument *self = STUDIO_DOCUMENT (object);

  g_object_unref (self->file);
  g_clear_object (&self->project);
  g_bytes_unref (self->text);
  g_bytes_unref (self->saved);
  g_free (self->path);
  g_hash_table_unref (self->mark_messages);
  G_OBJECT_CLASS (studio_document_parent_class)->finalize (object);
}

static void
studio_document_class_init (StudioDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = studio_document_get_property;
  object_class->finalize = studio_document_finalize;
  GTK_TEXT_BUFFER_CLASS (klass)->changed = studio_document_changed;
  GTK_TEXT_BUFFER_CLASS (klass)->modified_changed = studio_document_modified_changed;
  title_property = g_param_spec_string ("title", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, title_property);
  saved_signal = g_signal_new ("saved", STUDIO_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_document_init (StudioDocument *self)
{
  self->mark_messages = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->file = g_object_new (STUDIO_TYPE_DISK_FILE, NULL);
  g_signal_connect_object (self->file, "changed", G_CALLBACK (notify_title), self, G_CONNECT_SWAPPED);
}

static StudioDocument *
document_new (const char *path)
{
  GtkSourceLanguage *language =
      gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (), "opencl");
  StudioDocument *self = g_object_new (STUDIO_TYPE_DOCUMENT, "language", language, NULL);

  self->path = g_strdup (path);
  style_follow_dark (GTK_SOURCE_BUFFER (self));
  return self;
}

static void
start_at_top (StudioDocument *self)
{
  GtkTextIter start;
  gtk_text_buffer_get_start_iter (GTK_TEXT_BUFFER (self), &start);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self), &start);
}

StudioDocument *
studio_document_new_draft (const char *path, const char *text)
{
  StudioDocument *self = document_new (path);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);

  self->is_draft = TRUE;
  gtk_text_buffer_begin_irreversible_action (buffer);
  /* Saving adds the last line's end. */
  gtk_text_buffer_set_text (buffer, text, strlen (text) - g_str_has_suffix (text, "\n"));
  gtk_text_buffer_end_irreversible_action (buffer);
  start_at_top (self);

  g_autoptr (GBytes) saved = studio_document_get_bytes (self);
  set_saved (self, saved);
  return self;
}

gboolean
studio_document_check_location (GFile *file, GError **error)
{
  return g_file_peek_path (file) || refuse (error, _ ("The file is not on this computer. Use a local folder."));
}

typedef struct
{
  StudioDocument *document;
  FileText *text;
  gboolean modified;
  gsize done;
} Loading;

static void
loading_free (gpointer data)
{
  Loading *loading = data;
  g_object_unref (loading->document);
  g_clear_pointer (&loading->text, file_text_free);
  g_free (loading);
}

static GTask *
loading_task_new (const char *path, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (NULL, NULL, callback, data);
  Loading *loading = g_new0 (Loading, 1);

  loading->document = document_new (path);
  g_task_set_task_data (task, loading, loading_free);
  return task;
}

static gboolean
insert_chunk (gpointer task)
{
  Loading *loading = g_task_get_task_data (task);
  StudioDocument *self = loading->document;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  const char *text = g_bytes_get_data (loading->text->text, NULL);
  gsize size = g_bytes_get_size (loading->text->text) - 1, end = MIN (loading->done + CHUNK_SIZE, size);
  GtkTextIter place;

  while (end < size && text[end - 1] != '\n')
    end++;
  gtk_text_buffer_begin_irreversible_action (buffer);
  gtk_text_buffer_get_end_iter (buffer, &place);
  gtk_text_buffer_insert (buffer, &place, text + loading->done, (int) (end - loading->done));
  gtk_text_buffer_end_irreversible_action (buffer);
  loading->done = end;
  if (end < size)
    return G_SOURCE_CONTINUE;

  start_at_top (self);
  self->text = g_bytes_ref (loading->text->text);
  set_saved (self, loading->modified ? NULL : self->text);
  studio_disk_file_accept (self->file, loading->text);
  if (!self->is_draft && !self->is_placeholder)
    studio_disk_file_watch (self->file, self->path);
  g_task_return_pointer (task, g_object_ref (self), g_object_unref);
  return G_SOURCE_REMOVE;
}

static const char *const descriptions[] = {
  [SOURCE_BINARY] = N_ ("A saved binary, which only the device and the driver version\nthat made it will load."),
  [SOURCE_SPIRV] = N_ ("A SPIR-V module, which needs a device that takes SPIR-V."),
  [SOURCE_BUILT_IN] = N_ ("A kernel that is built into a device."),
};

/* The placeholder text for a binary, SPIR-V or a built-in kernel; NULL for any other file. Blocks. */
static FileText *
make_placeholder (const char *path)
{
  SourceForm form = sources_read_form (path);
  if (form == SOURCE_TEXT)
    return NULL;

  char *comment = g_strdup_printf ("/*\n%s\n\n%s\n*/\n", _ (descriptions[form]),
                                   _ ("It has no text to edit. Build lists its kernels, and Run runs them."));
  g_autoptr (GBytes) text = g_bytes_new_take (comment, strlen (comment));
  return file_text_new (text, TEXT_FORMAT_DEFAULT, NULL);
}

static void
read_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  StudioDocument *self = data;
  GError *error = NULL;
  FileText *text = make_placeholder (self->path);

  self->is_placeholder = text != NULL;
  if (text == NULL)
    text = file_text_read (self->path, &error);
  task_return_or_fail (task, text, (GDestroyNotify) file_text_free, error);
}

static void
on_read (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Loading *loading = g_task_get_task_data (task);
  GError *error = NULL;

  loading->text = g_task_propagate_pointer (G_TASK (result), &error);
  if (loading->text)
    g_idle_add_full (FRAME_PRIORITY, insert_chunk, g_steal_pointer (&task), g_object_unref);
  else
    g_task_return_error (task, error);
}

void
studio_document_load_async (GFile *file, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = loading_task_new (g_file_peek_path (file), callback, data);
  Loading *loading = g_task_get_task_data (task);
  g_autoptr (GTask) reading = g_task_new (NULL, NULL, on_read, task);
  g_task_set_task_data (reading, loading->document, NULL);
  task_run_in_thread (reading, read_in_thread);
}

void
studio_document_restore_async (const char *path, const FileText *text, gboolean is_draft, gboolean modified,
                               GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = loading_task_new (path, callback, data);
  Loading *loading = g_task_get_task_data (task);

  loading->document->is_draft = is_draft;
  loading->text = file_text_new (text->text, text->format, text->checksum);
  loading->modified = modified;
  g_idle_add_full (FRAME_PRIORITY, insert_chunk, task, g_object_unref);
}

StudioDocument *
studio_document_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
starts_line (const char *text, gsize offset)
{
  return offset == 0 || text[offset - 1] == '\n';
}

/* Only the lines from the first difference to the last are replaced, so that the view and the marks stay. */
static void
replace_text (StudioDocument *self, GBytes *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autoptr (GBytes) before = studio_document_get_bytes (self);
  const char *old = g_bytes_get_data (before, NULL), *new = g_bytes_get_data (text, NULL);
  gsize old_end = g_bytes_get_size (before) - 1, new_end = g_bytes_get_size (text) - 1, start = 0, tail = 0;
  GtkTextIter from, to;

  for (gsize i = 0; i < MIN (old_end, new_end) && old[i] == new[i]; i++)
    if (old[i] == '\n')
      start = i + 1;
  for (gsize i = 1; start + i <= MIN (old_end, new_end) && old[old_end - i] == new[new_end - i]; i++)
    if (starts_line (old, old_end - i) && starts_line (new, new_end - i))
      tail = i;

  gtk_text_buffer_get_iter_at_offset (buffer, &from, (int) g_utf8_pointer_to_offset (old, old + start));
  gtk_text_buffer_get_iter_at_offset (buffer, &to, (int) g_utf8_pointer_to_offset (old, old + old_end - tail));
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &from, &to);
  gtk_text_buffer_insert (buffer, &from, new + start, (int) (new_end - tail - start));
  gtk_text_buffer_end_user_action (buffer);
}

void
studio_document_reload (StudioDocument *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  const FileText *external = self->file->external;
  g_autoptr (GBytes) text = g_bytes_ref (external->text);
  int column, line = studio_document_locate_cursor (self, &column);
  GtkTextIter cursor;

  studio_disk_file_accept (self->file, external);
  replace_text (self, text);
  studio_document_get_place (self, line, column, &cursor);
  gtk_text_buffer_place_cursor (buffer, &cursor);
  set_saved (self, text);
}

static void
on_saved (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  StudioDocument *self = g_task_get_source_object (task);
  GError *error = NULL;

  if (!studio_disk_file_write_finish (self->file, result, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  g_free (self->path);
  self->path = g_strdup (self->file->path);
  self->is_draft = FALSE;
  set_saved (self, g_task_get_task_data (task));
  g_signal_emit (self, saved_signal, 0);
  g_task_return_boolean (task, TRUE);
}

void
studio_document_save_async (StudioDocument *self, GFile *file, gboolean overwrite, GAsyncReadyCallback callback,
                            gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);
  GError *error = NULL;
  if (!studio_document_check_location (file, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  if (self->is_placeholder)
    {
      if (g_str_equal (g_file_peek_path (file), self->path))
        g_task_return_boolean (task, TRUE);
      else
        g_task_return_new_error (task, FAULT, FAULT_REQUEST,
                                 _ ("It has no text to save. For a copy, use Save Binary in the menu beside Build."));
      return;
    }

  GBytes *text = studio_document_get_bytes (self);
  g_task_set_task_data (task, text, (GDestroyNotify) g_bytes_unref);
  studio_disk_file_write_async (self->file, g_file_peek_path (file), text,
                                overwrite ? CONFLICT_OVERWRITE : CONFLICT_FAIL, on_saved, g_steal_pointer (&task));
}

gboolean
studio_document_save_finish (StudioDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

char *
studio_document_get_name (StudioDocument *self)
{
  return g_filename_display_basename (self->path);
}

gboolean
studio_document_is_modified (StudioDocument *self)
{
  return studio_document_is_text_modified (self) || self->file->read_error
         || (self->project && studio_experiment_doc_is_modified (self->project->doc));
}

gboolean
studio_document_is_text_modified (StudioDocument *self)
{
  return !self->is_placeholder && (self->diverged || gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self)));
}

void
studio_document_set_project (StudioDocument *self, StudioProject *project)
{
  if (self->project)
    g_signal_handlers_disconnect_by_func (self->project->doc, notify_title, self);
  g_set_object (&self->project, project);
  if (project)
    g_signal_connect_object (project->doc, "notify", G_CALLBACK (notify_title), self, G_CONNECT_SWAPPED);
  notify_title (self);
}

GBytes *
studio_document_get_bytes (StudioDocument *self)
{
  if (self->text == NULL)
    {
      g_autofree char *text = NULL;
      g_object_get (self, "text", &text, NULL);
      self->text = g_bytes_new_take (g_strconcat (text, "\n", NULL), strlen (text) + 1);
    }
  return g_bytes_ref (self->text);
}

int
studio_document_locate_cursor (StudioDocument *self, int *column)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  if (column)
    *column = gtk_text_iter_get_line_offset (&cursor) + 1;
  return gtk_text_iter_get_line (&cursor) + 1;
}

void
studio_document_get_place (StudioDocument *self, guint line, guint column, GtkTextIter *iter)
{
  gtk_text_buffer_get_iter_at_line_offset (GTK_TEXT_BUFFER (self), iter, CLAMP (line, 1, G_MAXINT) - 1,
                                           CLAMP (column, 1, G_MAXINT) - 1);
}
