/* Building, running, checking and stopping. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"

static void
build (StudioWindow *window)
{
  studio_window_show_page (window, "results");
  studio_job_start (commands_get_project (window)->job, GOAL_PLAN, JOB_PLAIN);
}

static void
run (StudioWindow *window)
{
  studio_window_show_page (window, "results");
  studio_auto_run_run_now (commands_get_project (window)->auto_run);
}

static void
start_check (StudioWindow *window, JobOptions options)
{
  StudioProject *project = commands_get_project (window);

  studio_window_show_page (window, "results");
  /* The next frame of a param that plays would end the check. */
  studio_auto_run_stop (project->auto_run);
  studio_job_start (project->job, GOAL_CHECK, options);
}

static void
check (StudioWindow *window)
{
  start_check (window, JOB_PLAIN);
}

static void
check_at_full_size (StudioWindow *window)
{
  start_check (window, JOB_FULL_SIZE);
}

static void
stop (StudioWindow *window)
{
  StudioProject *project = commands_get_project (window);
  Machine *machine = studio_window_get_machine (window);
  gboolean waits_for_machine = project && project->job->state != JOB_IDLE && machine_get_name (machine)
                               && machine_get_state (machine) == MACHINE_CONNECTING;

  studio_workspace_stop (studio_window_get_workspace (window));
  /* Or the job would stay in the queue, and later hold a GPU for nobody. */
  if (waits_for_machine)
    machine_leave (machine);
  studio_lesson_page_stop (studio_learn_view_get_page (studio_window_get_learn_view (window)));
}

static gboolean
is_busy (StudioWindow *window)
{
  return studio_workspace_is_busy (studio_window_get_workspace (window))
         || studio_lesson_page_is_grading (studio_learn_view_get_page (studio_window_get_learn_view (window)));
}

/* A preview, a check of bounds and a slider that plays leave Run as it is. */
static void
follow_work (StudioWindow *window)
{
  StudioWorkspace *workspace = studio_window_get_workspace (window);
  if (workspace)
    studio_window_set_working (window, studio_workspace_works_for_user (workspace));
}

static void
set_up (StudioWindow *window, GMenu *section)
{
  StudioWorkspace *workspace = studio_window_get_workspace (window);
  g_autoptr (GAction) check_bounds = g_settings_create_action (studio_window_get_settings (window), "check-bounds");

  g_action_map_add_action (G_ACTION_MAP (window), check_bounds);
  g_signal_connect_object (workspace, "project-notify", G_CALLBACK (follow_work), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "notify::project", G_CALLBACK (follow_work), window, G_CONNECT_SWAPPED);
}

static const Condition if_busy = { is_busy, { "state", "playing", "last" }, .follows_course = TRUE };

static const Command commands[] = {
  { "win.run", N_ ("Run"), { "F5", "<Control>Return" }, MENU_NONE, run, &if_project },
  { "win.build", N_ ("Build"), { "<Control>b", "F7", "<Alt>b" }, MENU_NONE, build, &if_project },
  { "win.stop", N_ ("Stop"), { "<Shift>F5", "<Control>period" }, MENU_NONE, stop, &if_busy },
  { "win.check", N_ ("Check"), { "F9" }, MENU_NONE, check, &if_project },
  { "win.check-full", N_ ("Check at Full Size"), { "<Shift>F9" }, MENU_NONE, check_at_full_size, &if_project },
  { NULL },
};

const CommandGroup run_commands = { N_ ("Building and Running"), commands, set_up };
