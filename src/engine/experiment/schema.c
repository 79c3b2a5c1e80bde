#include "engine/experiment/schema.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/words.h"

#define ARGUMENT_KEY (SCHEMA_ARGUMENT_PREFIX "NAME")

typedef struct
{
  const char *kind;
  gboolean named;
  const char *keys[12]; /* none: the keys are names of the user's own */
} GroupKind;

static const GroupKind kinds[] = {
  { "experiment", FALSE, { "format", "source", "options", "reference", "reference-options" } },
  { "params", FALSE },
  { "check", FALSE },
  { "sliders", FALSE },
  { "lesson", FALSE, { "order", "try", "uses" } },
  { "buffer", TRUE, { "data", "expect", "when", "tolerance", "mismatches", "image", "shape", "format", "columns" } },
  { "loop", TRUE, { "steps", "count", "swap", "reset", "while" } },
  { "step", TRUE, { "kernel", "global", "local", "offset", "parameters", "bytes", "operations", ARGUMENT_KEY } },
  { "reference", TRUE, { "kernel", "global", "local", "offset", "parameters", ARGUMENT_KEY } },
};

static const GroupKind *
find_kind (const char *group)
{
  gsize length = strcspn (group, " \t");
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (strlen (kinds[i].kind) == length && g_ascii_strncasecmp (group, kinds[i].kind, length) == 0)
      return &kinds[i];
  return NULL;
}

static gboolean
is_plain_name (const char *name, const char *forbidden)
{
  for (const char *c = name; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c) || strchr (forbidden, *c) != NULL)
      return FALSE;
  return g_utf8_validate (name, -1, NULL);
}

static void
refuse_group (const char *group, GError **error)
{
  const char *known[G_N_ELEMENTS (kinds) + 1] = { NULL };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    known[i] = kinds[i].kind;

  g_autofree char *word = g_strndup (group, strcspn (group, " \t"));
  g_autofree char *hint = word_suggest (word, known);
  refuse (error, _ ("An experiment has no group [%s]. %s"), group, hint);
}

char *
schema_check_group (const char *group, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (group));
  const GroupKind *kind = find_kind (text);
  if (kind == NULL)
    {
      refuse_group (text, error);
      return NULL;
    }

  const char *name = g_strchug (text + strlen (kind->kind));
  if (kind->named && *name == '\0')
    refuse (error, _ ("[%s] needs a name, as in [%s first]."), kind->kind, kind->kind);
  else if (!kind->named && *name != '\0')
    refuse (error, _ ("[%s] takes no name. Remove \"%s\"."), kind->kind, name);
  else if (!is_plain_name (name, "[]"))
    refuse (error, _ ("The name of a [%s] cannot hold square brackets or control characters."), kind->kind);
  else
    return g_strjoin (" ", kind->kind, kind->named ? name : NULL, NULL);
  return NULL;
}

static char *
check_argument_key (const char *name, GError **error)
{
  if (*name != '\0' && is_plain_name (name, "[]= "))
    return g_strconcat (SCHEMA_ARGUMENT_PREFIX, name, NULL);
  refuse (error, _ ("\"%s\" is neither the name nor the position of a parameter."), name);
  return NULL;
}

char *
schema_check_key (const char *checked_group, const char *key, GError **error)
{
  const GroupKind *kind = find_kind (checked_group);
  gsize prefix = strlen (SCHEMA_ARGUMENT_PREFIX);

  if (kind->keys[0] == NULL)
    {
      if (word_is_identifier (key))
        return g_strdup (key);
      refuse (error, _ ("\"%s\" cannot name a param. Start with a letter, and use letters, digits and \"_\"."), key);
      return NULL;
    }

  gboolean takes_arguments = g_strv_contains (kind->keys, ARGUMENT_KEY);
  if (takes_arguments && g_ascii_strncasecmp (key, SCHEMA_ARGUMENT_PREFIX, prefix) == 0)
    return check_argument_key (key + prefix, error);

  g_autofree char *lower = g_ascii_strdown (key, -1);
  if (g_strv_contains (kind->keys, lower))
    return g_steal_pointer (&lower);

  const char *dot = strchr (key, '.');
  g_autofree char *argument = g_strconcat (SCHEMA_ARGUMENT_PREFIX, dot != NULL ? dot + 1 : key, NULL);
  g_autofree char *hint = takes_arguments && dot != NULL ? word_suggest (argument, (const char *[]){ argument, NULL })
                                                         : word_suggest (key, kind->keys);
  refuse (error, _ ("[%s] has no key \"%s\". %s"), checked_group, key, hint);
  return NULL;
}

gboolean
schema_check_format (const char *value, GError **error)
{
  guint64 format;

  if (!g_ascii_string_to_unsigned (value, 10, 1, G_MAXUINT64, &format, NULL))
    return refuse (error, _ ("\"%s\" is not the number of a format. Write format=%d."), value, SCHEMA_FORMAT);
  return format <= SCHEMA_FORMAT
         || refuse (error, _ ("This experiment has format %s, and this version reads up to %d. Update OPCL Studio."),
                    value, SCHEMA_FORMAT);
}
