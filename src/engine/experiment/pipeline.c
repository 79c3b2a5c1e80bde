#include "engine/experiment/pipeline.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "base/paths.h"
#include "engine/experiment/experiment-private.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/words.h"

/* What becomes of a value: a new one, or NULL to leave it. */
typedef char *(*Rewriter) (Field field, const char *value, const char *old, const char *new);

static void
rewrite_values (Experiment *self, Rewriter rewriter, const char *old, const char *new)
{
  g_autofree Field *fields = experiment_list_fields (self, GROUP_NONE, NULL);
  for (const Field *field = fields; field->key; field++)
    {
      g_autofree char *rewritten = rewriter (*field, experiment_get (self, *field), old, new);
      if (rewritten != NULL)
        experiment_put (self, *field, rewritten);
    }
}

static gboolean
has (GStrv names, const char *name)
{
  return g_strv_contains ((const char *const *) names, name);
}

GStrv
pipeline_split_names (const char *list)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (GStrv) parts = g_strsplit_set (list ? list : "", ";,", -1);
  for (char **part = parts; *part; part++)
    if (*g_strstrip (*part))
      g_strv_builder_add (names, *part);
  return g_strv_builder_end (names);
}

static GStrv
get_members (const Experiment *self, const char *loop)
{
  return pipeline_split_names (experiment_get (self, loop_field (loop, LOOP_STEPS)));
}

static void
set_members (Experiment *self, const char *loop, GStrv members)
{
  g_autofree char *list = g_strjoinv (";", members);
  if (members[0] != NULL)
    experiment_set (self, loop_field (loop, LOOP_STEPS), list, NULL);
  else
    experiment_remove (self, group_field (GROUP_LOOP, loop));
}

char *
pipeline_find_loop (const Experiment *self, const char *step)
{
  g_auto (GStrv) loops = experiment_list_names (self, GROUP_LOOP);
  for (char **loop = loops; *loop; loop++)
    {
      g_auto (GStrv) members = get_members (self, *loop);
      if (has (members, step))
        return g_strdup (*loop);
    }
  return NULL;
}

/* Maps each step that a loop names to the members of the first such loop. @lists takes them. */
static GHashTable *
map_loops (const Experiment *self, GPtrArray *lists)
{
  GHashTable *units = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) loops = experiment_list_names (self, GROUP_LOOP);
  for (char **loop = loops; *loop; loop++)
    {
      GStrv members = get_members (self, *loop);
      g_ptr_array_add (lists, members);
      for (char **member = members; *member; member++)
        if (!g_hash_table_contains (units, *member))
          g_hash_table_insert (units, *member, members);
    }
  return units;
}

static GStrv
list_steps (const Experiment *self)
{
  g_auto (GStrv) steps = experiment_list_names (self, GROUP_STEP);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GHashTable) units = map_loops (self, lists);
  g_autoptr (GHashTable) left = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) order = g_strv_builder_new ();

  for (char **step = steps; *step; step++)
    g_hash_table_add (left, *step);
  for (char **step = steps; *step; step++)
    {
      char *alone[] = { *step, NULL };
      GStrv unit = g_hash_table_contains (units, *step) ? g_hash_table_lookup (units, *step) : alone;
      for (char **member = unit; *member && g_str_equal (unit[0], *step); member++)
        if (g_hash_table_remove (left, *member))
          g_strv_builder_add (order, *member);
    }
  for (char **step = steps; *step; step++)
    if (g_hash_table_contains (left, *step))
      g_strv_builder_add (order, *step);
  return g_strv_builder_end (order);
}

GStrv
pipeline_list (const Experiment *self, GroupKind kind)
{
  return kind == GROUP_STEP ? list_steps (self) : experiment_list_names (self, kind);
}

static Field
part_field (GroupKind kind, const char *name)
{
  return kind == GROUP_PARAMS ? param_field (name) : group_field (kind, name);
}

gboolean
pipeline_contains (const Experiment *self, GroupKind kind, const char *name)
{
  return experiment_get (self, part_field (kind, name)) != NULL;
}

char *
pipeline_make_name (const Experiment *self, GroupKind kind, const char *stem)
{
  char *name = g_strdup (stem);
  for (guint number = 2; pipeline_contains (self, kind, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", stem, number);
    }
  return name;
}

gboolean
pipeline_check_name (const Experiment *self, GroupKind kind, const char *name, GError **error)
{
  if (!word_is_identifier (name))
    return refuse (error, _ ("Start the name with a letter, and use only letters, digits and \"_\"."));
  return !pipeline_contains (self, kind, name) || refuse (error, _ ("The name \"%s\" is taken. Choose another."), name);
}

/* A NULL @new takes the name out. */
static char *
replace_in_list (const char *list, const char *old, const char *new)
{
  g_auto (GStrv) names = pipeline_split_names (list);
  if (!has (names, old))
    return NULL;

  GString *text = g_string_new (NULL);
  for (char **name = names; *name; name++)
    if (new || !g_str_equal (*name, old))
      g_string_append_printf (text, text->len ? ";%s" : "%s", g_str_equal (*name, old) ? new : *name);
  return g_string_free (text, FALSE);
}

static char *
rename_step (Field field, const char *value, const char *old, const char *new)
{
  return field_equal (field, loop_field (field.name, LOOP_STEPS)) ? replace_in_list (value, old, new) : NULL;
}

static char *
rename_buffer (Field field, const char *value, const char *old, const char *new)
{
  if (field_equal (field, loop_field (field.name, LOOP_SWAP))
      || field_equal (field, loop_field (field.name, LOOP_RESET))
      || field_equal (field, loop_field (field.name, LOOP_WHILE)))
    return replace_in_list (value, old, new);
  return field.is_argument && g_str_equal (value, old) ? g_strdup (new) : NULL;
}

static char *
rename_param (Field field, const char *value, const char *old, const char *new)
{
  GString *text = g_string_new (NULL);
  gboolean in_formula = FALSE;

  for (gsize length; *value; value += length)
    {
      /* Digits count as part of a word, so that the "e3" of "1e3" is no name. */
      length = 0;
      while (g_ascii_isalnum (value[length]) || value[length] == '_')
        length++;
      gboolean is_old = in_formula && length == strlen (old) && g_str_has_prefix (value, old) && value[length] != '(';
      if (!in_formula && g_str_has_prefix (value, "{{"))
        length = 2;
      else if (length == 0)
        {
          in_formula = *value == '{' || (in_formula && *value != '}');
          length = 1;
        }
      g_string_append_len (text, is_old ? new : value, is_old ? strlen (new) : length);
    }
  return g_string_free (text, FALSE);
}

gboolean
pipeline_rename (Experiment *self, GroupKind kind, const char *name, const char *new_name, GError **error)
{
  if (g_str_equal (name, new_name))
    return TRUE;
  if (!pipeline_check_name (self, kind, new_name, error))
    return FALSE;

  experiment_rename (self, part_field (kind, name), new_name);
  if (kind == GROUP_PARAMS)
    {
      experiment_rename (self, check_field (name), new_name);
      experiment_rename (self, slider_field (name), new_name);
      rewrite_values (self, rename_param, name, new_name);
    }
  else if (kind != GROUP_LOOP)
    rewrite_values (self, kind == GROUP_STEP ? rename_step : rename_buffer, name, new_name);
  return TRUE;
}

void
pipeline_remove (Experiment *self, GroupKind kind, const char *name)
{
  g_auto (GStrv) order = list_steps (self);

  experiment_order_steps (self, order);
  if (kind == GROUP_STEP)
    pipeline_set_loop (self, name, NULL);
  experiment_remove (self, part_field (kind, name));
}

static gboolean
in_same_loop (const Experiment *self, const char *step, const char *other)
{
  g_autofree char *loop = pipeline_find_loop (self, step);
  g_autofree char *other_loop = pipeline_find_loop (self, other);
  return loop && g_strcmp0 (loop, other_loop) == 0;
}

static void
reverse (char **names, int from, int to)
{
  for (to--; from < to; from++, to--)
    {
      char *name = names[from];
      names[from] = names[to];
      names[to] = name;
    }
}

/* Lists the members of @loop, and @added unless it is NULL, as they stand in @order. */
static void
order_members (Experiment *self, const char *loop, const char *added, GStrv order)
{
  g_auto (GStrv) old = get_members (self, loop);
  g_autofree char **members = g_new0 (char *, g_strv_length (order) + 1);

  for (guint i = 0, count = 0; order[i]; i++)
    if (has (old, order[i]) || g_strcmp0 (order[i], added) == 0)
      members[count++] = order[i];
  set_members (self, loop, members);
}

gboolean
pipeline_move_step (Experiment *self, const char *step, gboolean later)
{
  g_auto (GStrv) order = list_steps (self);
  int count = g_strv_length (order), middle = 0;

  while (middle < count && !g_str_equal (order[middle], step))
    middle++;
  middle += later ? 1 : 0;
  if (middle == 0 || middle >= count)
    return FALSE;

  /* The steps from start to middle change places with those from middle to end. */
  int start = middle - 1, end = middle + 1;
  g_autofree char *loop = in_same_loop (self, order[start], order[middle]) ? pipeline_find_loop (self, step) : NULL;
  while (!loop && start > 0 && in_same_loop (self, order[start - 1], order[start]))
    start--;
  while (!loop && end < count && in_same_loop (self, order[end - 1], order[end]))
    end++;
  reverse (order, start, middle);
  reverse (order, middle, end);
  reverse (order, start, end);

  experiment_order_steps (self, order);
  if (loop)
    order_members (self, loop, NULL, order);
  return TRUE;
}

void
pipeline_set_loop (Experiment *self, const char *step, const char *loop)
{
  g_auto (GStrv) order = list_steps (self);
  g_autofree char *old = pipeline_find_loop (self, step);

  experiment_order_steps (self, order);
  if (old && g_strcmp0 (old, loop) != 0)
    {
      g_auto (GStrv) members = get_members (self, old);
      g_autofree char *list = g_strjoinv (";", members);
      g_autofree char *rest = replace_in_list (list, step, NULL);
      g_auto (GStrv) remaining = pipeline_split_names (rest);
      set_members (self, old, remaining);
    }
  if (loop)
    order_members (self, loop, step, order);
}

static char *
escape_folder (const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  return formula_escape (absolute);
}

/* Both paths are absolute, and have their braces escaped. */
static char *
make_file_spec (const char *path, const char *folder)
{
  g_autofree char *relative = paths_make_relative (path, folder);
  return g_strconcat ("@", relative, NULL);
}

char *
pipeline_make_file_spec (const Experiment *self, const char *path)
{
  g_autofree char *escaped = formula_escape (path);
  g_autofree char *folder = escape_folder (self->folder);
  return make_file_spec (escaped, folder);
}

static char *
follow_file (Field field, const char *value, const char *old, const char *new)
{
  if (*value != '@' || g_str_equal (old, new) || g_str_has_prefix (value + 1, LESSON_PREFIX))
    return NULL;
  g_autofree char *path = g_canonicalize_filename (value + 1, old);
  return make_file_spec (path, new);
}

static void
follow_files (Experiment *self, const char *old_folder)
{
  g_autofree char *old = escape_folder (old_folder);
  g_autofree char *new = escape_folder (self->folder);
  rewrite_values (self, follow_file, old, new);
}

static char *
prefix_file (Field field, const char *value, const char *unused, const char *prefix)
{
  gboolean is_relative =
      *value == '@' && !g_path_is_absolute (value + 1) && !g_str_has_prefix (value + 1, LESSON_PREFIX);
  return is_relative ? g_strconcat ("@", prefix, value + 1, NULL) : NULL;
}

void
pipeline_prefix_files (Experiment *self, const char *prefix)
{
  rewrite_values (self, prefix_file, NULL, prefix);
}

Experiment *
pipeline_move_beside (const Experiment *self, const char *source_path, GError **error)
{
  g_autofree char *written = experiment_to_text (self);
  g_autoptr (GBytes) text = g_bytes_new (written, strlen (written));
  g_autofree char *path = experiment_get_sibling_path (source_path);
  g_autofree char *folder = g_path_get_dirname (source_path);
  g_auto (GStrv) old = experiment_get_source_paths (self, NULL);
  g_autoptr (GPtrArray) sources = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  g_ptr_array_add (sources, g_path_get_basename (source_path));
  for (guint i = 1; old && old[i]; i++)
    g_ptr_array_add (sources, paths_make_relative (old[i], folder));
  g_autoptr (Experiment) moved = experiment_parse (text, path, error);
  if (moved)
    follow_files (moved, experiment_get_folder (self));
  return moved && experiment_set_sources (moved, (const char *const *) sources->pdata, error) ? g_steal_pointer (&moved)
                                                                                              : NULL;
}
