#include "engine/source/collector.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "base/paths.h"
#include "engine/experiment/text-file.h"
#include "engine/source/spirv.h"

#define MAX_FILES 4096
#define MAX_WATCHED 65536
#define MAX_TOTAL_SIZE (64 * 1024 * 1024)

#define BUILT_IN_PREFIX "builtin:"

/* How libopcl starts a binary. */
#define BINARY_MAGIC "\x89OPCL"

char *
spell_way_between (const char *folder, const char *path)
{
  g_auto (GStrv) from = g_strsplit (folder + 1, "/", -1);
  g_auto (GStrv) to = g_strsplit (path + 1, "/", -1);
  g_autoptr (GString) up = g_string_new (NULL);
  guint shared = 0;

  while (from[shared] != NULL && g_strcmp0 (from[shared], to[shared]) == 0)
    shared++;
  for (guint i = shared; from[i] != NULL; i++)
    g_string_append (up, "../");

  g_autofree char *down = g_strjoinv ("/", to + shared);
  return g_strconcat (up->str, down, NULL);
}

char *
path_make_name (const char *route, const char *path)
{
  if (g_path_is_absolute (route))
    return g_filename_display_name (path);

  g_autofree char *current = g_canonicalize_filename (".", NULL);
  g_autofree char *relative = spell_way_between (current, path);
  return g_filename_display_name (*relative != '\0' ? relative : ".");
}

GBytes *
collector_find_unsaved (Collector *self, const char *route)
{
  if (self->unsaved == NULL || g_hash_table_size (self->unsaved) == 0)
    return NULL;
  g_autofree char *path = paths_make_absolute (route, NULL);
  return g_hash_table_lookup (self->unsaved, path);
}

gboolean
collector_note_look_up (Collector *self, const char *path, gboolean found, GError **error)
{
  g_hash_table_insert (self->looked_up, g_strdup (path), GINT_TO_POINTER (found));
  g_strv_builder_add (self->watched, path);
  return g_hash_table_size (self->looked_up) <= MAX_WATCHED
         || refuse (error, _ ("The headers are looked for in more than %d places. Use fewer headers or -I folders."),
                    MAX_WATCHED);
}

static SourceForm
find_form (GBytes *bytes, const char *path)
{
  gsize size, length = strlen (BINARY_MAGIC);
  const char *data = g_bytes_get_data (bytes, &size);

  /* The extension counts for a binary that has been cut down to nothing. */
  if ((size >= length && memcmp (data, BINARY_MAGIC, length) == 0) || g_str_has_suffix (path, ".clbin"))
    return SOURCE_BINARY;
  return spirv_is_module (bytes) ? SOURCE_SPIRV : SOURCE_TEXT;
}

static const char *
find_built_in_name (const char *path)
{
  const char *base = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;
  return g_str_has_prefix (base, BUILT_IN_PREFIX) ? base + strlen (BUILT_IN_PREFIX) : NULL;
}

SourceForm
sources_read_form (const char *path)
{
  if (find_built_in_name (path) != NULL)
    return SOURCE_BUILT_IN;
  g_autoptr (GBytes) bytes = text_file_read (path, path, NULL);
  return bytes != NULL ? find_form (bytes, path) : SOURCE_TEXT;
}

static gboolean
read_file (Collector *self, const char *route, gboolean is_unit, SourceFile *file, GError **error)
{
  const char *kernel = is_unit ? find_built_in_name (file->path) : NULL;
  if (kernel != NULL)
    {
      file->form = SOURCE_BUILT_IN;
      file->data = g_bytes_new (kernel, strlen (kernel));
    }
  else
    {
      GBytes *unsaved = collector_find_unsaved (self, route);
      file->data = unsaved != NULL ? g_bytes_ref (unsaved) : text_file_read (route, file->name, error);
      if (file->data == NULL)
        return FALSE;
      file->form = is_unit ? find_form (file->data, file->path) : SOURCE_TEXT;
      if (is_unit && file->form == SOURCE_TEXT && g_str_has_suffix (file->path, ".spv"))
        return refuse (error, _ ("%s is not a SPIR-V module. Make it again, or name it .cl if it is source code."),
                       file->name);
    }

  self->total_size += g_bytes_get_size (file->data);
  g_autoptr (GBytes) text = file->form == SOURCE_TEXT ? g_steal_pointer (&file->data) : g_bytes_new_static ("", 0);
  file->text = text_file_accept (text, file->name, error);
  return file->text != NULL;
}

gboolean
collector_add_file (Collector *self, const char *route, gboolean is_unit, GError **error)
{
  SourceFile *file = g_new0 (SourceFile, 1);
  file->path = g_canonicalize_filename (route, NULL);
  file->name = path_make_name (route, file->path);
  file->includes = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->sources->files, file);
  g_ptr_array_add (self->routes, g_strdup (route));

  if (!read_file (self, route, is_unit, file, error) || !collector_note_look_up (self, file->path, TRUE, error))
    return FALSE;
  if (self->sources->files->len > MAX_FILES || self->total_size > MAX_TOTAL_SIZE)
    return refuse (error, _ ("With %s the program has more than %d files or %d MiB of text. Include fewer headers."),
                   file->name, MAX_FILES, MAX_TOTAL_SIZE >> 20);
  return TRUE;
}
