/* Checking on the simulator. */

#include <glib/gi18n.h>

#include "app/check/checking.h"
#include "app/commands/commands.h"
#include "app/run/live/auto-run.h"

static void
start (StudioWindow *window, gboolean full)
{
  StudioProject *project = studio_workspace_get_project (studio_window_get_workspace (window));

  /* The next frame of a param that plays would end the check. */
  studio_auto_run_stop (studio_auto_run_get (project));
  checking_start (project, full);
}

static void
check (StudioWindow *window)
{
  start (window, FALSE);
}

static void
check_in_full (StudioWindow *window)
{
  start (window, TRUE);
}

static const Command commands[] = {
  { "win.check", N_ ("Check"), { "F9" }, MENU_NONE, check, commands_have_project },
  { "win.check-full", N_ ("Check in Full"), { "<Shift>F9" }, MENU_NONE, check_in_full, commands_have_project },
  { NULL },
};

const CommandGroup check_commands = { N_ ("Building and Running"), commands };
