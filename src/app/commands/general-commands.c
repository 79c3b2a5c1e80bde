/* The other windows, and quitting. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/commands/shortcuts-window.h"
#include "app/help/help-window.h"
#include "app/tools/tools-window.h"
#include "app/widgets/connection.h"
#include "app/widgets/dialogs.h"

static void
show_devices (StudioWindow *window)
{
  const Device *device = studio_window_get_device (window);

  if (device)
    studio_tools_window_show_device (studio_window_get_tools (window), device->id);
  gtk_window_present (studio_window_get_tools (window));
}

static void
examine (StudioWindow *window, const char *machine)
{
  studio_tools_window_show_doctor (studio_window_get_tools (window), machine);
  gtk_window_present (studio_window_get_tools (window));
}

static void
show_doctor (StudioWindow *window)
{
  Machine *machine = studio_window_get_machine (window);
  examine (window, connection_is_up (machine) ? machine_get_name (machine) : NULL);
}

/* The parameter is a machine's name, or "" for this machine. */
static void
on_examine (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_variant_get_string (parameter, NULL);
  examine (window, *name ? name : NULL);
}

static void
set_up_tools (StudioWindow *window, GMenu *section)
{
  static const GActionEntry action = { "examine", on_examine, "s" };
  g_action_map_add_action_entries (G_ACTION_MAP (window), &action, 1, window);
}

static void
show_benchmark (StudioWindow *window)
{
  studio_tools_window_show_benchmark (studio_window_get_tools (window));
  gtk_window_present (studio_window_get_tools (window));
}

static void
show_shortcuts (StudioWindow *window)
{
  shortcuts_window_show (GTK_WINDOW (window));
}

static void
show_help (StudioWindow *window)
{
  studio_help_window_present (GTK_WINDOW (window));
}

static void
show_about (StudioWindow *window)
{
  dialog_show_about (GTK_WIDGET (window));
}

static const Command tools[] = {
  { "win.tools", N_ ("_Platforms and Devices"), { "<Control>i" }, MENU_TOOLS, show_devices },
  { "win.doctor", N_ ("_Doctor"), { NULL }, MENU_TOOLS, show_doctor },
  { "win.benchmark", N_ ("_Benchmark"), { NULL }, MENU_TOOLS, show_benchmark },
  { NULL },
};

static const Command general[] = {
  { NULL, N_ ("Main Menu"), { "F10" } },
  { "win.help", N_ ("_Help"), { "<Shift>F1" }, MENU_MAIN, show_help },
  { "win.shortcuts", N_ ("_Keyboard Shortcuts"), { "<Control>question" }, MENU_MAIN, show_shortcuts },
  { "win.about", N_ ("A_bout OPCL Studio"), { NULL }, MENU_MAIN, show_about },
  { "app.quit", N_ ("_Quit"), { "<Control>q" }, MENU_MAIN },
  { NULL },
};

const CommandGroup tools_commands = { N_ ("General"), tools, set_up_tools };
const CommandGroup general_commands = { N_ ("General"), general };
