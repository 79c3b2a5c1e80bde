/* Other machines. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/machines/machine-form.h"
#include "app/machines/machines-window.h"

static void
add_machine (StudioWindow *window)
{
  studio_machine_form_present (GTK_WINDOW (window), studio_window_get_engine (window),
                               studio_window_get_settings (window), NULL);
}

static void
show_machines (StudioWindow *window)
{
  studio_machines_window_present (GTK_WINDOW (window), studio_window_get_engine (window),
                                  studio_window_get_settings (window));
}

static const Command commands[] = {
  { "win.add-machine", N_ ("_Add a Machine…"), { NULL }, MENU_TOOLS, add_machine },
  { "win.machines", N_ ("_Machines"), { NULL }, MENU_TOOLS, show_machines },
  { NULL },
};

const CommandGroup machine_commands = { N_ ("General"), commands };
