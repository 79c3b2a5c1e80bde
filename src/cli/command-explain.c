#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/experiment/words.h"
#include "opcl/attributes/statuses.h"

static void
show_status (const Invocation *invocation, json_object *list, const StatusRow *row)
{
  if (!invocation->json)
    {
      terminal_line (stdout, STYLE_STRONG, "%s (%d)", row->name, row->status);
      terminal_line (stdout, STYLE_PLAIN, "  %s\n  %s", _ (row->meaning), _ (row->fix));
      return;
    }

  json_object *json = json_append_object (list);
  json_object_object_add (json, "status", json_object_new_int (row->status));
  json_set_text (json, "name", row->name);
  json_set_text (json, "meaning", _ (row->meaning));
  json_set_text (json, "fix", _ (row->fix));
}

static void
refuse_unknown (const char *word, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (const StatusRow *row = statuses_list (); row->name; row++)
    if (g_str_has_prefix (row->name, "CL_"))
      g_strv_builder_add (builder, row->name);
  g_auto (GStrv) names = g_strv_builder_end (builder);

  const char *nearest = word_find_nearest (word, (const char *const *) names);
  if (nearest)
    refuse (error, _ ("There is no status \"%s\". Did you mean %s?"), word, nearest);
  else
    refuse (error,
            _ ("\"%s\" is no status of OpenCL itself, though a vendor may use it. \"opcl explain\" lists them all."),
            word);
}

int
command_explain (Invocation *invocation)
{
  /* "-54" would be read as flags, and means the same without its sign. */
  for (char **word = invocation->words; *word; word++)
    if ((*word)[0] == '-' && g_ascii_isdigit ((*word)[1]))
      ++*word;

  if (!invocation_parse (invocation, NULL))
    return invocation->status;

  g_autoptr (json_object) document = json_object_new_object ();
  json_object *list = json_ensure_array (document, "statuses");
  g_autoptr (GError) error = NULL;
  const char *word = invocation->operands ? invocation->operands[0] : NULL;
  const StatusRow *wanted = word ? statuses_parse (word) : NULL;

  if (wanted)
    show_status (invocation, list, wanted);
  else if (word)
    refuse_unknown (word, &error);
  else
    for (const StatusRow *row = statuses_list (); row->name; row++)
      show_status (invocation, list, row);
  return invocation_finish (invocation, document, error);
}
