#include "engine/experiment/experiment.h"
#include "engine/experiment/experiment-private.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "base/files.h"
#include "base/paths.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/slider.h"
#include "engine/experiment/text-file.h"
#include "engine/experiment/words.h"

#define EXTENSION ".opcl"
#define FORMAT 1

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
  experiment_put (self, experiment_field (EXPERIMENT_SOURCE), value);
}

Experiment *
experiment_new (const char *source_path)
{
  /* Of "folder/", the name is "folder", but the folder would be "folder" too. */
  g_autofree char *path = g_strdup (source_path);
  for (gsize length = strlen (path); length > 1 && path[length - 1] == '/'; length--)
    path[length - 1] = '\0';

  Experiment *self = experiment_new_empty (NULL, path);
  experiment_put (self, experiment_field (EXPERIMENT_FORMAT), G_STRINGIFY (FORMAT));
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
  return experiment_locate_error (self, experiment_field (EXPERIMENT_SOURCE), error);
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
  if (!experiment_get (self, experiment_field (EXPERIMENT_SOURCE)) || is_compiled (path))
    set_source (self, path);
  return check_same_source (self, path, error) ? g_steal_pointer (&self) : NULL;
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

  if (!experiment_expand (self, experiment_field (EXPERIMENT_SOURCE), &source, error))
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
  experiment_locate_error (self, experiment_field (EXPERIMENT_SOURCE), error);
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
  return experiment_set (self, experiment_field (EXPERIMENT_SOURCE), list->str, error);
}

gboolean
experiment_locate_error (const Experiment *self, Field field, GError **error)
{
  const Line *line = experiment_find_line (self, field);
  g_autofree char *name = line && line->number > 0 ? g_filename_display_name (self->path) : NULL;
  if (name != NULL)
    g_prefix_error (error, "%s:%u: ", name, line->number);
  return FALSE;
}

static const char *
get_param (gconstpointer self, const char *name)
{
  return experiment_get (self, param_field (name));
}

static GStrv
list_params (gconstpointer self)
{
  return experiment_list_names (self, GROUP_PARAMS);
}

GHashTable *
experiment_get_params (const Experiment *self)
{
  GHashTable *params = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) names = list_params (self);
  for (char **name = names; *name != NULL; name++)
    g_hash_table_insert (params, g_strdup (*name), g_strdup (get_param (self, *name)));
  return params;
}

gboolean
experiment_expand (const Experiment *self, Field field, char **value, GError **error)
{
  const char *text = experiment_get (self, field);
  if (text == NULL || strpbrk (text, "{}") == NULL)
    {
      *value = text && *text ? g_strdup (text) : NULL;
      return TRUE;
    }

  *value = formula_expand_with (text, (FormulaNames){ self, get_param, list_params }, error);
  return *value != NULL || experiment_locate_error (self, field, error);
}

static gboolean
check_format (const char *value, GError **error)
{
  guint64 format;

  if (!g_ascii_string_to_unsigned (value, 10, 1, G_MAXUINT64, &format, NULL))
    return refuse (error, _ ("\"%s\" is not the number of a format. Write format=%d."), value, FORMAT);
  return format <= FORMAT
         || refuse (error, _ ("This experiment has format %s, and this version reads up to %d. Update OPCL Studio."),
                    value, FORMAT);
}

gboolean
experiment_check_setting (const Experiment *self, Field field, const char *value, GError **error)
{
  if (field_equal (field, experiment_field (EXPERIMENT_FORMAT)))
    return check_format (value, error);
  if (field.kind == GROUP_SLIDERS && !slider_parse (value, &(Slider){ 0 }, error))
    return FALSE;
  if ((field.kind != GROUP_SLIDERS && field.kind != GROUP_CHECK) || get_param (self, field.key))
    return TRUE;

  g_auto (GStrv) params = list_params (self);
  g_autofree char *group = field_spell_group (field);
  g_autofree char *hint = word_suggest (field.key, (const char *const *) params);
  return refuse (error, _ ("[%s] can only change a param, and [params] has no \"%s\". %s"), group, field.key, hint);
}

static gboolean
store (Experiment *self, Field field, const char *value, GError **error)
{
  g_autofree char *stripped = g_strstrip (g_strdup (value));
  if (strpbrk (stripped, "\r\n") != NULL)
    {
      g_autofree char *key = field_spell_key (field);
      return refuse (error, _ ("The value of \"%s\" has a line break in it. Write it on one line."), key);
    }
  if (!experiment_check_setting (self, field, stripped, error))
    return FALSE;

  /* A name and a position can mean one parameter, and then the later key counts. */
  if (field.is_argument)
    experiment_remove (self, field);
  experiment_put (self, field, stripped)->number = 0;
  return TRUE;
}

gboolean
experiment_set (Experiment *self, Field field, const char *value, GError **error)
{
  g_autofree Field *checked = field_check (field, error);
  if (checked != NULL && value == NULL)
    experiment_remove (self, *checked);
  return checked != NULL && (value == NULL || store (self, *checked, value, error));
}

gboolean
experiment_replace_data (Experiment *self, const char *buffer, const char *spec, GError **error)
{
  experiment_remove (self, buffer_field (buffer, BUFFER_SHAPE));
  experiment_remove (self, buffer_field (buffer, BUFFER_FORMAT));
  experiment_remove (self, buffer_field (buffer, BUFFER_COLUMNS));
  return experiment_set (self, buffer_field (buffer, BUFFER_DATA), spec, error);
}

void
experiment_remove_from_buffers (Experiment *self, BufferKey key)
{
  g_auto (GStrv) names = experiment_list_names (self, GROUP_BUFFER);
  for (char **name = names; *name != NULL; name++)
    experiment_remove (self, buffer_field (*name, key));
}
