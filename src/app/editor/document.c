#include "app/editor/document.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "base/fault.h"

struct _StudioDocument
{
  GtkSourceBuffer parent_instance;

  GtkSourceFile *file;
  char *path;
  gboolean is_draft;
  guint64 edits;     /* tells whether the text changed during a save */
  gboolean replaced; /* changed in a way that cannot be undone, which GTK does not count as a modification */
};

G_DEFINE_FINAL_TYPE (StudioDocument, studio_document, GTK_SOURCE_TYPE_BUFFER)

static GParamSpec *title_property;
static guint saved_signal;

static void
follow_dark_style (StudioDocument *self)
{
  const char *id = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";
  GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default ();
  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (self),
                                      gtk_source_style_scheme_manager_get_scheme (schemes, id));
}

static void
studio_document_changed (GtkTextBuffer *buffer)
{
  STUDIO_DOCUMENT (buffer)->edits++;
  GTK_TEXT_BUFFER_CLASS (studio_document_parent_class)->changed (buffer);
}

static void
studio_document_modified_changed (GtkTextBuffer *buffer)
{
  /* This is how an assistive tool's setting of the whole text shows. */
  if (!gtk_text_buffer_get_modified (buffer) && !gtk_text_buffer_get_can_undo (buffer)
      && !gtk_text_buffer_get_can_redo (buffer))
    STUDIO_DOCUMENT (buffer)->replaced = TRUE;
  g_object_notify_by_pspec (G_OBJECT (buffer), title_property);
}

static void
set_modified (StudioDocument *self, gboolean modified)
{
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), modified);
  self->replaced = FALSE;
  g_object_notify_by_pspec (G_OBJECT (self), title_property);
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
  g_free (self->path);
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
  self->file = gtk_source_file_new ();
}

static StudioDocument *
document_new (const char *path)
{
  GtkSourceLanguage *language =
      gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (), "opencl");
  StudioDocument *self = g_object_new (STUDIO_TYPE_DOCUMENT, "language", language, NULL);

  self->path = g_strdup (path);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (follow_dark_style), self,
                           G_CONNECT_SWAPPED);
  follow_dark_style (self);
  return self;
}

static void
start_at_top (StudioDocument *self)
{
  GtkTextIter start;
  gtk_text_buffer_get_start_iter (GTK_TEXT_BUFFER (self), &start);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self), &start);
  set_modified (self, FALSE);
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
  return self;
}

gboolean
studio_document_check_location (GFile *file, GError **error)
{
  return g_file_peek_path (file) || refuse (error, _("The file is not on this computer. Use a local folder."));
}

static void
on_loaded (GObject *loader, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  StudioDocument *self = g_task_get_task_data (task);
  GError *error = NULL;

  if (gtk_source_file_loader_load_finish (GTK_SOURCE_FILE_LOADER (loader), result, &error))
    {
      start_at_top (self);
      g_task_return_pointer (task, g_object_ref (self), g_object_unref);
      return;
    }
  if (error->domain == GTK_SOURCE_FILE_LOADER_ERROR)
    {
      g_clear_error (&error);
      refuse (&error, _("The file is not text in a known encoding. Save it as UTF-8 and open it again."));
    }
  g_task_return_error (task, error);
}

static void
on_size_known (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GError *error = NULL;
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, &error);

  if (info && g_file_info_get_size (info) > DOCUMENT_MAX_SIZE)
    {
      g_autofree char *limit = g_format_size (DOCUMENT_MAX_SIZE);
      refuse (&error, _("The editor opens files of up to %s. To give data to a kernel, type @FILE in an argument."),
                         limit);
    }
  if (error)
    {
      g_task_return_error (task, error);
      return;
    }

  StudioDocument *self = document_new (g_file_peek_path (G_FILE (file)));
  g_task_set_task_data (task, self, g_object_unref);
  gtk_source_file_set_location (self->file, G_FILE (file));
  g_autoptr (GtkSourceFileLoader) loader = gtk_source_file_loader_new (GTK_SOURCE_BUFFER (self), self->file);
  gtk_source_file_loader_load_async (loader, G_PRIORITY_DEFAULT, NULL, NULL, NULL, NULL, on_loaded,
                                     g_steal_pointer (&task));
}

void
studio_document_load_async (GFile *file, GAsyncReadyCallback callback, gpointer data)
{
  g_file_query_info_async (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT, NULL,
                           on_size_known, g_task_new (NULL, NULL, callback, data));
}

StudioDocument *
studio_document_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
on_saved (GObject *saver, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  StudioDocument *self = g_task_get_source_object (task);
  const guint64 *edits_before = g_task_get_task_data (task);
  GError *error = NULL;

  if (!gtk_source_file_saver_save_finish (GTK_SOURCE_FILE_SAVER (saver), result, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  g_free (self->path);
  self->path = g_file_get_path (gtk_source_file_get_location (self->file));
  self->is_draft = FALSE;
  set_modified (self, self->edits != *edits_before);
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

  g_autoptr (GtkSourceFileSaver) saver =
      gtk_source_file_saver_new_with_target (GTK_SOURCE_BUFFER (self), self->file, file);
  if (overwrite)
    gtk_source_file_saver_set_flags (saver, GTK_SOURCE_FILE_SAVER_FLAGS_IGNORE_MODIFICATION_TIME);
  g_task_set_task_data (task, g_memdup2 (&self->edits, sizeof self->edits), g_free);
  gtk_source_file_saver_save_async (saver, G_PRIORITY_DEFAULT, NULL, NULL, NULL, NULL, on_saved,
                                    g_steal_pointer (&task));
}

gboolean
studio_document_save_finish (StudioDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

const char *
studio_document_get_path (StudioDocument *self)
{
  return self->path;
}

char *
studio_document_get_name (StudioDocument *self)
{
  return g_filename_display_basename (self->path);
}

gboolean
studio_document_is_draft (StudioDocument *self)
{
  return self->is_draft;
}

gboolean
studio_document_is_modified (StudioDocument *self)
{
  return self->replaced || gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self));
}

GBytes *
studio_document_get_bytes (StudioDocument *self)
{
  g_autofree char *text = NULL;
  g_object_get (self, "text", &text, NULL);
  return g_bytes_new_take (g_strconcat (text, "\n", NULL), strlen (text) + 1);
}

void
studio_document_get_place (StudioDocument *self, guint line, guint column, GtkTextIter *iter)
{
  gtk_text_buffer_get_iter_at_line_offset (GTK_TEXT_BUFFER (self), iter, CLAMP (line, 1, G_MAXINT) - 1,
                                           CLAMP (column, 1, G_MAXINT) - 1);
}
