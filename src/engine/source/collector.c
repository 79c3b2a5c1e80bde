#include "engine/source/collector.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "base/paths.h"
#include "engine/experiment/text-file.h"
#include "engine/source/language.h"
#include "engine/source/options.h"
#include "engine/source/spirv.h"

/* Nothing is read from here. */
#define GENERATED_FOLDER "/opcl-generated"

#define MAX_UNITS 256
#define MAX_FOLDERS 256
#define MAX_FILES 4096
#define MAX_WATCHED 65536
#define MAX_TOTAL_SIZE (64 * 1024 * 1024)

#define BUILT_IN_PREFIX "builtin:"

/* How libopcl starts a binary. */
#define BINARY_MAGIC "\x89OPCL"

/* The relative path from @folder to @path. Both are canonical. */
static char *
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

/* For messages: @path, relative if the user's @route to it was. */
static char *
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

static void
source_file_free (SourceFile *self)
{
  g_free (self->path);
  g_free (self->name);
  g_bytes_unref (self->text);
  g_free (self->marked);
  g_bytes_unref (self->data);
  g_ptr_array_unref (self->includes);
  g_free (self);
}

static guint
count_options (const char *text)
{
  g_auto (GStrv) words = NULL;
  g_auto (GStrv) folders = NULL;
  return options_split (text, FALSE, &words, &folders, NULL) ? g_strv_length (words) : 0;
}

static gboolean
read_options (Collector *self, const Experiment *experiment, gboolean unasked, GError **error)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) folders = NULL;
  g_autoptr (GString) line = g_string_new (NULL);

  if (!experiment_expand (experiment, experiment_field (EXPERIMENT_OPTIONS), &text, error))
    return FALSE;

  gboolean ok = options_split (text, unasked, &self->sources->options, &folders, error);
  for (guint i = 0; ok && self->sources->options[i] != NULL; i++)
    ok = options_append_for_driver (line, self->sources->options[i], error);
  if (ok && g_strv_length (folders) > MAX_FOLDERS)
    ok = refuse (error, _ ("The build options name more than %d folders. Use fewer."), MAX_FOLDERS);
  if (!ok)
    {
      experiment_locate_error (experiment, experiment_field (EXPERIMENT_OPTIONS), error);
      return FALSE;
    }

  self->sources->lacks_options = unasked && count_options (text) > g_strv_length (self->sources->options);
  for (char **folder = folders; *folder != NULL; folder++)
    g_ptr_array_add (self->search, experiment_resolve_path (experiment, *folder));
  return TRUE;
}

static gboolean
add_unit (Collector *self, const char *route, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (route, NULL);
  g_autofree char *name = path_make_name (route, path);
  if (g_hash_table_contains (self->looked_up, path))
    return refuse (error, _ ("%s is among the sources twice. Name it once."), name);
  if (++self->sources->n_units > MAX_UNITS)
    return refuse (error, _ ("The program has more than %d sources. Make libraries of some."), MAX_UNITS);

  g_autofree char *folder = g_path_get_dirname (route);
  if (!g_ptr_array_find_with_equal_func (self->search, folder, g_str_equal, NULL))
    g_ptr_array_add (self->search, g_steal_pointer (&folder));
  return collector_add_file (self, route, TRUE, error);
}

/* A driver never sees a file's name, so it has to be told. */
static void
choose_language (Sources *self)
{
  gboolean is_cxx = FALSE;
  for (guint i = 0; i < self->n_units; i++)
    is_cxx |= g_str_has_suffix (((const SourceFile *) self->files->pdata[i])->path, ".clcpp");
  for (char **option = self->options; *option != NULL; option++)
    is_cxx &= !g_str_has_prefix (*option, LANGUAGE_OPTION);
  if (!is_cxx)
    return;

  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();
  g_strv_builder_addv (options, (const char **) self->options);
  g_strv_builder_add (options, LANGUAGE_OPTION "CLC++");
  g_strfreev (self->options);
  self->options = g_strv_builder_end (options);
}

static gboolean
reads_clock (const char *text, gsize size)
{
  return text != NULL
         && (memmem (text, size, "__DATE__", strlen ("__DATE__")) || memmem (text, size, "__TIME", strlen ("__TIME")));
}

/* Whether the build depends on more than the files: on the clock, or on what an option such as -include reads. */
static gboolean
is_volatile (const Sources *self)
{
  for (char **option = self->options; *option != NULL; option++)
    if (g_str_has_prefix (*option, "-D") ? reads_clock (*option, strlen (*option)) : strchr (*option, '/') != NULL)
      return TRUE;
  for (guint i = 0; i < self->files->len; i++)
    {
      GBytes *text = ((const SourceFile *) self->files->pdata[i])->text;
      if (reads_clock (g_bytes_get_data (text, NULL), g_bytes_get_size (text)))
        return TRUE;
    }
  return self->incomplete;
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
  g_autofree char *relative = spell_way_between (self->folders[0], path);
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
  for (guint i = 0; i < self->traversed_folders->len; i++)
    hash_path (sum, self, self->traversed_folders->pdata[i]);
  if (is_volatile (self))
    {
      g_autofree char *unique = g_uuid_string_random ();
      hash_part (sum, unique, strlen (unique));
    }
  return g_strndup (g_checksum_get_string (sum), 32);
}

static void
finish (Collector *collector)
{
  Sources *self = collector->sources;
  guint n_folders = collector->search->len;
  g_autoptr (GString) line = g_string_new (NULL);

  for (char **word = collector->options; *word != NULL; word++)
    options_append_for_driver (line, *word, NULL);

  self->watched = g_strv_builder_end (collector->watched);
  self->folders = g_new0 (char *, n_folders + 1);
  for (guint i = 0; i < n_folders; i++)
    {
      self->folders[i] = g_canonicalize_filename (collector->search->pdata[i], NULL);
      g_string_append_printf (line, "-I" SOURCES_FOLDER_LINK "%u ", i);
    }
  for (guint i = 0; self->incomplete && i < n_folders; i++)
    g_string_append_printf (line, "-I" SOURCES_REAL_FOLDER_LINK "%u ", i);
  if (self->n_units > 1 || collector->uses_root)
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
  Collector collector = { self, unsaved, search, routes, looked_up, watched };

  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) source_file_free);
  self->traversed_folders = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (search, g_path_get_dirname (paths[0]));
  if (!read_options (&collector, experiment, unasked, error))
    return NULL;
  for (char **path = paths; *path != NULL; path++)
    if (!add_unit (&collector, *path, error))
      {
        experiment_locate_error (experiment, experiment_field (EXPERIMENT_SOURCE), error);
        return NULL;
      }

  choose_language (self);
  g_auto (GStrv) options = collector.options = g_strdupv (self->options);
  if (!collector_follow_includes (&collector, error))
    return NULL;

  finish (&collector);
  return g_steal_pointer (&self);
}

Sources *
sources_new_generated (const GPtrArray *texts, const char *const *options)
{
  Sources *self = g_atomic_rc_box_new0 (Sources);
  g_autoptr (GPtrArray) search = g_ptr_array_new ();
  g_autoptr (GStrvBuilder) watched = g_strv_builder_new ();

  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) source_file_free);
  self->traversed_folders = g_ptr_array_new ();
  self->options = g_strdupv ((GStrv) options);
  for (; self->n_units < texts->len; self->n_units++)
    {
      char *path = g_strdup_printf (GENERATED_FOLDER "/%u.cl", self->n_units);
      SourceFile file = { path, g_strdup (path), g_bytes_ref (texts->pdata[self->n_units]),
                          .includes = g_ptr_array_new () };

      g_ptr_array_add (self->files, g_memdup2 (&file, sizeof file));
    }
  g_ptr_array_add (search, (gpointer) GENERATED_FOLDER);
  finish (&(Collector){ self, .search = search, .watched = watched, .options = self->options });
  return self;
}
