/* Checking on the simulator. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"

static void
start (StudioWindow *window, JobOptions options)
{
  StudioProject *project = commands_get_project (window);

  /* The next frame of a param that plays would end the check. */
  studio_auto_run_stop (project->auto_run);
  studio_job_start (project->job, GOAL_CHECK, options);
}

static void
check (StudioWindow *window)
{
  start (window, JOB_PLAIN);
}

static void
check_in_full (StudioWindow *window)
{
  start (window, JOB_ALL_GROUPS);
}

static const Command commands[] = {
  { "win.check", N_ ("Check"), { "F9" }, MENU_NONE, check, &if_project },
  { "win.check-full", N_ ("Check in Full"), { "<Shift>F9" }, MENU_NONE, check_in_full, &if_project },
  { NULL },
};

const CommandGroup check_commands = { N_ ("Building and Running"), commands };
