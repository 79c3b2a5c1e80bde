/* A three-way merge, key by key: of an experiment as it was read, as it was changed here, and as its file is by now. */

#include "engine/experiment/experiment-private.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/text-file.h"

typedef struct
{
  char *group, *key;
  char *old, *value; /* NULL where the key is not set */
} Change;

static void
change_clear (gpointer data)
{
  Change *self = data;
  g_free (self->group);
  g_free (self->key);
  g_free (self->old);
  g_free (self->value);
}

/* Adds a change for each key of @keys_of that differs. Of the keys of @base, only those that have gone count. */
static void
add_changes (GArray *changes, const Experiment *keys_of, const Experiment *base, const Experiment *changed)
{
  g_auto (GStrv) groups = g_key_file_get_groups (keys_of->values, NULL);
  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = experiment_list_keys (keys_of, *group);
      for (char **key = keys; *key != NULL; key++)
        {
          Change change = { g_strdup (*group), g_strdup (*key), experiment_get (base, *group, *key),
                            experiment_get (changed, *group, *key) };
          if (keys_of == base ? change.value == NULL : g_strcmp0 (change.old, change.value) != 0)
            g_array_append_val (changes, change);
          else
            change_clear (&change);
        }
    }
}

/* Setting a key would bring back a group that was removed or renamed, or add a step beside those that replaced it. */
static gboolean
has_lost_group (const Experiment *current, const Experiment *base, const char *group)
{
  g_auto (GStrv) old_steps = experiment_list_groups (base, "step");
  g_auto (GStrv) steps = experiment_list_groups (current, "step");
  return !g_key_file_has_group (current->values, group)
         && (g_key_file_has_group (base->values, group)
             || (g_str_has_prefix (group, "step ") && g_strv_length (steps) > g_strv_length (old_steps)));
}

static gboolean
apply (Experiment *current, const Experiment *base, const Change *change, GError **error)
{
  g_autofree char *now = experiment_get (current, change->group, change->key);
  if (g_strcmp0 (now, change->value) == 0)
    return TRUE;
  if (g_strcmp0 (now, change->old) != 0 || has_lost_group (current, base, change->group))
    return refuse (error, _ ("The edit changed \"%s\" of [%s] too."), change->key, change->group);
  return experiment_set (current, change->group, change->key, change->value, error);
}

static void
refuse_merging (const char *name, const GArray *changes, const GError *cause, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < changes->len; i++)
    {
      const Change *change = &g_array_index (changes, Change, i);
      g_string_append_printf (list, "\n  [%s] %s=%s", change->group, change->key, change->value ?: "");
    }
  refuse (error, _ ("%s was edited meanwhile, and is left as it is. %s Write these in it yourself:%s"), name,
          cause->message, list->str);
}

Experiment *
experiment_merge_with_file (const Experiment *self, const char *path, gboolean *was_edited, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);
  g_autoptr (GBytes) text = exists ? text_file_read (path, name, error) : NULL;
  if (exists && text == NULL)
    return NULL;

  *was_edited = exists && (self->read_text == NULL || !g_bytes_equal (text, self->read_text));
  if (!*was_edited)
    return experiment_copy (self);

  g_autoptr (Experiment) base =
      self->read_text ? experiment_parse (self->read_text, path, NULL) : experiment_new_empty (NULL, path);
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Change));
  g_array_set_clear_func (changes, change_clear);
  add_changes (changes, base, base, self);
  add_changes (changes, self, base, self);

  g_autoptr (GError) cause = NULL;
  g_autoptr (Experiment) current = experiment_parse (text, path, &cause);
  for (guint i = 0; cause == NULL && i < changes->len; i++)
    apply (current, base, &g_array_index (changes, Change, i), &cause);
  if (cause == NULL)
    return g_steal_pointer (&current);
  refuse_merging (name, changes, cause, error);
  return NULL;
}
