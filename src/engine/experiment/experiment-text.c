/* An experiment as a file. It is read line by line because GKeyFile's own reader names no line in its errors, and lets
 * a repeated group or key pass. */

#include "engine/experiment/experiment-private.h"

#include <glib/gi18n-lib.h>

#include "base/fault.h"
#include "engine/experiment/schema.h"
#include "engine/experiment/text-file.h"

#define MAX_ENTRIES 10000

typedef struct
{
  Experiment *experiment;
  guint line;
  GString *group; /* empty before the first */
  GString *comment;
} Reader;

static void
add_origin (Reader *self, const char *key)
{
  experiment_add_origin (self->experiment, self->group->str, key, self->line, self->comment->str);
  g_string_truncate (self->comment, 0);
}

static gboolean
read_group (Reader *self, char *line, GError **error)
{
  if (!g_str_has_suffix (line, "]"))
    return refuse (error, _ ("A line that starts a group must end with \"]\". Put a comment on a line of its own."));

  line[strlen (line) - 1] = '\0';
  g_autofree char *group = schema_check_group (line + 1, error);
  if (group == NULL)
    return FALSE;

  const Origin *first = experiment_find_origin (self->experiment, group, NULL);
  if (first != NULL)
    return refuse (error, _ ("[%s] is already on line %u. Join the two, or rename one."), group, first->line);

  g_string_assign (self->group, group);
  experiment_add_group (self->experiment, group);
  add_origin (self, NULL);
  return TRUE;
}

static gboolean
read_setting (Reader *self, char *line, GError **error)
{
  char *equals = strchr (line, '=');
  if (equals == NULL || *line == ';')
    return refuse (error, _ ("This line is neither a [group] nor a key=value. A comment starts with \"#\"."));
  if (self->group->len == 0)
    return refuse (error, _ ("This key is in no group. Put a line such as [experiment] above it."));

  *equals = '\0';
  const char *value = g_strchug (equals + 1);
  g_autofree char *key = schema_check_key (self->group->str, g_strchomp (line), error);
  if (key == NULL)
    return FALSE;

  const Origin *first = experiment_find_origin (self->experiment, self->group->str, key);
  if (first != NULL)
    return refuse (error, _ ("\"%s\" is already set on line %u. Remove one of the two."), key, first->line);

  /* These may come before the params that they name, so they wait for the end. */
  if (!g_strv_contains (experiment_param_groups, self->group->str)
      && !experiment_check_setting (self->experiment, self->group->str, key, value, error))
    return FALSE;

  g_key_file_set_value (self->experiment->values, self->group->str, key, value);
  add_origin (self, key);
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
  if (g_hash_table_size (self->experiment->origins) >= MAX_ENTRIES)
    return refuse (error, _ ("An experiment can have at most %d groups and keys. Split it."), MAX_ENTRIES);
  return *line == '[' ? read_group (self, line, error) : read_setting (self, line, error);
}

static gboolean
check_overrides (const Experiment *self, GError **error)
{
  for (const char *const *group = experiment_param_groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = experiment_list_keys (self, *group);
      for (char **key = keys; *key != NULL; key++)
        {
          g_autofree char *value = experiment_get (self, *group, *key);
          if (!experiment_check_setting (self, *group, *key, value, error))
            {
              experiment_locate_error (self, *group, *key, error);
              return FALSE;
            }
        }
    }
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
  g_autoptr (GString) group = g_string_new (NULL);
  Reader reader = { .experiment = self, .group = group, .comment = comment };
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
  return check_overrides (self, error) ? g_steal_pointer (&self) : NULL;
}

static void
append_group (const Experiment *self, const char *group, GString *text)
{
  const Origin *origin = experiment_find_origin (self, group, NULL);
  g_string_append_printf (text, "%s[%s]\n", origin != NULL ? origin->comment : text->len > 0 ? "\n" : "", group);

  g_auto (GStrv) keys = experiment_list_keys (self, group);
  for (char **key = keys; *key != NULL; key++)
    {
      /* A source file's name can hold what a line of this file cannot. */
      g_autofree char *value = experiment_get (self, group, *key);
      g_autofree char *valid = g_utf8_make_valid (g_strdelimit (value, "\r\n", ' '), -1);
      origin = experiment_find_origin (self, group, *key);
      g_string_append_printf (text, "%s%s=%s\n", origin != NULL ? origin->comment : "", *key, valid);
    }
}

char *
experiment_to_text (const Experiment *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) groups = g_key_file_get_groups (self->values, NULL);

  for (char **group = groups; *group != NULL; group++)
    append_group (self, *group, text);
  if (self->last_comment != NULL)
    g_string_append (text, self->last_comment);
  if (!self->has_crlf)
    return g_string_free (g_steal_pointer (&text), FALSE);

  /* g_string_replace() moves the rest of the text for each line. */
  g_auto (GStrv) lines = g_strsplit_set (text->str, "\n", -1);
  return g_strjoinv ("\r\n", lines);
}
