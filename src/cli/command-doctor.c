#include <glib/gi18n.h>
#include <unistd.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/doctor/doctor.h"
#include "engine/report/health.h"

/* Writes over the line before. @data is that line's width. */
static void
show_progress (const char *activity, double fraction, gpointer data)
{
  int *width = data;
  *width = terminal_widen (*width, activity);
  terminal_cell (stderr, STYLE_DIM, activity, *width);
  fputc ('\r', stderr);
}

static void
print_labelled (Style style, const char *label, const char *text)
{
  int width = terminal_widen (terminal_widen (terminal_widen (0, _ ("problem")), _ ("note")), _ ("fix")) + 2;
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line; line++)
    {
      terminal_cell (stdout, style, line == lines ? label : "", width);
      terminal_line (stdout, STYLE_PLAIN, "%s", *line);
    }
}

static void
print_checkup (const Checkup *checkup)
{
  for (guint i = 0; i < checkup->passed->len; i++)
    print_labelled (STYLE_STRONG, _ ("ok"), checkup->passed->pdata[i]);
  for (guint i = 0; i < checkup->notes->len; i++)
    print_labelled (STYLE_DIM, _ ("note"), checkup->notes->pdata[i]);

  for (guint i = 0; i < checkup->problems->len; i++)
    {
      const SetupProblem *problem = checkup->problems->pdata[i];
      terminal_write ("\n", 1);
      print_labelled (STYLE_ERROR, _ ("problem"), problem->message);
      print_labelled (STYLE_STRONG, _ ("fix"), problem->fix);
      if (problem->command)
        print_labelled (STYLE_DIM, "      $", problem->command);
    }
  terminal_write ("\n", 1);
  if (checkup->problems->len == 0)
    terminal_line (stdout, STYLE_STRONG, "%s", _ ("No problem was found."));
}

int
command_doctor (Invocation *invocation)
{
  if (!invocation_parse (invocation, NULL))
    return invocation->status;

  g_autoptr (json_object) document = json_object_new_object ();
  json_ensure_array (document, "problems");

  int width = 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (Checkup) checkup =
      doctor_examine (engine_get_home (invocation->engine), isatty (STDERR_FILENO) ? show_progress : NULL, &width,
                      invocation->cancellable, &error);
  if (width > 0)
    show_progress ("", 1, &width);
  if (checkup == NULL)
    return invocation_finish (invocation, document, error);

  if (invocation->json)
    checkup_add_to_json (document, checkup);
  else
    print_checkup (checkup);

  guint count = checkup->problems->len;
  if (count > 0)
    g_set_error (&error, FAULT, FAULT_KERNEL, ngettext ("%u problem was found.", "%u problems were found.", count),
                 count);
  return invocation_finish (invocation, document, error);
}
