#include "app/session/manifest.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "base/safe-write.h"

#define TEXT_SUFFIX ".txt"

static const char *const line_end_names[] = { "lf", "crlf", "cr", "mixed" };

typedef struct
{
  const char *folder;
  GKeyFile *keys;
  const char *group;
  GHashTable *texts; /* the names of the files in use */
  GError *error;     /* the first */
} Manifest;

static void
tab_free (gpointer data)
{
  Tab *tab = data;
  g_free (tab->path);
  g_clear_pointer (&tab->text, file_text_free);
  g_free (tab->experiment_path);
  g_bytes_unref (tab->saved_experiment);
  g_bytes_unref (tab->edited_experiment);
  g_free (tab);
}

GPtrArray *
tabs_new (void)
{
  return g_ptr_array_new_with_free_func (tab_free);
}

/* A text is named after its checksum, so it is written once, and never over one that the old manifest needs. */
static void
put_text (Manifest *self, const char *key, GBytes *text)
{
  if (text == NULL || self->error)
    return;

  g_autofree char *checksum = file_text_checksum (text);
  char *name = g_strconcat (checksum, TEXT_SUFFIX, NULL);
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    safe_write (path, text, &self->error);
  g_key_file_set_string (self->keys, self->group, key, name);
  g_hash_table_add (self->texts, name);
}

/* As a URI, since a path need not be UTF-8. */
static void
put_path (Manifest *self, const char *key, const char *path)
{
  g_autofree char *uri = path ? g_filename_to_uri (path, NULL, NULL) : NULL;
  if (uri)
    g_key_file_set_string (self->keys, self->group, key, uri);
}

static void
put_flag (Manifest *self, const char *key, gboolean value)
{
  if (value)
    g_key_file_set_boolean (self->keys, self->group, key, TRUE);
}

static void
put_tab (Manifest *self, const Tab *tab)
{
  put_path (self, "file", tab->path);
  put_flag (self, "untitled", tab->is_draft);
  put_flag (self, "current", tab->is_current);
  g_key_file_set_integer (self->keys, self->group, "line", tab->line);
  g_key_file_set_integer (self->keys, self->group, "column", tab->column);
  put_flag (self, "has-experiment", tab->has_experiment);
  put_path (self, "experiment-file", tab->experiment_path);
  put_text (self, "saved-experiment", tab->saved_experiment);
  put_text (self, "edited-experiment", tab->edited_experiment);
  if (tab->text == NULL)
    return;

  put_text (self, "text", tab->text->text);
  put_flag (self, "modified", tab->is_modified);
  g_key_file_set_string (self->keys, self->group, "encoding", tab->text->format.charset);
  g_key_file_set_string (self->keys, self->group, "line-end", line_end_names[tab->text->format.line_end]);
  put_flag (self, "bom", tab->text->format.has_bom);
  put_flag (self, "no-last-line-end", tab->text->format.lacks_last_end);
  if (tab->text->checksum)
    g_key_file_set_string (self->keys, self->group, "file-checksum", tab->text->checksum);
}

static void
remove_unused_texts (Manifest *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->folder, 0, NULL);
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    if (g_str_has_suffix (name, TEXT_SUFFIX) && !g_hash_table_contains (self->texts, name))
      {
        g_autofree char *path = g_build_filename (self->folder, name, NULL);
        g_unlink (path);
      }
}

gboolean
manifest_write (const char *folder, GPtrArray *tabs, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GHashTable) texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Manifest self = { folder, keys, .texts = texts };

  g_key_file_set_integer (keys, "session", "format", MANIFEST_FORMAT);
  for (guint i = 0; i < tabs->len; i++)
    {
      g_autofree char *group = g_strdup_printf ("tab %u", i + 1);
      self.group = group;
      put_tab (&self, tabs->pdata[i]);
    }

  g_autofree char *path = g_build_filename (folder, MANIFEST_NAME, NULL);
  g_autofree char *data = g_key_file_to_data (keys, NULL, NULL);
  if (self.error || !safe_write_text (path, data, &self.error))
    {
      g_propagate_error (error, self.error);
      return FALSE;
    }
  remove_unused_texts (&self);
  return TRUE;
}

static char *
get_string (Manifest *self, const char *key)
{
  return g_key_file_get_string (self->keys, self->group, key, NULL);
}

static gboolean
get_flag (Manifest *self, const char *key)
{
  return g_key_file_get_boolean (self->keys, self->group, key, NULL);
}

static char *
get_path (Manifest *self, const char *key)
{
  g_autofree char *uri = get_string (self, key);
  return uri && !self->error ? g_filename_from_uri (uri, NULL, &self->error) : NULL;
}

static GBytes *
get_text (Manifest *self, const char *key)
{
  g_autofree char *name = get_string (self, key);
  if (name == NULL || self->error)
    return NULL;

  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  char *data;
  gsize size;
  gboolean is_own = strchr (name, '/') == NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR);
  if (!is_own)
    refuse (&self->error, _ ("%s is damaged."), MANIFEST_NAME);
  if (!is_own || !g_file_get_contents (path, &data, &size, &self->error))
    return NULL;
  if (!g_utf8_validate_len (data, size, NULL))
    refuse (&self->error, _ ("%s is damaged."), name);
  return g_bytes_new_take (data, size);
}

static TextFormat
get_format (Manifest *self)
{
  g_autofree char *charset = get_string (self, "encoding");
  g_autofree char *line_end = get_string (self, "line-end");
  TextFormat format = TEXT_FORMAT_DEFAULT;

  if (charset)
    format.charset = g_intern_string (charset);
  for (LineEnd end = 0; end < G_N_ELEMENTS (line_end_names); end++)
    if (g_strcmp0 (line_end, line_end_names[end]) == 0)
      format.line_end = end;
  format.has_bom = get_flag (self, "bom");
  format.lacks_last_end = get_flag (self, "no-last-line-end");
  return format;
}

static Tab *
get_tab (Manifest *self)
{
  Tab *tab = g_new0 (Tab, 1);
  g_autoptr (GBytes) text = get_text (self, "text");
  g_autofree char *checksum = get_string (self, "file-checksum");

  tab->path = get_path (self, "file");
  tab->is_draft = get_flag (self, "untitled");
  tab->is_current = get_flag (self, "current");
  tab->line = g_key_file_get_integer (self->keys, self->group, "line", NULL);
  tab->column = g_key_file_get_integer (self->keys, self->group, "column", NULL);
  tab->text = text ? file_text_new (text, get_format (self), checksum) : NULL;
  tab->is_modified = get_flag (self, "modified");
  tab->has_experiment = get_flag (self, "has-experiment");
  tab->experiment_path = get_path (self, "experiment-file");
  tab->saved_experiment = get_text (self, "saved-experiment");
  tab->edited_experiment = get_text (self, "edited-experiment");
  if (self->error == NULL && (tab->path == NULL || (text && !g_str_has_suffix (g_bytes_get_data (text, NULL), "\n"))))
    refuse (&self->error, _ ("%s is damaged."), MANIFEST_NAME);
  return tab;
}

GPtrArray *
manifest_read (const char *folder, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *path = g_build_filename (folder, MANIFEST_NAME, NULL);
  g_autoptr (GPtrArray) tabs = tabs_new ();
  Manifest self = { folder, keys };
  int format =
      g_key_file_load_from_file (keys, path, 0, NULL) ? g_key_file_get_integer (keys, "session", "format", NULL) : 0;

  if (format > MANIFEST_FORMAT)
    refuse (&self.error, _ ("A newer version of OPCL Studio wrote it."));
  else if (format < 1)
    refuse (&self.error, _ ("%s is damaged."), MANIFEST_NAME);

  g_auto (GStrv) groups = g_key_file_get_groups (keys, NULL);
  for (guint i = 0; groups[i] && self.error == NULL; i++)
    {
      self.group = groups[i];
      if (g_str_has_prefix (self.group, "tab "))
        g_ptr_array_add (tabs, get_tab (&self));
    }
  if (self.error == NULL)
    return g_steal_pointer (&tabs);
  g_propagate_error (error, self.error);
  return NULL;
}
