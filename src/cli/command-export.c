#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/result-json.h"
#include "cli/result-text.h"
#include "cli/terminal.h"
#include "engine/export/export.h"

static gboolean
find_language (const char *id, guint *language, GError **error)
{
  for (*language = 0; *language < N_HOST_LANGUAGES; ++*language)
    if (g_ascii_strcasecmp (id, host_languages[*language].id) == 0)
      return TRUE;
  return refuse (error, _ ("There is no host language \"%s\". Give --to c, opcl, cpp or python."), id);
}

static void
report (const Invocation *invocation, json_object *document, const Export *export, const HostLanguage *language,
        const char *folder)
{
  g_autofree char *program = g_build_filename (folder, language->file, NULL);
  if (export->note)
    terminal_line (stderr, STYLE_WARNING, "%s", export->note);
  if (invocation->json)
    {
      json_set_text (document, "program", program);
      json_set_text (document, "command", language->command);
      return;
    }

  terminal_line (stdout, STYLE_PLAIN, _ ("Wrote %s. To run it, in its folder:"), program);
  terminal_line (stdout, STYLE_STRONG, "  %s", language->command);
}

int
command_export (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD | FLAGS_LAUNCH);
  g_autofree char *to = NULL;
  g_autofree char *folder = NULL;
  const GOptionEntry entries[] = {
    { "to", 0, 0, G_OPTION_ARG_STRING, &to, N_ ("The language: c (the default), opcl, cpp or python"),
      N_ ("LANGUAGE") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, N_ ("The folder to write, in place of NAME-LANGUAGE"),
      N_ ("DIR") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  guint language;
  g_autoptr (json_object) document = result_json_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Request) request = find_language (to ? to : "c", &language, &error)
                                    ? flags_make_request (flags, GOAL_PLAN, invocation->operands, &error)
                                    : NULL;
  if (request == NULL)
    return invocation_finish (invocation, document, error);

  g_autoptr (Result) result = NULL;
  g_autoptr (Export) export = export_new (request, invocation->engine, &result, invocation->cancellable, &error);
  if (invocation->json)
    result_json_add_build (document, result);
  else
    result_text_print_diagnostics (result, flags->log, stderr);

  if (export && (folder == NULL || *folder == '\0'))
    {
      g_free (folder);
      folder = export_suggest_folder (export, language);
    }
  if (export && export_write (export, language, folder, &error))
    report (invocation, document, export, &host_languages[language], folder);
  return invocation_finish (invocation, document, error);
}
