#include "engine/experiment/experiment-private.h"

Field *
field_parse (const char *group, const char *key, GError **error)
{
  g_autofree Field *whole = field_parse_group (group, error);
  return whole && key ? field_parse_key (*whole, key, error) : g_steal_pointer (&whole);
}

char *
experiment_get_raw (const Experiment *self, const char *group, const char *key)
{
  g_autofree Field *field = field_parse (group, key, NULL);
  return field ? g_strdup (experiment_get (self, *field)) : NULL;
}

gboolean
experiment_has (const Experiment *self, const char *group, const char *key)
{
  g_autofree char *value = experiment_get_raw (self, group, key);
  return value != NULL;
}

gboolean
experiment_set_raw (Experiment *self, const char *group, const char *key, const char *value, GError **error)
{
  g_autofree Field *field = field_parse (group, key, error);
  return field && experiment_set (self, *field, value, error);
}

gboolean
experiment_expand_raw (const Experiment *self, const char *group, const char *key, char **value, GError **error)
{
  g_autofree Field *field = field_parse (group, key, NULL);
  *value = NULL;
  return field == NULL || experiment_expand (self, *field, value, error);
}

void
experiment_locate_error_raw (const Experiment *self, const char *group, const char *key, GError **error)
{
  g_autofree Field *field = field_parse (group, key, NULL);
  if (field)
    experiment_locate_error (self, *field, error);
}

void
experiment_remove_group (Experiment *self, const char *group)
{
  g_autofree Field *field = field_parse_group (group, NULL);
  if (field)
    experiment_remove (self, *field);
}

GStrv
experiment_list_groups (const Experiment *self, const char *kind)
{
  g_autofree char *group = g_strconcat (kind, " any", NULL);
  g_autofree Field *field = field_parse_group (group, NULL);
  return experiment_list_names (self, field ? field->kind : GROUP_NONE);
}

GStrv
experiment_list_keys (const Experiment *self, const char *group)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();
  g_autofree Field *whole = field_parse_group (group, NULL);
  g_autofree Field *fields = whole ? experiment_list_fields (self, whole->kind, whole->name) : NULL;
  for (const Field *field = fields; field && field->key; field++)
    {
      g_autofree char *key = field_spell_key (*field);
      g_strv_builder_add (keys, key);
    }
  return g_strv_builder_end (keys);
}
