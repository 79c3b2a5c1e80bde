#include "engine/model/sources.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "engine/model/lexer.h"
#include "engine/model/options.h"
#include "engine/model/spirv.h"
#include "engine/model/text-file.h"

#define MAX_FILES 4096
#define MAX_UNITS 256
#define MAX_FOLDERS 256
#define MAX_WATCHED 65536
#define MAX_TOTAL_SIZE (64 * 1024 * 1024)

#define BUILT_IN_PREFIX "builtin:"

/* How libopcl starts a binary. */
#define BINARY_MAGIC "\x89OPCL"

typedef struct
{
  Sources *sources;
  GHashTable *unsaved;
  GPtrArray *search;     /* the folders as they were written */
  GPtrArray *routes;     /* each file's path as it was reached: after a link, ".." is not what it seems */
  GHashTable *looked_up; /* path → whether there is such a file */
  GStrvBuilder *watched;
  gsize total_size;
  const SourceFile *scanned;
} Collector;

static void
source_file_free (SourceFile *self)
{
  g_free (self->path);
  g_free (self->name);
  g_bytes_unref (self->text);
  g_bytes_unref (self->data);
  g_ptr_array_unref (self->includes);
  g_free (self);
}

/* The way from @folder to @path. Both are canonical. */
static char *
make_relative (const char *folder, const char *path)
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

static char *
make_name (const char *route, const char *path)
{
  if (g_path_is_absolute (route))
    return g_filename_display_name (path);

  g_autofree char *current = g_canonicalize_filename (".", NULL);
  g_autofree char *relative = make_relative (current, path);
  return g_filename_display_name (*relative != '\0' ? relative : ".");
}

static GBytes *
find_unsaved (Collector *self, const char *path)
{
  return self->unsaved != NULL ? g_hash_table_lookup (self->unsaved, path) : NULL;
}

static gboolean
note_look_up (Collector *self, const char *path, gboolean found, GError **error)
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
      GBytes *unsaved = find_unsaved (self, file->path);
      file->data = unsaved != NULL ? g_bytes_ref (unsaved) : text_file_read (route, file->name, error);
      if (file->data == NULL)
        return FALSE;
      file->form = is_unit ? find_form (file->data, file->path) : SOURCE_TEXT;
    }

  self->total_size += g_bytes_get_size (file->data);
  g_autoptr (GBytes) text = file->form == SOURCE_TEXT ? g_steal_pointer (&file->data) : g_bytes_new_static ("", 0);
  file->text = text_file_accept (text, file->name, error);
  return file->text != NULL;
}

static gboolean
add_file (Collector *self, const char *route, gboolean is_unit, GError **error)
{
  SourceFile *file = g_new0 (SourceFile, 1);
  file->path = g_canonicalize_filename (route, NULL);
  file->name = make_name (route, file->path);
  file->includes = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->sources->files, file);
  g_ptr_array_add (self->routes, g_strdup (route));

  if (!read_file (self, route, is_unit, file, error) || !note_look_up (self, file->path, TRUE, error))
    return FALSE;
  if (self->sources->files->len > MAX_FILES || self->total_size > MAX_TOTAL_SIZE)
    return refuse (error, _ ("With %s the program has more than %d files or %d MiB of text. Include fewer headers."),
                   file->name, MAX_FILES, MAX_TOTAL_SIZE >> 20);
  return TRUE;
}

static gboolean
try_header (Collector *self, const char *folder, const char *header, gboolean *found, GError **error)
{
  g_autofree char *route = g_build_filename (folder, header, NULL);
  g_autofree char *path = g_canonicalize_filename (route, NULL);
  gpointer known;
  GStatBuf status;

  gboolean is_known = g_hash_table_lookup_extended (self->looked_up, path, NULL, &known);

  /* A compiler passes over a folder that has the header's name. */
  *found = is_known ? GPOINTER_TO_INT (known)
                    : find_unsaved (self, path) != NULL || (g_stat (route, &status) == 0 && !S_ISDIR (status.st_mode));
  if (*found)
    g_ptr_array_add (self->scanned->includes, g_strdup (path));
  return is_known || (*found ? add_file (self, route, FALSE, error) : note_look_up (self, path, FALSE, error));
}

/* "empty/../x.h" goes through a folder that the worker's copy may lack. */
static gboolean
has_detour (const char *header)
{
  while (g_str_has_prefix (header, "../") || g_str_has_prefix (header, "./"))
    header = strchr (header, '/') + 1;
  return strstr (header, "/../") != NULL;
}

static gboolean
follow (Collector *self, const char *own_folder, const Token *token, gboolean everywhere, GError **error)
{
  g_autofree char *header = g_strndup (token->text + 1, token->length - 2);
  gboolean found = FALSE;

  if (g_path_is_absolute (header))
    return try_header (self, "/", header, &found, error);

  self->sources->incomplete |= has_detour (header);
  if (token->text[0] == '"' && !try_header (self, own_folder, header, &found, error))
    return FALSE;
  for (guint i = 0; i < self->search->len && (everywhere || !found); i++)
    if (!try_header (self, self->search->pdata[i], header, &found, error))
      return FALSE;
  return TRUE;
}

/* Conditions are not evaluated: a header that the build does not need does no harm. */
static gboolean
scan (Collector *self, guint index, GError **error)
{
  const SourceFile *file = self->sources->files->pdata[index];
  g_autofree char *folder = g_path_get_dirname (self->routes->pdata[index]);
  g_autoptr (Lexer) lexer = lexer_new (file->text);
  gboolean after_hash = FALSE;

  self->scanned = file;
  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    {
      gboolean includes = after_hash && (token_is (&token, "include") || token_is (&token, "include_next"));
      gboolean asks = token_is (&token, "__has_include") || token_is (&token, "__has_include_next");
      gboolean everywhere = token_is (&token, "include_next") || token_is (&token, "__has_include_next");

      if (asks)
        token = lexer_next (lexer);
      if (token.in_directive && (includes || (asks && token_is (&token, "("))))
        {
          token = lexer_next_header (lexer);
          if (token.kind == TOKEN_HEADER && !follow (self, folder, &token, everywhere, error))
            return FALSE;
          self->sources->incomplete |= token.kind == TOKEN_NAME && !token.starts_line;
        }
      after_hash = token.starts_line && token.in_directive;
    }
  return TRUE;
}

static gboolean
read_options (Collector *self, const Experiment *experiment, gboolean unasked, GString *line, GError **error)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) folders = NULL;

  if (!experiment_expand (experiment, "experiment", "options", &text, error))
    return FALSE;

  gboolean ok = options_split (text, unasked, &self->sources->options, &folders, error);
  for (guint i = 0; ok && self->sources->options[i] != NULL; i++)
    ok = options_append_for_driver (line, self->sources->options[i], error);
  if (ok && g_strv_length (folders) > MAX_FOLDERS)
    ok = refuse (error, _ ("The build options name more than %d folders. Use fewer."), MAX_FOLDERS);
  if (!ok)
    {
      experiment_locate_error (experiment, "experiment", "options", error);
      return FALSE;
    }

  for (char **folder = folders; *folder != NULL; folder++)
    g_ptr_array_add (self->search, experiment_resolve_path (experiment, *folder));
  return TRUE;
}

static gboolean
add_unit (Collector *self, const char *route, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (route, NULL);
  g_autofree char *name = make_name (route, path);
  if (g_hash_table_contains (self->looked_up, path))
    return refuse (error, _ ("%s is among the sources twice. Name it once."), name);
  if (++self->sources->n_units > MAX_UNITS)
    return refuse (error, _ ("The program has more than %d sources. Make libraries of some."), MAX_UNITS);

  g_autofree char *folder = g_path_get_dirname (route);
  if (!g_ptr_array_find_with_equal_func (self->search, folder, g_str_equal, NULL))
    g_ptr_array_add (self->search, g_steal_pointer (&folder));
  return add_file (self, route, TRUE, error);
}

/* The length keeps the parts apart. */
static void
hash_part (GChecksum *sum, const char *part, gsize size)
{
  guint64 length = GUINT64_TO_LE (size);
  g_checksum_update (sum, (const guchar *) &length, sizeof length);
  g_checksum_update (sum, (const guchar *) part, size);
}

static void
hash_path (GChecksum *sum, const Sources *self, const char *path)
{
  g_autofree char *relative = make_relative (self->folders[0], path);
  hash_part (sum, relative, strlen (relative));
}

static char *
make_hash (const Sources *self, const GString *options)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  hash_part (sum, options->str, options->len);
  hash_part (sum, (const char *) &self->n_units, sizeof self->n_units);
  for (char **folder = self->folders; *folder != NULL; folder++)
    hash_path (sum, self, *folder);
  for (guint i = 0; i < self->files->len; i++)
    {
      const SourceFile *file = self->files->pdata[i];
      hash_path (sum, self, file->path);
      GBytes *contents = file->data != NULL ? file->data : file->text;
      hash_part (sum, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
    }
  if (self->incomplete)
    {
      g_autofree char *unique = g_uuid_string_random ();
      hash_part (sum, unique, strlen (unique));
    }
  return g_strndup (g_checksum_get_string (sum), 32);
}

static void
finish (Collector *collector, GString *line)
{
  Sources *self = collector->sources;
  guint n_folders = collector->search->len;

  self->watched = g_strv_builder_end (collector->watched);
  self->folders = g_new0 (char *, n_folders + 1);
  for (guint i = 0; i < n_folders; i++)
    {
      self->folders[i] = g_canonicalize_filename (collector->search->pdata[i], NULL);
      g_string_append_printf (line, "-I" SOURCES_FOLDER_LINK "%u ", i);
    }
  for (guint i = 0; self->incomplete && i < n_folders; i++)
    g_string_append_printf (line, "-I" SOURCES_REAL_FOLDER_LINK "%u ", i);
  if (self->n_units > 1)
    g_string_append (line, "-I. ");

  self->hash = make_hash (self, line);
  self->driver_options = g_strconcat (line->str, "-DOPCL_SOURCES_HASH=", self->hash, NULL);
}

Sources *
sources_collect (const Experiment *experiment, GHashTable *unsaved, gboolean unasked, GError **error)
{
  g_auto (GStrv) paths = experiment_get_source_paths (experiment, error);
  if (paths == NULL)
    return NULL;

  g_autoptr (Sources) self = g_atomic_rc_box_new0 (Sources);
  g_autoptr (GPtrArray) search = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) routes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) looked_up = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) watched = g_strv_builder_new ();
  g_autoptr (GString) line = g_string_new (NULL);
  Collector collector = { self, unsaved, search, routes, looked_up, watched };

  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) source_file_free);
  g_ptr_array_add (search, g_path_get_dirname (paths[0]));
  if (!read_options (&collector, experiment, unasked, line, error))
    return NULL;
  for (char **path = paths; *path != NULL; path++)
    if (!add_unit (&collector, *path, error))
      {
        experiment_locate_error (experiment, "experiment", "source", error);
        return NULL;
      }

  for (guint i = 0; i < self->files->len; i++)
    if (!scan (&collector, i, error))
      return NULL;

  finish (&collector, line);
  return g_steal_pointer (&self);
}

/* Each of several texts is reached by an #include. The driver then names it in messages, and looks beside it first. */
GBytes *
sources_dup_unit (const Sources *self, guint place)
{
  const SourceFile *file = self->files->pdata[place];
  if (file->form != SOURCE_TEXT || self->n_units == 1)
    return g_bytes_ref (file->form == SOURCE_TEXT ? file->text : file->data);

  g_autofree char *folder = g_path_get_dirname (file->path);
  guint number = 0;
  while (self->folders[number + 1] != NULL && !g_str_equal (self->folders[number], folder))
    number++;

  const char *name = strrchr (file->path, '/');
  char *text = strchr (name, '"') ? g_strdup_printf ("#include <" SOURCES_FOLDER_LINK "%u%s>\n", number, name)
                                  : g_strdup_printf ("#include \"" SOURCES_FOLDER_LINK "%u%s\"\n", number, name);
  return g_bytes_new_take (text, strlen (text));
}

const SourceFile *
sources_find_form (const Sources *self, SourceForm form)
{
  for (guint i = 0; i < self->n_units; i++)
    if (((const SourceFile *) self->files->pdata[i])->form == form)
      return self->files->pdata[i];
  return NULL;
}

Sources *
sources_ref (Sources *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sources_clear (Sources *self)
{
  g_ptr_array_unref (self->files);
  g_strfreev (self->folders);
  g_strfreev (self->options);
  g_free (self->driver_options);
  g_free (self->hash);
  g_strfreev (self->watched);
}

void
sources_unref (Sources *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) sources_clear);
}
