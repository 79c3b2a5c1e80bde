#include "engine/experiment/experiment-private.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/paths.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/schema.h"
#include "engine/experiment/slider.h"
#include "engine/experiment/text-file.h"
#include "engine/experiment/words.h"

#define EXTENSION ".opcl"

const char *const experiment_param_groups[] = { "check", SLIDERS_GROUP, NULL };

static void
origin_free (Origin *self)
{
  g_free (self->comment);
  g_free (self);
}

static char *
make_origin_key (const char *group, const char *key)
{
  return g_strjoin ("\n", group, key, NULL);
}

static void
insert_origin (Experiment *self, char *origin_key, guint line, const char *comment)
{
  Origin origin = { line, g_strdup (comment) };
  g_hash_table_insert (self->origins, origin_key, g_memdup2 (&origin, sizeof origin));
}

void
experiment_add_origin (Experiment *self, const char *group, const char *key, guint line, const char *comment)
{
  insert_origin (self, make_origin_key (group, key), line, comment);
}

Origin *
experiment_find_origin (const Experiment *self, const char *group, const char *key)
{
  g_autofree char *origin_key = make_origin_key (group, key);
  return g_hash_table_lookup (self->origins, origin_key);
}

static void
remove_origin (Experiment *self, const char *group, const char *key)
{
  g_autofree char *origin_key = make_origin_key (group, key);
  g_hash_table_remove (self->origins, origin_key);
}

Experiment *
experiment_new_empty (const char *path, const char *path_in_folder)
{
  Experiment *self = g_new0 (Experiment, 1);
  self->path = g_strdup (path);
  self->folder = g_path_get_dirname (path_in_folder);
  self->values = g_key_file_new ();
  self->origins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) origin_free);
  return self;
}

static char *
escape_source (const char *path)
{
  g_autoptr (GString) name = g_string_new (path);
  g_string_replace (name, ";", ";;", 0);
  return formula_escape (name->str);
}

static void
set_source (Experiment *self, const char *source_path)
{
  g_autofree char *name = g_path_get_basename (source_path);
  g_autofree char *escaped = escape_source (name);
  g_autofree char *value = g_strconcat (g_ascii_isspace (*name) ? "./" : "", escaped, NULL);
  g_key_file_set_value (self->values, "experiment", "source", value);
}

Experiment *
experiment_new (const char *source_path)
{
  /* Of "folder/", the name is "folder", but the folder would be "folder" too. */
  g_autofree char *path = g_strdup (source_path);
  for (gsize length = strlen (path); length > 1 && path[length - 1] == '/'; length--)
    path[length - 1] = '\0';

  Experiment *self = experiment_new_empty (NULL, path);
  g_key_file_set_integer (self->values, "experiment", "format", SCHEMA_FORMAT);
  set_source (self, path);
  return self;
}

static const char *
find_extension (const char *path)
{
  const char *dot = strrchr (path, '.');
  return dot != NULL && strchr (dot, '/') == NULL ? dot : path + strlen (path);
}

static char *
replace_extension (const char *path, const char *extension)
{
  return g_strdup_printf ("%.*s%s", (int) (find_extension (path) - path), path, extension);
}

char *
experiment_get_sibling_path (const char *source_path)
{
  return replace_extension (source_path, EXTENSION);
}

static Experiment *
load (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) text = text_file_read (path, name, error);
  return text != NULL ? experiment_parse (text, path, error) : NULL;
}

/* A copied pair of files often still names the old source, and would run it in place of the one that was asked for. */
static gboolean
check_same_source (const Experiment *self, const char *source_path, GError **error)
{
  g_auto (GStrv) named = experiment_get_source_paths (self, error);
  if (named == NULL)
    return FALSE;

  for (char **path = named; *path != NULL; path++)
    if (files_are_same (*path, source_path))
      return TRUE;

  refuse (error, _ ("This experiment lies beside %s, but is for %s. Change its source, or rename it."), source_path,
          named[0]);
  experiment_locate_error (self, "experiment", "source", error);
  return FALSE;
}

/* "x.clbin" and "x.spv" stand in for the sources of "x.opcl". */
static gboolean
is_compiled (const char *path)
{
  return g_str_equal (find_extension (path), ".clbin") || g_str_equal (find_extension (path), ".spv");
}

Experiment *
experiment_open (const char *path, gboolean use_sibling, GError **error)
{
  if (g_ascii_strcasecmp (find_extension (path), EXTENSION) == 0)
    return load (path, error);

  g_autofree char *sibling = experiment_get_sibling_path (path);
  if (!use_sibling || !g_file_test (sibling, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return experiment_new (path);

  g_autoptr (Experiment) self = load (sibling, error);
  if (self == NULL)
    return NULL;
  if (!g_key_file_has_key (self->values, "experiment", "source", NULL) || is_compiled (path))
    set_source (self, path);
  return check_same_source (self, path, error) ? g_steal_pointer (&self) : NULL;
}

void
experiment_add_group (Experiment *self, const char *checked_group)
{
  if (g_key_file_has_group (self->values, checked_group))
    return;
  g_key_file_set_value (self->values, checked_group, "key", "");
  g_key_file_remove_key (self->values, checked_group, "key", NULL);
}

Experiment *
experiment_copy (const Experiment *self)
{
  Experiment *copy = experiment_new_empty (self->path, "");
  g_free (copy->folder);
  copy->folder = g_strdup (self->folder);
  copy->last_comment = g_strdup (self->last_comment);
  copy->has_crlf = self->has_crlf;
  copy->read_text = self->read_text ? g_bytes_ref (self->read_text) : NULL;

  g_auto (GStrv) groups = g_key_file_get_groups (self->values, NULL);
  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = experiment_list_keys (self, *group);
      experiment_add_group (copy, *group);
      for (char **key = keys; *key != NULL; key++)
        {
          g_autofree char *value = experiment_get (self, *group, *key);
          g_key_file_set_value (copy->values, *group, *key, value);
        }
    }

  GHashTableIter iter;
  gpointer origin_key, origin;
  g_hash_table_iter_init (&iter, self->origins);
  while (g_hash_table_iter_next (&iter, &origin_key, &origin))
    insert_origin (copy, g_strdup (origin_key), ((Origin *) origin)->line, ((Origin *) origin)->comment);
  return copy;
}

void
experiment_free (Experiment *self)
{
  if (self == NULL)
    return;
  g_free (self->path);
  g_free (self->folder);
  g_key_file_unref (self->values);
  g_hash_table_unref (self->origins);
  g_free (self->last_comment);
  g_clear_pointer (&self->read_text, g_bytes_unref);
  g_free (self);
}

const char *
experiment_get_path (const Experiment *self)
{
  return self->path;
}

const char *
experiment_get_folder (const Experiment *self)
{
  return self->folder;
}

/* Takes @path, and gives one that still names the same file when it is tidied. */
static char *
settle_dots (char *path)
{
  g_autofree char *given = path;
  g_autofree char *real = strstr (given, "..") ? paths_make_absolute (given, NULL) : NULL;
  g_autofree char *tidied = real ? g_canonicalize_filename (given, NULL) : NULL;
  return g_strcmp0 (real, tidied) == 0 ? g_steal_pointer (&given) : g_steal_pointer (&real);
}

char *
experiment_resolve_path (const Experiment *self, const char *path)
{
  const char *folder = g_str_equal (self->folder, ".") ? NULL : self->folder;
  return settle_dots (lesson_folders_resolve (path, folder, NULL) ?: g_strdup (path));
}

static GStrv
split_sources (const Experiment *self, const char *list)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (GString) name = g_string_new (NULL);
  gsize length = list != NULL ? strlen (list) : 0;

  for (const char *c = list; c != NULL; c = *c != '\0' ? c + 1 : NULL)
    if (*c != '\0' && (*c != ';' || c[1] == ';'))
      g_string_append_c (name, *(c += *c == ';'));
    else
      {
        const char *trimmed = name->len < length ? g_strstrip (name->str) : name->str;
        g_autofree char *path = experiment_resolve_path (self, trimmed);
        if (*trimmed != '\0')
          g_strv_builder_add (paths, path);
        g_string_truncate (name, 0);
      }
  return g_strv_builder_end (paths);
}

GStrv
experiment_get_source_paths (const Experiment *self, GError **error)
{
  g_autofree char *source = NULL;

  if (!experiment_expand (self, "experiment", "source", &source, error))
    return NULL;
  if (source == NULL && self->path != NULL)
    {
      g_autofree char *c = settle_dots (replace_extension (self->path, ".cl"));
      g_autofree char *cxx = settle_dots (replace_extension (self->path, ".clcpp"));
      gboolean is_cxx = !g_file_test (c, G_FILE_TEST_EXISTS) && g_file_test (cxx, G_FILE_TEST_EXISTS);
      return g_strdupv ((char *[]){ is_cxx ? cxx : c, NULL });
    }

  g_auto (GStrv) paths = split_sources (self, source);
  if (paths[0] != NULL)
    return g_steal_pointer (&paths);

  refuse (error, _ ("The experiment names no source file. Write source=NAME.cl under [experiment]."));
  experiment_locate_error (self, "experiment", "source", error);
  return NULL;
}

char *
experiment_get_source_path (const Experiment *self, GError **error)
{
  g_auto (GStrv) paths = experiment_get_source_paths (self, error);
  return paths != NULL ? g_strdup (paths[0]) : NULL;
}

gboolean
experiment_set_sources (Experiment *self, const char *const *paths, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; paths[i] != NULL; i++)
    {
      g_autofree char *name = escape_source (paths[i]);
      g_string_append_printf (list, i > 0 ? ";%s" : "%s", name);
    }
  return experiment_set (self, "experiment", "source", list->str, error);
}

GStrv
experiment_list_groups (const Experiment *self, const char *kind)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) groups = g_key_file_get_groups (self->values, NULL);

  for (char **group = groups; *group != NULL; group++)
    if (g_str_has_prefix (*group, kind) && (*group)[strlen (kind)] == ' ')
      g_strv_builder_add (names, *group + strlen (kind) + 1);
  return g_strv_builder_end (names);
}

GStrv
experiment_list_keys (const Experiment *self, const char *group)
{
  GStrv keys = g_key_file_get_keys (self->values, group, NULL, NULL);
  return keys != NULL ? keys : g_new0 (char *, 1);
}

char *
experiment_get (const Experiment *self, const char *group, const char *key)
{
  return g_key_file_get_value (self->values, group, key, NULL);
}

void
experiment_locate_error (const Experiment *self, const char *group, const char *key, GError **error)
{
  const Origin *origin = experiment_find_origin (self, group, key);
  if (origin == NULL || origin->line == 0)
    return;

  g_autofree char *name = g_filename_display_name (self->path);
  g_prefix_error (error, "%s:%u: ", name, origin->line);
}

GHashTable *
experiment_get_params (const Experiment *self)
{
  GHashTable *params = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) names = experiment_list_keys (self, "params");
  for (char **name = names; *name != NULL; name++)
    g_hash_table_insert (params, g_strdup (*name), experiment_get (self, "params", *name));
  return params;
}

gboolean
experiment_expand (const Experiment *self, const char *group, const char *key, char **value, GError **error)
{
  g_autofree char *text = experiment_get (self, group, key);
  if (text != NULL && *text == '\0')
    g_clear_pointer (&text, g_free);
  if (text == NULL || strpbrk (text, "{}") == NULL)
    {
      *value = g_steal_pointer (&text);
      return TRUE;
    }

  *value = formula_expand_in_group (text, self->values, "params", error);
  if (*value == NULL)
    experiment_locate_error (self, group, key, error);
  return *value != NULL;
}

gboolean
experiment_check_setting (const Experiment *self, const char *group, const char *key, const char *value, GError **error)
{
  if (g_str_equal (group, "experiment") && g_str_equal (key, "format"))
    return schema_check_format (value, error);
  if (g_str_equal (group, SLIDERS_GROUP) && !slider_parse (value, &(Slider){ 0 }, error))
    return FALSE;
  if (!g_strv_contains (experiment_param_groups, group) || g_key_file_has_key (self->values, "params", key, NULL))
    return TRUE;

  g_auto (GStrv) params = experiment_list_keys (self, "params");
  g_autofree char *hint = word_suggest (key, (const char *const *) params);
  return refuse (error, _ ("[%s] can only change a param, and [params] has no \"%s\". %s"), group, key, hint);
}

static gboolean
store (Experiment *self, const char *group, const char *key, const char *value, GError **error)
{
  g_autofree char *stripped = g_strstrip (g_strdup (value));
  if (strpbrk (stripped, "\r\n") != NULL)
    return refuse (error, _ ("The value of \"%s\" has a line break in it. Write it on one line."), key);
  if (!experiment_check_setting (self, group, key, stripped, error))
    return FALSE;

  /* A name and a position can mean one parameter, and then the later key counts. */
  if (g_str_has_prefix (key, SCHEMA_ARGUMENT_PREFIX))
    g_key_file_remove_key (self->values, group, key, NULL);
  g_key_file_set_value (self->values, group, key, stripped);

  Origin *origin = experiment_find_origin (self, group, key);
  if (origin != NULL)
    origin->line = 0;
  return TRUE;
}

gboolean
experiment_set (Experiment *self, const char *group, const char *key, const char *value, GError **error)
{
  g_autofree char *checked_group = schema_check_group (group, error);
  g_autofree char *checked_key = checked_group != NULL ? schema_check_key (checked_group, key, error) : NULL;

  if (checked_key == NULL)
    return FALSE;
  if (value != NULL)
    return store (self, checked_group, checked_key, value, error);

  g_key_file_remove_key (self->values, checked_group, checked_key, NULL);
  for (guint i = 0; g_str_equal (checked_group, "params") && experiment_param_groups[i] != NULL; i++)
    g_key_file_remove_key (self->values, experiment_param_groups[i], checked_key, NULL);
  return TRUE;
}

void
experiment_remove_group (Experiment *self, const char *group)
{
  g_auto (GStrv) keys = experiment_list_keys (self, group);
  for (char **key = keys; *key != NULL; key++)
    remove_origin (self, group, *key);
  remove_origin (self, group, NULL);
  g_key_file_remove_group (self->values, group, NULL);
}

gboolean
experiment_has (const Experiment *self, const char *group, const char *key)
{
  return g_key_file_has_key (self->values, group, key, NULL);
}
