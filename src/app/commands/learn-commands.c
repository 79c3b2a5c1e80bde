/* The course. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"

static void
submit (StudioWindow *window)
{
  studio_lesson_page_submit (studio_learn_view_get_page (studio_window_get_learn_view (window)));
}

static gboolean
can_submit (StudioWindow *window)
{
  return studio_learn_view_can_submit (studio_window_get_learn_view (window));
}

static void
set_up (StudioWindow *window, GMenu *section)
{
  g_autoptr (GAction) learn = g_settings_create_action (studio_window_get_settings (window), "learn");
  g_action_map_add_action (G_ACTION_MAP (window), learn);
}

static const Condition if_answering = { can_submit, .follows_course = TRUE };

static const Command commands[] = {
  { "win.learn", N_ ("_Course"), { "<Control><Shift>l" }, MENU_TOOLS },
  { "win.submit", N_ ("Submit Your Answer"), { "F4" }, MENU_NONE, submit, &if_answering },
  { NULL },
};

const CommandGroup learn_commands = { N_ ("Learning"), commands, set_up };
