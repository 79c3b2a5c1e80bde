/* The lines of an experiment: finding, listing, adding, moving and removing them. */

#include "engine/experiment/experiment-private.h"
#include "engine/experiment/experiment.h"

static void
line_free (gpointer data)
{
  Line *self = data;
  g_free (self->value);
  g_free (self->comment);
  g_clear_pointer (&self->keys, g_ptr_array_unref);
  g_free (self);
}

Experiment *
experiment_new_empty (const char *path, const char *path_in_folder)
{
  Experiment *self = g_new0 (Experiment, 1);
  self->path = g_strdup (path);
  self->folder = g_path_get_dirname (path_in_folder);
  self->groups = g_ptr_array_new ();
  self->index = field_table_new (line_free);
  return self;
}

void
experiment_free (Experiment *self)
{
  if (self == NULL)
    return;
  g_free (self->path);
  g_free (self->folder);
  g_ptr_array_unref (self->groups);
  g_hash_table_unref (self->index);
  g_free (self->last_comment);
  g_clear_pointer (&self->read_text, g_bytes_unref);
  g_free (self);
}

Line *
experiment_find_line (const Experiment *self, Field field)
{
  return g_hash_table_lookup (self->index, &field);
}

const char *
experiment_get (const Experiment *self, Field field)
{
  const Line *line = experiment_find_line (self, field);
  return line ? line->value : NULL;
}

/* The line for @field, with the comment and the number of @model unless that is NULL. */
static Line *
ensure_line (Experiment *self, Field field, const Line *model)
{
  Line *line = experiment_find_line (self, field);
  if (line == NULL)
    {
      line = g_new (Line, 1);
      *line = (Line){ field_copy (field), .keys = field.key ? NULL : g_ptr_array_new () };
      g_hash_table_insert (self->index, line->field, line);
    }
  if (model)
    {
      g_free (line->comment);
      line->comment = g_strdup (model->comment);
      line->number = model->number;
    }
  return line;
}

/* The list that @field belongs in. Adds a key's group where it is missing. */
static GPtrArray *
ensure_list (Experiment *self, Field field)
{
  return field.key ? experiment_put (self, group_field (field.kind, field.name), "")->keys : self->groups;
}

Line *
experiment_put (Experiment *self, Field field, const char *value)
{
  Line *line = ensure_line (self, field, NULL);
  g_autofree char *old = line->value;

  line->value = g_strdup (value);
  if (old == NULL)
    g_ptr_array_add (ensure_list (self, field), line);
  return line;
}

Experiment *
experiment_copy (const Experiment *self)
{
  Experiment *copy = experiment_new_empty (self->path, "");
  g_free (copy->folder);
  copy->folder = g_strdup (self->folder);
  copy->last_comment = g_strdup (self->last_comment);
  copy->has_crlf = self->has_crlf;
  copy->read_text = self->read_text ? g_bytes_ref (self->read_text) : NULL;

  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->index);
  for (gpointer field, line; g_hash_table_iter_next (&iter, &field, &line);)
    ensure_line (copy, *(Field *) field, line);

  for (guint i = 0; i < self->groups->len; i++)
    {
      const Line *group = self->groups->pdata[i];
      experiment_put (copy, *group->field, "");
      for (guint j = 0; j < group->keys->len; j++)
        {
          const Line *line = group->keys->pdata[j];
          experiment_put (copy, *line->field, line->value);
        }
    }
  return copy;
}

static void
forget_line (gpointer data, gpointer unused)
{
  Line *line = data;
  g_clear_pointer (&line->value, g_free);
  g_clear_pointer (&line->comment, g_free);
  line->number = 0;
}

void
experiment_remove (Experiment *self, Field field)
{
  Line *line = experiment_find_line (self, field);
  if (line == NULL || line->value == NULL)
    return;

  g_ptr_array_remove (ensure_list (self, field), line);
  g_clear_pointer (&line->value, g_free);
  if (field.key == NULL)
    {
      forget_line (line, NULL);
      g_ptr_array_foreach (line->keys, forget_line, NULL);
      g_ptr_array_set_size (line->keys, 0);
    }
  else if (field.kind == GROUP_PARAMS)
    {
      experiment_remove (self, check_field (field.key));
      experiment_remove (self, slider_field (field.key));
    }
}

/* Returns the line for @field, which has taken over all that @old had. */
static Line *
move_line (Experiment *self, Line *old, Field field)
{
  Line *line = ensure_line (self, field, old);
  line->value = g_steal_pointer (&old->value);
  if (old->keys == NULL)
    return line;

  for (guint i = 0; i < old->keys->len; i++)
    {
      Line *key = old->keys->pdata[i];
      Field moved = *key->field;
      moved.name = field.name;
      g_ptr_array_add (line->keys, move_line (self, key, moved));
    }
  g_ptr_array_set_size (old->keys, 0);
  return line;
}

void
experiment_rename (Experiment *self, Field field, const char *name)
{
  Line *old = experiment_find_line (self, field);
  GPtrArray *list = old && old->value ? ensure_list (self, field) : NULL;
  guint place;

  *(field.key ? &field.key : &field.name) = name;
  if (list && g_ptr_array_find (list, old, &place))
    list->pdata[place] = move_line (self, old, field);
}

void
experiment_order_steps (Experiment *self, GStrv steps)
{
  for (guint i = 0; i < self->groups->len; i++)
    if (((Line *) self->groups->pdata[i])->field->kind == GROUP_STEP)
      self->groups->pdata[i] = experiment_find_line (self, group_field (GROUP_STEP, *steps++));
}

static void
add_fields (GArray *fields, const Line *group)
{
  for (guint i = 0; group && i < group->keys->len; i++)
    g_array_append_vals (fields, ((Line *) group->keys->pdata[i])->field, 1);
}

Field *
experiment_list_fields (const Experiment *self, GroupKind kind, const char *name)
{
  GArray *fields = g_array_sized_new (TRUE, FALSE, sizeof (Field), 8);
  if (name != NULL)
    add_fields (fields, experiment_find_line (self, group_field (kind, name)));
  for (guint i = 0; name == NULL && i < self->groups->len; i++)
    if (kind == GROUP_NONE || ((Line *) self->groups->pdata[i])->field->kind == kind)
      add_fields (fields, self->groups->pdata[i]);
  return (Field *) g_array_free (fields, FALSE);
}

GStrv
experiment_list_names (const Experiment *self, GroupKind kind)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const Line *group = experiment_find_line (self, group_field (kind, NULL));
  const GPtrArray *lines = group ? group->keys : self->groups;

  for (guint i = 0; i < lines->len; i++)
    {
      const Field *field = ((Line *) lines->pdata[i])->field;
      if (field->kind == kind)
        g_strv_builder_add (names, field->key ?: field->name);
    }
  return g_strv_builder_end (names);
}
