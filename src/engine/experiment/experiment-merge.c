/* A three-way merge, key by key: of an experiment as it was read, as it was changed here, and as its file is by now. */

#include "engine/experiment/experiment-private.h"
#include "engine/experiment/experiment.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/text-file.h"

/* The fields that differ between @base and @changed: first those that have gone. */
static Field *
list_changes (const Experiment *base, const Experiment *changed)
{
  GArray *changes = g_array_sized_new (TRUE, FALSE, sizeof (Field), 8);
  g_autofree Field *old = experiment_list_fields (base, GROUP_NONE, NULL);
  g_autofree Field *new = experiment_list_fields (changed, GROUP_NONE, NULL);

  for (const Field *field = old; field->key; field++)
    if (experiment_get (changed, *field) == NULL)
      g_array_append_vals (changes, field, 1);
  for (const Field *field = new; field->key; field++)
    if (g_strcmp0 (experiment_get (base, *field), experiment_get (changed, *field)) != 0)
      g_array_append_vals (changes, field, 1);
  return (Field *) g_array_free (changes, FALSE);
}

/* Setting a key would bring back a group that was removed or renamed, or add a step beside those that replaced it. */
static gboolean
has_lost_group (const Experiment *current, const Experiment *base, Field group)
{
  g_auto (GStrv) old_steps = experiment_list_names (base, GROUP_STEP);
  g_auto (GStrv) steps = experiment_list_names (current, GROUP_STEP);
  return !experiment_get (current, group)
         && (experiment_get (base, group)
             || (group.kind == GROUP_STEP && g_strv_length (steps) > g_strv_length (old_steps)));
}

static gboolean
apply (Experiment *current, const Experiment *base, Field field, const char *value, GError **error)
{
  const char *now = experiment_get (current, field);
  if (g_strcmp0 (now, value) == 0)
    return TRUE;
  if (g_strcmp0 (now, experiment_get (base, field)) == 0
      && !has_lost_group (current, base, group_field (field.kind, field.name)))
    return experiment_set (current, field, value, error);

  g_autofree char *group = field_spell_group (field);
  g_autofree char *key = field_spell_key (field);
  return refuse (error, _ ("The edit changed \"%s\" of [%s] too."), key, group);
}

static void
refuse_merging (const Experiment *self, const char *name, const Field *changes, const GError *cause, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);
  for (const Field *field = changes; field->key; field++)
    {
      g_autofree char *group = field_spell_group (*field);
      g_autofree char *key = field_spell_key (*field);
      g_string_append_printf (list, "\n  [%s] %s=%s", group, key, experiment_get (self, *field) ?: "");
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
  g_autofree Field *changes = list_changes (base, self);

  g_autoptr (GError) cause = NULL;
  g_autoptr (Experiment) current = experiment_parse (text, path, &cause);
  for (const Field *field = changes; cause == NULL && field->key; field++)
    apply (current, base, *field, experiment_get (self, *field), &cause);
  if (cause == NULL)
    return g_steal_pointer (&current);
  refuse_merging (self, name, changes, cause, error);
  return NULL;
}
