#include "engine/experiment/field.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/words.h"

#define ARGUMENT_PREFIX "arg."
#define ARGUMENT_KEY (ARGUMENT_PREFIX "NAME")

static const struct
{
  const char *word;
  const char *keys[12]; /* in the order of the kind's enum; none where the keys are the names of params */
} kinds[] = {
  [GROUP_EXPERIMENT] = { "experiment", { "format", "source", "options", "reference", "reference-options" } },
  [GROUP_PARAMS] = { "params" },
  [GROUP_CHECK] = { "check" },
  [GROUP_SLIDERS] = { "sliders" },
  [GROUP_LESSON] = { "lesson", { "order", "try", "uses" } },
  [GROUP_BUFFER] = { "buffer",
                     { "data", "expect", "when", "tolerance", "mismatches", "image", "shape", "format", "columns" } },
  [GROUP_LOOP] = { "loop", { "steps", "count", "swap", "reset", "while" } },
  [GROUP_STEP] = { "step",
                   { "kernel", "global", "local", "offset", "parameters", "bytes", "operations", ARGUMENT_KEY } },
  [GROUP_REFERENCE] = { "reference", { "kernel", "global", "local", "offset", "parameters", ARGUMENT_KEY } },
};

Field
experiment_field (ExperimentKey key)
{
  return (Field){ GROUP_EXPERIMENT, NULL, kinds[GROUP_EXPERIMENT].keys[key] };
}

Field
lesson_field (LessonKey key)
{
  return (Field){ GROUP_LESSON, NULL, kinds[GROUP_LESSON].keys[key] };
}

Field
buffer_field (const char *buffer, BufferKey key)
{
  return (Field){ GROUP_BUFFER, buffer, kinds[GROUP_BUFFER].keys[key] };
}

Field
loop_field (const char *loop, LoopKey key)
{
  return (Field){ GROUP_LOOP, loop, kinds[GROUP_LOOP].keys[key] };
}

Field
step_field (const char *step, StepKey key)
{
  return (Field){ GROUP_STEP, step, kinds[GROUP_STEP].keys[key] };
}

Field
argument_field (const char *step, const char *parameter)
{
  return (Field){ GROUP_STEP, step, parameter, TRUE };
}

Field
param_field (const char *param)
{
  return (Field){ GROUP_PARAMS, NULL, param };
}

Field
check_field (const char *param)
{
  return (Field){ GROUP_CHECK, NULL, param };
}

Field
slider_field (const char *param)
{
  return (Field){ GROUP_SLIDERS, NULL, param };
}

Field
group_field (GroupKind kind, const char *name)
{
  return (Field){ kind, name };
}

gboolean
field_equal (Field a, Field b)
{
  return a.kind == b.kind && a.is_argument == b.is_argument && g_strcmp0 (a.name, b.name) == 0
         && g_strcmp0 (a.key, b.key) == 0;
}

static guint
hash_field (gconstpointer data)
{
  const Field *field = data;
  return (g_str_hash (field->name ?: "") * 8191 + g_str_hash (field->key ?: "")) * 31 + field->kind;
}

static gboolean
are_equal (gconstpointer a, gconstpointer b)
{
  return field_equal (*(const Field *) a, *(const Field *) b);
}

GHashTable *
field_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (hash_field, are_equal, g_free, free_value);
}

Field *
field_copy (Field self)
{
  gsize name_size = self.name ? strlen (self.name) + 1 : 0, key_size = self.key ? strlen (self.key) + 1 : 0;
  Field *copy = g_malloc (sizeof self + name_size + key_size);
  char *strings = (char *) (copy + 1);

  *copy = self;
  copy->name = self.name ? memcpy (strings, self.name, name_size) : NULL;
  copy->key = self.key ? memcpy (strings + name_size, self.key, key_size) : NULL;
  return copy;
}

char *
field_spell_group (Field self)
{
  return g_strjoin (" ", kinds[self.kind].word, self.name, NULL);
}

char *
field_spell_key (Field self)
{
  return g_strconcat (self.is_argument ? ARGUMENT_PREFIX : "", self.key, NULL);
}

static gboolean
is_plain_name (const char *name, const char *forbidden)
{
  for (const char *c = name; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c) || strchr (forbidden, *c) != NULL)
      return FALSE;
  return g_utf8_validate (name, -1, NULL);
}

Field *
field_check (Field self, GError **error)
{
  const char *word = kinds[self.kind].word;
  gboolean takes_name = self.kind >= GROUP_BUFFER;
  g_autofree char *name = g_strstrip (g_strdup (self.name ?: ""));

  if (takes_name && *name == '\0')
    refuse (error, _ ("[%s] needs a name, as in [%s first]."), word, word);
  else if (!takes_name && *name != '\0')
    refuse (error, _ ("[%s] takes no name. Remove \"%s\"."), word, name);
  else if (!is_plain_name (name, "[]"))
    refuse (error, _ ("The name of a [%s] cannot hold square brackets or control characters."), word);
  else if (self.is_argument && (*self.key == '\0' || !is_plain_name (self.key, "[]= ")))
    refuse (error, _ ("\"%s\" is neither the name nor the position of a parameter."), self.key);
  else if (self.key && kinds[self.kind].keys[0] == NULL && !word_is_identifier (self.key))
    refuse (error, _ ("\"%s\" cannot name a param. Start with a letter, and use letters, digits and \"_\"."), self.key);
  else
    return field_copy ((Field){ self.kind, takes_name ? name : NULL, self.key, self.is_argument });
  return NULL;
}

Field *
field_parse_group (const char *text, GError **error)
{
  g_autofree char *group = g_strstrip (g_strdup (text));
  g_autofree char *word = g_strndup (group, strcspn (group, " \t"));
  const char *known[G_N_ELEMENTS (kinds)] = { NULL };

  for (GroupKind kind = GROUP_EXPERIMENT; kind < G_N_ELEMENTS (kinds); kind++)
    {
      if (g_ascii_strcasecmp (word, kinds[kind].word) == 0)
        return field_check (group_field (kind, group + strlen (word)), error);
      known[kind - GROUP_EXPERIMENT] = kinds[kind].word;
    }

  g_autofree char *hint = word_suggest (word, known);
  refuse (error, _ ("An experiment has no group [%s]. %s"), group, hint);
  return NULL;
}

Field *
field_parse_key (Field group, const char *text, GError **error)
{
  const char *const *keys = kinds[group.kind].keys;
  gboolean takes_arguments = g_strv_contains (keys, ARGUMENT_KEY);
  g_autofree char *lower = g_ascii_strdown (text, -1);

  if (takes_arguments && g_str_has_prefix (lower, ARGUMENT_PREFIX))
    return field_check ((Field){ group.kind, group.name, text + strlen (ARGUMENT_PREFIX), TRUE }, error);
  if (keys[0] == NULL || g_strv_contains (keys, lower))
    return field_check ((Field){ group.kind, group.name, keys[0] ? lower : text }, error);

  const char *dot = takes_arguments ? strchr (text, '.') : NULL;
  g_autofree char *argument = dot ? g_strconcat (ARGUMENT_PREFIX, dot + 1, NULL) : NULL;
  g_autofree char *hint = dot ? word_suggest (argument, (const char *[]){ argument, NULL }) : word_suggest (text, keys);
  g_autofree char *spelled = field_spell_group (group);
  refuse (error, _ ("[%s] has no key \"%s\". %s"), spelled, text, hint);
  return NULL;
}
