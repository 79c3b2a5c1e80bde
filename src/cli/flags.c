#include "cli/flags.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/fault.h"
#include "base/paths.h"
#include "cli/terminal.h"
#include "engine/model/formula.h"
#include "engine/model/options.h"

#define ARG_PREFIX "arg."

typedef struct
{
  char *step; /* the --step before it, or NULL */
  char *key, *value;
} Setting;

static void
setting_clear (gpointer data)
{
  Setting *setting = data;
  g_free (setting->step);
  g_free (setting->key);
  g_free (setting->value);
}

static GArray *
settings_new (void)
{
  GArray *settings = g_array_new (FALSE, FALSE, sizeof (Setting));
  g_array_set_clear_func (settings, setting_clear);
  return settings;
}

static void
add_setting (const Flags *self, GArray *settings, const char *prefix, const char *key, const char *value)
{
  Setting setting = { g_strdup (self->step), g_strconcat (prefix, key, NULL), g_strdup (value) };
  g_array_append_val (settings, setting);
}

char *
flags_split_pair (const char *flag, const char *text, const char **value, GError **error)
{
  const char *equals = strchr (text, '=');
  if (equals == NULL || equals == text || equals[1] == '\0')
    {
      refuse (error, _ ("%s takes a name, \"=\" and a value, not \"%s\"."), flag, text);
      return NULL;
    }
  *value = equals + 1;
  return g_strndup (text, equals - text);
}

static gboolean
take_pair (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  const char *value;
  g_autofree char *name = flags_split_pair (flag, text, &value, error);

  if (name == NULL)
    return FALSE;
  if (g_str_equal (flag, "--arg"))
    add_setting (self, self->step_keys, ARG_PREFIX, name, value);
  else
    add_setting (self, g_str_equal (flag, "--set") ? self->params : self->expectations, "", name, value);
  return TRUE;
}

/* These flags are named as the step's keys are. */
static gboolean
take_step_key (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  add_setting (self, self->step_keys, "", g_str_equal (flag, "-k") ? "kernel" : flag + strlen ("--"), text);
  return TRUE;
}

static gboolean
take_step (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;

  /* The first --step also covers the flags before it. */
  for (guint i = 0; self->step == NULL && i < self->step_keys->len; i++)
    g_array_index (self->step_keys, Setting, i).step = g_strdup (text);
  g_free (self->step);
  self->step = g_strdup (text);
  return TRUE;
}

static gboolean
take_define (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  if (text[0] == '\0' || text[0] == '=')
    return refuse (error, _ ("%s needs the name of a macro, as in \"-D SIZE=16\"."), flag);
  g_ptr_array_add (self->options, g_strconcat ("-D", text, NULL));
  return TRUE;
}

static gboolean
take_folder (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  g_ptr_array_add (self->folders, g_strdup (text[0] ? text : "."));
  return TRUE;
}

static gboolean
take_options (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  g_auto (GStrv) words = NULL;
  g_auto (GStrv) folders = NULL;

  if (!options_split (text, FALSE, &words, &folders, error))
    return FALSE;
  for (char **word = words; *word; word++)
    g_ptr_array_add (self->options, g_strdup (*word));
  for (char **folder = folders; *folder; folder++)
    take_folder (flag, *folder, self, NULL);
  return TRUE;
}

static gboolean
take_timeout (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  char *end;

  self->timeout = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !isfinite (self->timeout) || self->timeout < 0)
    return refuse (error, _ ("%s takes a number of seconds, such as 2.5, or 0 for no limit; not \"%s\"."), flag, text);
  return TRUE;
}

/* As file names, values reach us as they were typed, whatever the locale. */
#define CALLBACK(function) G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function

Flags *
flags_new (Invocation *invocation, FlagSets sets)
{
  Flags *self = g_new0 (Flags, 1);
  self->options = g_ptr_array_new_with_free_func (g_free);
  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->params = settings_new ();
  self->step_keys = settings_new ();
  self->expectations = settings_new ();
  self->timeout = REQUEST_DEFAULT_TIMEOUT;

  const GOptionEntry device[] = {
    { "device", 'd', 0, G_OPTION_ARG_FILENAME, &self->device,
      N_ ("An index from \"opcl devices\", cpu, gpu, or part of a name"), N_ ("DEV") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry build[] = {
    { "define", 'D', CALLBACK (take_define), N_ ("Define a macro"), N_ ("NAME=VALUE") },
    { "include", 'I', CALLBACK (take_folder), N_ ("Search a folder for headers"), N_ ("DIR") },
    { "options", 0, CALLBACK (take_options), N_ ("More options for the compiler"), N_ ("OPTIONS") },
    { "set", 0, CALLBACK (take_pair), N_ ("Change one of the experiment's params"), N_ ("NAME=VALUE") },
    { "no-experiment", 0, 0, G_OPTION_ARG_NONE, &self->no_experiment, N_ ("Ignore the x.opcl beside x.cl") },
    { "log", 0, 0, G_OPTION_ARG_NONE, &self->log, N_ ("Show the driver's build log as it is") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry launch[] = {
    { "kernel", 'k', CALLBACK (take_step_key), N_ ("The kernel, where there are several"), N_ ("NAME") },
    { "global", 0, CALLBACK (take_step_key), N_ ("The number of work-items"), "X[,Y[,Z]]" },
    { "local", 0, CALLBACK (take_step_key), N_ ("The size of a work-group"), "X[,Y[,Z]]" },
    { "offset", 0, CALLBACK (take_step_key), N_ ("The first global id"), "X[,Y[,Z]]" },
    { "parameters", 0, CALLBACK (take_step_key), N_ ("The kernel's parameters, where the driver does not tell them"),
      N_ ("DECLARATIONS") },
    { "arg", 0, CALLBACK (take_pair), N_ ("An argument: 2.5, 1,2,3, zeros:N, iota:HxW, random:N, @FILE, local:N…"),
      N_ ("NAME=SPEC") },
    { "step", 0, CALLBACK (take_step), N_ ("The step that -k, the range and --arg change"), N_ ("NAME") },
    { "expect", 0, CALLBACK (take_pair), N_ ("Compare a buffer with the right answer"), N_ ("NAME=SPEC") },
    { "tolerance", 0, 0, G_OPTION_ARG_FILENAME, &self->tolerance,
      /* xgettext:no-c-format */
      N_ ("How far off a value may be: 1e-6, 0.1% or 4ulp"), "T" },
    { "timeout", 0, CALLBACK (take_timeout), N_ ("Stop a run that takes longer (default 60; 0 is none)"),
      N_ ("SECONDS") },
    G_OPTION_ENTRY_NULL,
  };

  if (sets & FLAGS_DEVICE)
    invocation_add_flags (invocation, device, self);
  if (sets & FLAGS_BUILD)
    invocation_add_flags (invocation, build, self);
  if (sets & FLAGS_LAUNCH)
    invocation_add_flags (invocation, launch, self);
  return self;
}

void
flags_free (Flags *self)
{
  g_free (self->device);
  g_free (self->step);
  g_free (self->tolerance);
  g_ptr_array_unref (self->options);
  g_ptr_array_unref (self->folders);
  g_array_unref (self->params);
  g_array_unref (self->step_keys);
  g_array_unref (self->expectations);
  g_free (self);
}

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

static gboolean
set_spec (Experiment *experiment, const char *group, const char *key, const char *spec, GError **error)
{
  if (spec[0] != '@' || spec[1] == '\0')
    return experiment_set (experiment, group, key, spec, error);

  g_autofree char *file = spell_path (experiment, "@", spec + 1);
  g_autofree char *escaped = formula_escape (file);
  return experiment_set (experiment, group, key, escaped, error);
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

  g_autofree char *own = experiment_get (experiment, "experiment", "options");
  g_string_append (options, own ? own : "");
  for (guint i = 0; i < self->options->len; i++)
    append_word (options, self->options->pdata[i]);
  return experiment_set (experiment, "experiment", "options", g_strstrip (options->str), error);
}

static gboolean
apply_param (const Setting *setting, Experiment *experiment, GError **error)
{
  g_auto (GStrv) names = experiment_list_keys (experiment, "params");
  if (g_strv_contains ((const char *const *) names, setting->key))
    return experiment_set (experiment, "params", setting->key, setting->value, error);

  if (names[0] == NULL)
    return refuse (error,
                   _ ("There are no params, so \"%s\" cannot be set. Use --arg for an argument, or -D for a macro."),
                   setting->key);

  g_autofree char *list = g_strjoinv (", ", names);
  return refuse (error, _ ("There is no param \"%s\". The params are: %s."), setting->key, list);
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
  /* A buffer that several steps share belongs to none of them, so its data needs no --step. */
  if (setting->step == NULL && g_strv_length (steps) > 1 && g_str_has_prefix (setting->key, ARG_PREFIX))
    {
      g_autofree char *buffer = g_strconcat ("buffer ", setting->key + strlen (ARG_PREFIX), NULL);
      g_autofree char *data = experiment_get (experiment, buffer, "data");
      if (data)
        return experiment_set (experiment, buffer, "shape", NULL, error)
               && experiment_set (experiment, buffer, "format", NULL, error)
               && experiment_set (experiment, buffer, "columns", NULL, error)
               && set_spec (experiment, buffer, "data", setting->value, error);
    }

  if (!check_step (steps, setting->step, error))
    return FALSE;

  /* Removing the key first puts it last, where it wins over one that gives the same parameter by position. */
  const char *only = steps[0] ? steps[0] : PLAN_DEFAULT_STEP;
  g_autofree char *group = g_strconcat ("step ", setting->step ? setting->step : only, NULL);
  return experiment_set (experiment, group, setting->key, NULL, error)
         && set_spec (experiment, group, setting->key, setting->value, error);
}

static gboolean
apply_tolerance (const char *text, Experiment *experiment, GError **error)
{
  g_auto (GStrv) buffers = experiment_list_groups (experiment, "buffer");
  gboolean used = FALSE;

  for (char **name = buffers; *name; name++)
    {
      g_autofree char *group = g_strconcat ("buffer ", *name, NULL);
      g_autofree char *expect = experiment_get (experiment, group, "expect");
      if (expect && !experiment_set (experiment, group, "tolerance", text, error))
        return FALSE;
      used |= expect != NULL;
    }
  return used || refuse (error, _ ("--tolerance has nothing to apply to. Give the right answer with --expect."));
}

static gboolean
apply (const Flags *self, Experiment *experiment, GError **error)
{
  g_auto (GStrv) steps = experiment_list_groups (experiment, "step");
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
      g_autofree char *group = g_strconcat ("buffer ", setting->key, NULL);
      if (!set_spec (experiment, group, "expect", setting->value, error))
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
      if (g_hash_table_add (seen, g_canonicalize_filename (*path, NULL))
          && !add_source (experiment, *path, builder, error))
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
    experiment_set (experiment, "check", g_array_index (self->params, Setting, i).key, NULL, NULL);

  Request *request = request_new (goal, experiment);
  request->device = g_strdup (self->device);
  request->timeout = self->timeout;
  return request;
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
      if (g_str_equal (setting->key, "kernel") && g_strcmp0 (setting->step, self->step) == 0 && number-- == 0)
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
  g_auto (GStrv) steps = experiment_list_groups (experiment, "step");
  return apply_step_key (find_kernel (self, number), steps, experiment, error);
}
