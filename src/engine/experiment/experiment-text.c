/* An experiment as a file. The syntax is GKeyFile's, but its reader names no line in its errors, lets a repeated
 * group or key pass, and does not keep comments in place. */

#include "engine/experiment/experiment-private.h"
#include "engine/experiment/experiment.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/text-file.h"

#define MAX_ENTRIES 10000

typedef struct
{
  Experiment *experiment;
  guint line;
  const Field *group; /* NULL before the first */
  GString *comment;
} Reader;

static const Field *
add_line (Reader *self, Field field, const char *value)
{
  Line *line = experiment_put (self->experiment, field, value);
  line->number = self->line;
  line->comment = g_strdup (self->comment->str);
  g_string_truncate (self->comment, 0);
  return line->field;
}

static gboolean
read_group (Reader *self, char *line, GError **error)
{
  if (!g_str_has_suffix (line, "]"))
    return refuse (error, _ ("A line that starts a group must end with \"]\". Put a comment on a line of its own."));

  line[strlen (line) - 1] = '\0';
  g_autofree Field *group = field_parse_group (line + 1, error);
  if (group == NULL)
    return FALSE;

  const Line *first = experiment_find_line (self->experiment, *group);
  g_autofree char *repeated = first ? field_spell_group (*group) : NULL;
  if (repeated != NULL)
    return refuse (error, _ ("[%s] is already on line %u. Join the two, or rename one."), repeated, first->number);

  self->group = add_line (self, *group, "");
  return TRUE;
}

static gboolean
read_setting (Reader *self, char *line, GError **error)
{
  char *equals = strchr (line, '=');
  if (equals == NULL || *line == ';')
    return refuse (error, _ ("This line is neither a [group] nor a key=value. A comment starts with \"#\"."));
  if (self->group == NULL)
    return refuse (error, _ ("This key is in no group. Put a line such as [experiment] above it."));

  *equals = '\0';
  const char *value = g_strchug (equals + 1);
  g_autofree Field *field = field_parse_key (*self->group, g_strchomp (line), error);
  if (field == NULL)
    return FALSE;

  const Line *first = experiment_find_line (self->experiment, *field);
  g_autofree char *repeated = first ? field_spell_key (*field) : NULL;
  if (repeated != NULL)
    return refuse (error, _ ("\"%s\" is already set on line %u. Remove one of the two."), repeated, first->number);

  /* These groups may come before the params that they name, so they are checked at the end. */
  gboolean waits = field->kind == GROUP_CHECK || field->kind == GROUP_SLIDERS;
  if (!waits && !experiment_check_setting (self->experiment, *field, value, error))
    return FALSE;

  add_line (self, *field, value);
  return TRUE;
}

static gboolean
read_line (Reader *self, char *line, GError **error)
{
  if (!g_utf8_validate (line, -1, NULL))
    return refuse (error, _ ("This line is not UTF-8. Save the file as UTF-8."));

  g_strstrip (line);
  if (*line == '\0' || *line == '#')
    {
      g_string_append (self->comment, line);
      g_string_append_c (self->comment, '\n');
      return TRUE;
    }
  if (g_hash_table_size (self->experiment->index) >= MAX_ENTRIES)
    return refuse (error, _ ("An experiment can have at most %d groups and keys. Split it."), MAX_ENTRIES);
  return *line == '[' ? read_group (self, line, error) : read_setting (self, line, error);
}

static gboolean
check_settings (const Experiment *self, GroupKind kind, GError **error)
{
  g_autofree Field *fields = experiment_list_fields (self, kind, NULL);
  for (const Field *field = fields; field->key; field++)
    if (!experiment_check_setting (self, *field, experiment_get (self, *field), error))
      return experiment_locate_error (self, *field, error);
  return TRUE;
}

Experiment *
experiment_parse (GBytes *text, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) clean = text_file_accept (text, name, error);
  if (clean == NULL)
    return NULL;

  g_autoptr (Experiment) self = experiment_new_empty (path, path);
  g_autoptr (GString) comment = g_string_new (NULL);
  Reader reader = { .experiment = self, .comment = comment };
  const char *start = g_bytes_get_data (clean, NULL), *end = start + g_bytes_get_size (clean);

  self->has_crlf = start < end && memmem (start, end - start, "\r\n", 2) != NULL;
  for (const char *next; start < end; start = next)
    {
      next = text_skip_line (start, end);
      g_autofree char *line = g_strndup (start, next - start);
      reader.line++;
      if (!read_line (&reader, line, error))
        {
          g_prefix_error (error, "%s:%u: ", name, reader.line);
          return NULL;
        }
    }

  self->last_comment = g_strdup (comment->str);
  self->read_text = g_bytes_new (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  return check_settings (self, GROUP_CHECK, error) && check_settings (self, GROUP_SLIDERS, error)
             ? g_steal_pointer (&self)
             : NULL;
}

static void
append_group (gpointer data, gpointer user_data)
{
  const Line *group = data;
  GString *text = user_data;
  g_autofree char *heading = field_spell_group (*group->field);
  g_string_append_printf (text, "%s[%s]\n", group->comment ?: text->len > 0 ? "\n" : "", heading);

  for (guint i = 0; i < group->keys->len; i++)
    {
      /* A source file's name can hold what a line of this file cannot. */
      const Line *line = group->keys->pdata[i];
      g_autofree char *key = field_spell_key (*line->field);
      g_autofree char *value = g_utf8_make_valid (line->value, -1);
      g_string_append_printf (text, "%s%s=%s\n", line->comment ?: "", key, g_strdelimit (value, "\r\n", ' '));
    }
}

char *
experiment_to_text (const Experiment *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_ptr_array_foreach (self->groups, append_group, text);
  if (self->last_comment != NULL)
    g_string_append (text, self->last_comment);
  if (!self->has_crlf)
    return g_string_free (g_steal_pointer (&text), FALSE);

  /* g_string_replace() moves the rest of the text for each line. */
  g_auto (GStrv) lines = g_strsplit_set (text->str, "\n", -1);
  return g_strjoinv ("\r\n", lines);
}
