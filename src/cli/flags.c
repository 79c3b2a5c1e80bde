#include "cli/flags.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/fault.h"
#include "engine/source/options.h"

static void
setting_clear (gpointer data)
{
  Setting *setting = data;
  g_free (setting->field);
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
add_setting (GArray *settings, Field field, const char *value)
{
  Setting setting = { field_copy (field), g_strdup (value) };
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
    add_setting (self->step_keys, argument_field (self->step, name), value);
  else if (g_str_equal (flag, "--set"))
    add_setting (self->params, param_field (name), value);
  else
    add_setting (self->expectations, buffer_field (name, BUFFER_EXPECT), value);
  return TRUE;
}

/* These flags are named as the step's keys are. */
static gboolean
take_step_key (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;
  Field field = step_field (self->step, STEP_KERNEL);
  if (!g_str_equal (flag, "-k"))
    field.key = flag + strlen ("--");
  add_setting (self->step_keys, field, text);
  return TRUE;
}

static gboolean
take_step (const char *flag, const char *text, gpointer data, GError **error)
{
  Flags *self = data;

  /* The first --step also covers the flags before it. */
  for (guint i = 0; self->step == NULL && i < self->step_keys->len; i++)
    {
      Setting *setting = &g_array_index (self->step_keys, Setting, i);
      g_autofree Field *field = setting->field;
      field->name = text;
      setting->field = field_copy (*field);
    }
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
