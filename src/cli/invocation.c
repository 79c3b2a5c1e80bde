#include "cli/invocation.h"

#include <glib/gi18n.h>

#include "array/scalar.h"
#include "base/fault.h"
#include "cli/machine-flags.h"
#include "cli/terminal.h"

Invocation *
invocation_new (char **words)
{
  Invocation *self = g_new0 (Invocation, 1);
  self->words = words;
  self->engine = engine_new ();
  self->cancellable = g_cancellable_new ();
  self->valued_flags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* Known before parsing, so that a bad flag is answered in JSON too. */
  for (char **word = words; *word && !g_str_equal (*word, "--"); word++)
    self->json |= g_str_equal (*word, "--json");
  return self;
}

void
invocation_free (Invocation *self)
{
  g_clear_pointer (&self->options, g_option_context_free);
  g_hash_table_unref (self->valued_flags);
  g_strfreev (self->operands);
  g_free (self->host);
  g_free (self->via);
  g_free (self->remote_program);
  g_object_unref (self->cancellable);
  g_object_unref (self->engine);
  g_free (self);
}

void
invocation_set_command (Invocation *self, const Command *command)
{
  g_autofree char *name = g_strconcat ("opcl ", command->name, NULL);
  g_set_prgname (name);

  self->command = command;
  self->options = g_option_context_new (command->operands);
  g_option_context_set_translation_domain (self->options, GETTEXT_PACKAGE);
  g_option_context_set_summary (self->options, command->summary);
  g_option_context_set_help_enabled (self->options, FALSE);
}

void
invocation_add_flags (Invocation *self, const GOptionEntry *entries, gpointer data)
{
  if (g_option_context_get_main_group (self->options) == NULL)
    g_option_context_set_main_group (self->options, g_option_group_new (NULL, NULL, NULL, data, NULL));
  g_option_context_add_main_entries (self->options, entries, GETTEXT_PACKAGE);

  for (const GOptionEntry *entry = entries; entry->long_name; entry++)
    if (entry->arg_description)
      {
        g_hash_table_insert (self->valued_flags, g_strconcat ("--", entry->long_name, NULL),
                             (char *) entry->arg_description);
        if (entry->short_name)
          g_hash_table_add (self->valued_flags, g_strdup_printf ("-%c", entry->short_name));
      }
}

/* GOption would read "-DX=1" as four flags. */
static GStrv
detach_values (const Invocation *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  char **word = self->words;

  for (; *word && !g_str_equal (*word, "--"); word++)
    {
      g_autofree char *flag = g_strndup (*word, 2);
      if (g_strcmp0 (g_hash_table_lookup (self->valued_flags, *word), "[N]") == 0
          && !(word[1] && scalar_is_number (word[1])))
        g_strv_builder_add_many (builder, *word, "", NULL);
      else if (g_hash_table_contains (self->valued_flags, *word) && word[1])
        {
          g_strv_builder_add_many (builder, word[0], word[1], NULL);
          word++;
        }
      else if (g_hash_table_contains (self->valued_flags, flag) && (*word)[2] != '\0')
        g_strv_builder_add_many (builder, flag, *word + 2, NULL);
      else
        g_strv_builder_add (builder, *word);
    }
  g_strv_builder_addv (builder, (const char **) word);
  return g_strv_builder_end (builder);
}

static gboolean
check_operands (const Invocation *self, GError **error)
{
  const Command *command = self->command;
  guint count = self->operands ? g_strv_length (self->operands) : 0;

  if (count == 0 && command->operands && command->operands[0] != '[')
    return refuse (error, _ ("No file was given. Name one, as in \"opcl %s add.cl\"."), command->name);
  if (count > command->max_operands)
    return refuse (error, _ ("\"%s\" is one word too many. \"opcl %s --help\" shows what the command takes."),
                   self->operands[command->max_operands], command->name);
  return TRUE;
}

gboolean
invocation_parse (Invocation *self, const GOptionEntry *own_flags)
{
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Write one JSON object, on failure too") },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &self->help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->operands },
    G_OPTION_ENTRY_NULL,
  };
  if (own_flags)
    invocation_add_flags (self, own_flags, NULL);
  if (!self->command->is_local)
    machine_flags_add (self);
  invocation_add_flags (self, entries, NULL);

  g_auto (GStrv) words = detach_values (self);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GError) error = NULL;

  /* GOption removes words from the list that it is given, and on failure does not put them all back. */
  int count = g_strv_length (words);
  g_autofree char **remaining = g_memdup2 (words, (count + 1) * sizeof (char *));

  if (!g_option_context_parse (self->options, &count, &remaining, &cause))
    {
      if (cause->domain == G_OPTION_ERROR)
        refuse (&error, _ ("%s. \"opcl %s --help\" lists the flags."), cause->message, self->command->name);
      else
        error = g_steal_pointer (&cause);
    }
  else if (self->help)
    {
      g_autofree char *help = g_option_context_get_help (self->options, TRUE, NULL);
      terminal_line (stdout, STYLE_PLAIN, "%s", g_strchomp (help));
      return FALSE;
    }
  else if (check_operands (self, &error) && machine_flags_apply (self, &error))
    return TRUE;

  self->status = invocation_finish (self, NULL, error);
  return FALSE;
}

/* json-c leaves DEL and the C1 controls as they are, and some terminals obey them. */
static void
write_json (const char *text, gsize length)
{
  gsize written = 0;

  for (gsize i = 0; i < length; i++)
    {
      guchar byte = text[i];
      gboolean is_c1 = i > 0 && (guchar) text[i - 1] == 0xc2 && byte < 0xa0;
      if (is_c1 || byte == 0x7f)
        {
          terminal_write (text + written, i - is_c1 - written);
          terminal_print (stdout, STYLE_PLAIN, "\\u%04x", byte);
          written = i + 1;
        }
    }
  terminal_write (text + written, length - written);
}

void
invocation_drain_json (struct printbuf *buffer)
{
  write_json (buffer->buf, printbuf_length (buffer));
  printbuf_reset (buffer);
}

int
invocation_finish (const Invocation *self, json_object *document, const GError *error)
{
  if (self->json)
    {
      g_autoptr (json_object) root = document ? json_object_get (document) : json_object_new_object ();
      json_object_object_add (root, "ok", json_object_new_boolean (error == NULL));
      if (error)
        json_set_text (json_ensure_object (root, "error"), "message", error->message);

      size_t length;
      const char *text = json_object_to_json_string_length (root, JSON_C_TO_STRING_NOSLASHESCAPE, &length);
      write_json (text, length);
      terminal_write ("\n", 1);
    }

  terminal_flush ();
  if (error && !g_cancellable_is_cancelled (self->cancellable))
    terminal_error (error);
  return fault_exit_status (error);
}
