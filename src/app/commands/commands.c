#include "app/commands/commands.h"

#include <glib/gi18n.h>

#define GROUP(name) extern const CommandGroup name;
#include "app/commands/groups.h"
#undef GROUP

const CommandGroup *const command_groups[] = {
#define GROUP(name) &name,
#include "app/commands/groups.h"
  NULL,
};

static const char *
get_action_name (const Command *command)
{
  return command->action + strlen ("win.");
}

static void
install_command (StudioWindow *window, const Command *command)
{
  gtk_application_set_accels_for_action (gtk_window_get_application (GTK_WINDOW (window)), command->action,
                                         command->keys);
  if (command->activate == NULL)
    return;

  g_autoptr (GSimpleAction) action = g_simple_action_new (get_action_name (command), NULL);
  g_signal_connect_swapped (action, "activate", G_CALLBACK (command->activate), window);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}

static void
install_group (StudioWindow *window, const CommandGroup *group)
{
  g_autoptr (GMenu) main_section = g_menu_new ();
  g_autoptr (GMenu) tools_section = g_menu_new ();

  for (const Command *command = group->commands; command->title; command++)
    {
      if (command->action)
        install_command (window, command);
      if (command->menu != MENU_NONE)
        g_menu_append (command->menu == MENU_MAIN ? main_section : tools_section, _ (command->title), command->action);
    }
  if (group->set_up)
    group->set_up (window, main_section);
  g_menu_append_section (studio_window_get_main_menu (window), NULL, G_MENU_MODEL (main_section));
  g_menu_append_section (studio_window_get_tools_menu (window), NULL, G_MENU_MODEL (tools_section));
}

static void
update (StudioWindow *window)
{
  for (const CommandGroup *const *group = command_groups; *group; group++)
    for (const Command *command = (*group)->commands; command->title; command++)
      if (command->is_enabled)
        {
          GAction *action = g_action_map_lookup_action (G_ACTION_MAP (window), get_action_name (command));
          g_simple_action_set_enabled (G_SIMPLE_ACTION (action), command->is_enabled (window));
        }
}

void
commands_install (StudioWindow *window)
{
  for (const CommandGroup *const *group = command_groups; *group; group++)
    install_group (window, *group);

  g_signal_connect_object (studio_window_get_workspace (window), "changed", G_CALLBACK (update), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (studio_window_get_learn_view (window), "changed", G_CALLBACK (update), window,
                           G_CONNECT_SWAPPED);
  update (window);
}

gboolean
commands_have_document (StudioWindow *window)
{
  return studio_editor_get_document (studio_window_get_editor (window)) != NULL;
}

gboolean
commands_have_project (StudioWindow *window)
{
  return studio_workspace_get_project (studio_window_get_workspace (window)) != NULL;
}

GMenu *
commands_add_choice (StudioWindow *window, GMenu *section, const char *key, const char *title)
{
  g_autoptr (GAction) action = g_settings_create_action (studio_window_get_settings (window), key);
  GMenu *choices = g_menu_new ();

  g_action_map_add_action (G_ACTION_MAP (window), action);
  g_menu_append_submenu (section, title, G_MENU_MODEL (choices));
  return choices;
}
