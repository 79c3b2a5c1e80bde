#include "engine/experiment/experiment-private.h"

static void
copy_origin (Experiment *self, const char *group, const char *key, const char *new_group, const char *new_key)
{
  const Origin *origin = experiment_find_origin (self, group, key);
  if (origin != NULL)
    experiment_add_origin (self, new_group, new_key, origin->line, origin->comment);
}

/* A GKeyFile only appends, so the values are written afresh: @groups[i] as @names[i]. */
static void
rewrite (Experiment *self, GStrv groups, GStrv names)
{
  g_autoptr (GKeyFile) old = g_steal_pointer (&self->values);

  self->values = g_key_file_new ();
  for (guint i = 0; groups[i] != NULL; i++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (old, groups[i], NULL, NULL);
      experiment_add_group (self, names[i]);
      copy_origin (self, groups[i], NULL, names[i], NULL);
      for (char **key = keys; *key != NULL; key++)
        {
          g_autofree char *value = g_key_file_get_value (old, groups[i], *key, NULL);
          g_key_file_set_value (self->values, names[i], *key, value);
          copy_origin (self, groups[i], *key, names[i], *key);
        }
    }
}

void
experiment_rename_group (Experiment *self, const char *group, const char *checked_group)
{
  g_auto (GStrv) groups = g_key_file_get_groups (self->values, NULL);
  g_autofree char **names = g_new0 (char *, g_strv_length (groups) + 1);

  for (guint i = 0; groups[i] != NULL; i++)
    names[i] = g_str_equal (groups[i], group) ? (char *) checked_group : groups[i];
  rewrite (self, groups, names);
}

void
experiment_rename_key (Experiment *self, const char *group, const char *key, const char *checked_key)
{
  g_auto (GStrv) keys = experiment_list_keys (self, group);

  for (char **each = keys; *each != NULL; each++)
    {
      g_autofree char *value = experiment_get (self, group, *each);
      g_key_file_remove_key (self->values, group, *each, NULL);
      g_key_file_set_value (self->values, group, g_str_equal (*each, key) ? checked_key : *each, value);
    }
  copy_origin (self, group, key, group, checked_key);
}

void
experiment_order_steps (Experiment *self, GStrv steps)
{
  g_auto (GStrv) groups = g_key_file_get_groups (self->values, NULL);

  for (char **group = groups; *group != NULL; group++)
    if (g_str_has_prefix (*group, "step "))
      {
        g_free (*group);
        *group = g_strconcat ("step ", *steps++, NULL);
      }
  rewrite (self, groups, groups);
}
