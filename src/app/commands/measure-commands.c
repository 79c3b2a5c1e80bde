/* Timing a run. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/measure/measure-window.h"

static void
measure (StudioWindow *window)
{
  studio_measure_window_present (GTK_WINDOW (window), commands_get_project (window));
}

static const Command commands[] = {
  { "win.measure", N_ ("Measure"), { "F6" }, MENU_NONE, measure, &if_project },
  { NULL },
};

const CommandGroup measure_commands = { N_ ("Building and Running"), commands };
