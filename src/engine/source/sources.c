#include "engine/source/sources.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/source/collector.h"
#include "engine/source/language.h"
#include "engine/source/options.h"

#define MAX_UNITS 256
#define MAX_FOLDERS 256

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
  for (guint i = 0; i < self->passages->len; i++)
    hash_path (sum, self, self->passages->pdata[i]);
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
  self->passages = g_ptr_array_new_with_free_func (g_free);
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

GBytes *
source_file_dup_copy (const SourceFile *self)
{
  return self->marked ? g_bytes_new (self->marked, g_bytes_get_size (self->text)) : g_bytes_ref (self->text);
}

/* Each of several texts is reached by an #include. The driver then names it in messages, and looks beside it first. */
GBytes *
sources_dup_unit (const Sources *self, guint place)
{
  const SourceFile *file = self->files->pdata[place];
  if (file->form != SOURCE_TEXT || self->n_units == 1)
    return file->form == SOURCE_TEXT ? source_file_dup_copy (file) : g_bytes_ref (file->data);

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
  g_ptr_array_unref (self->passages);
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
