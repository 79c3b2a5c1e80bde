#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "engine/experiment/formula.h"

/* @prefix and a path that was typed in the working folder, as the experiment must spell it. */
static char *
spell_path (const Experiment *experiment, const char *prefix, const char *path)
{
  const char *folder = experiment_get_folder (experiment);
  if (g_str_equal (folder, ".") || g_path_is_absolute (path))
    return g_strconcat (prefix, path, NULL);

  g_autofree char *working = g_get_current_dir ();
  g_autofree char *full = g_build_filename (working, path, NULL);
  g_autofree char *relative = paths_make_relative (full, folder);
  return g_strconcat (prefix, relative, NULL);
}

/* A spec that was typed in the working folder, as the experiment must spell it. */
static char *
spell_spec (const Experiment *experiment, const char *spec)
{
  g_autofree char *file = spec[0] == '@' && spec[1] != '\0' ? spell_path (experiment, "@", spec + 1) : NULL;
  return file ? formula_escape (file) : g_strdup (spec);
}

static void
append_word (GString *options, const char *word)
{
  g_autofree char *quoted = g_shell_quote (word);
  g_autofree char *escaped = formula_escape (quoted);
  g_string_append_printf (options, " %s ", escaped);
}

/* The first folder to have a header wins, and so does the last definition of a macro. */
static gboolean
apply_options (const Flags *self, Experiment *experiment, GError **error)
{
  if (self->folders->len == 0 && self->options->len == 0)
    return TRUE;

  g_autoptr (GString) options = g_string_new (NULL);
  for (guint i = 0; i < self->folders->len; i++)
    {
      g_autofree char *word = spell_path (experiment, "-I", self->folders->pdata[i]);
      append_word (options, word);
    }

  const char *own = experiment_get (experiment, experiment_field (EXPERIMENT_OPTIONS));
  g_string_append (options, own ? own : "");
  for (guint i = 0; i < self->options->len; i++)
    append_word (options, self->options->pdata[i]);
  return experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), g_strstrip (options->str), error);
}

static gboolean
apply_param (const Setting *setting, Experiment *experiment, GError **error)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_PARAMS);
  if (experiment_get (experiment, *setting->field))
    return experiment_set (experiment, *setting->field, setting->value, error);

  if (names[0] == NULL)
    return refuse (error,
                   _ ("There are no params, so \"%s\" cannot be set. Use --arg for an argument, or -D for a macro."),
                   setting->field->key);

  g_autofree char *list = g_strjoinv (", ", names);
  return refuse (error, _ ("There is no param \"%s\". The params are: %s."), setting->field->key, list);
}

static gboolean
check_step (GStrv steps, const char *name, GError **error)
{
  g_autofree char *list = steps[0] ? g_strjoinv (", ", steps) : g_strdup (PLAN_DEFAULT_STEP);

  if (name == NULL)
    return g_strv_length (steps) <= 1
           || refuse (error, _ ("The experiment has several steps. Say with --step which one to change: %s."), list);
  if (steps[0] ? g_strv_contains ((const char *const *) steps, name) : g_str_equal (name, PLAN_DEFAULT_STEP))
    return TRUE;
  return refuse (error, _ ("There is no step \"%s\". The steps are: %s."), name, list);
}

static gboolean
apply_step_key (const Setting *setting, GStrv steps, Experiment *experiment, GError **error)
{
  Field field = *setting->field;
  g_autofree char *spec = spell_spec (experiment, setting->value);

  /* A buffer that several steps share belongs to none of them, so its data needs no --step. */
  if (field.name == NULL && field.is_argument && g_strv_length (steps) > 1
      && experiment_get (experiment, buffer_field (field.key, BUFFER_DATA)))
    return experiment_replace_data (experiment, field.key, spec, error);
  if (!check_step (steps, field.name, error))
    return FALSE;

  /* Removing the key first puts it last, where it wins over one that gives the same parameter by position. */
  field.name = field.name ?: steps[0] ?: PLAN_DEFAULT_STEP;
  experiment_remove (experiment, field);
  return experiment_set (experiment, field, spec, error);
}

static gboolean
apply_tolerance (const char *text, Experiment *experiment, GError **error)
{
  g_auto (GStrv) buffers = experiment_list_names (experiment, GROUP_BUFFER);
  gboolean used = FALSE;

  for (char **name = buffers; *name; name++)
    {
      const char *expect = experiment_get (experiment, buffer_field (*name, BUFFER_EXPECT));
      if (expect && !experiment_set (experiment, buffer_field (*name, BUFFER_TOLERANCE), text, error))
        return FALSE;
      used |= expect != NULL;
    }
  return used || refuse (error, _ ("--tolerance has nothing to apply to. Give the right answer with --expect."));
}

static gboolean
apply (const Flags *self, Experiment *experiment, GError **error)
{
  g_auto (GStrv) steps = experiment_list_names (experiment, GROUP_STEP);
  if (self->step && !check_step (steps, self->step, error))
    return FALSE;

  for (guint i = 0; i < self->params->len; i++)
    if (!apply_param (&g_array_index (self->params, Setting, i), experiment, error))
      return FALSE;

  for (guint i = 0; i < self->step_keys->len; i++)
    if (!apply_step_key (&g_array_index (self->step_keys, Setting, i), steps, experiment, error))
      return FALSE;

  for (guint i = 0; i < self->expectations->len; i++)
    {
      const Setting *setting = &g_array_index (self->expectations, Setting, i);
      g_autofree char *spec = spell_spec (experiment, setting->value);
      if (!experiment_set (experiment, *setting->field, spec, error))
        return FALSE;
    }

  return apply_options (self, experiment, error)
         && (self->tolerance == NULL || apply_tolerance (self->tolerance, experiment, error));
}

static gboolean
add_source (Experiment *experiment, const char *path, GStrvBuilder *sources, GError **error)
{
  if (g_str_has_suffix (path, ".opcl"))
    return refuse (error,
                   _ ("%s is an experiment, and only the first file can be one. \"opcl build --each\" builds several."),
                   path);

  g_autofree char *inside = g_strconcat (experiment_get_folder (experiment), "/", NULL);
  g_autofree char *spelled = g_str_has_prefix (path, inside) && path[strlen (inside)] != '/'
                                 ? g_strdup (path + strlen (inside))
                                 : spell_path (experiment, "", path);
  g_strv_builder_add (sources, spelled);
  return TRUE;
}

/* A file that the experiment names already is not added again. */
static gboolean
add_sources (Experiment *experiment, char *const *more, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) own = experiment_get_source_paths (experiment, error);
  if (own == NULL)
    return FALSE;

  char *const *lists[] = { own, more };
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (char *const *path = lists[i]; *path; path++)
      if (g_hash_table_add (seen, paths_make_absolute (*path, NULL)) && !add_source (experiment, *path, builder, error))
        return FALSE;

  g_auto (GStrv) sources = g_strv_builder_end (builder);
  return experiment_set_sources (experiment, (const char *const *) sources, error);
}

Request *
flags_make_request (const Flags *self, Goal goal, char *const *paths, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_open (paths[0], !self->no_experiment, error);
  if (experiment == NULL || !apply (self, experiment, error)
      || (paths[1] && !add_sources (experiment, paths + 1, error)))
    return NULL;

  /* --set overrides the [check] sizes too. */
  for (guint i = 0; goal == GOAL_CHECK && i < self->params->len; i++)
    experiment_remove (experiment, check_field (g_array_index (self->params, Setting, i).field->key));

  return request_new (goal, &(Context){ .device_query = self->device, .timeout = self->timeout }, experiment);
}

void
flags_note_saved (const Flags *self)
{
  if (self->options->len || self->folders->len || self->params->len || self->step_keys->len || self->expectations->len
      || self->tolerance)
    terminal_line (stderr, STYLE_DIM, "%s", _ ("What the flags set was saved in the experiment too."));
}

static const Setting *
find_kernel (const Flags *self, guint number)
{
  for (guint i = 0; i < self->step_keys->len; i++)
    {
      const Setting *setting = &g_array_index (self->step_keys, Setting, i);
      if (field_equal (*setting->field, step_field (self->step, STEP_KERNEL)) && number-- == 0)
        return setting;
    }
  return NULL;
}

guint
flags_count_kernels (const Flags *self)
{
  guint count = 0;
  while (find_kernel (self, count))
    count++;
  return count;
}

gboolean
flags_choose_kernel (const Flags *self, guint number, Experiment *experiment, GError **error)
{
  g_auto (GStrv) steps = experiment_list_names (experiment, GROUP_STEP);
  return apply_step_key (find_kernel (self, number), steps, experiment, error);
}
