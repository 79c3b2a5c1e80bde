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

typedef struct
{
  StudioWindow *window;
  const Command *command;
} Installed;

static const char *
get_action_name (const Command *command)
{
  return command->action + strlen ("win.");
}

static void
update_enabled (const Installed *self)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self->window), get_action_name (self->command));
  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), self->command->condition->test (self->window));
}

static void
activate (const Installed *self)
{
  if (self->command->present)
    self->command->present (GTK_WINDOW (self->window), commands_get_project (self->window));
  else
    self->command->activate (self->window);
}

static void
connect_command (const Installed *self, gpointer sender, const char *signal, void (*handler) (const Installed *))
{
  GClosure *closure =
      g_cclosure_new_swap (G_CALLBACK (handler), g_memdup2 (self, sizeof *self), (GClosureNotify) (GCallback) g_free);
  g_object_watch_closure (G_OBJECT (self->window), closure);
  g_signal_connect_closure (sender, signal, closure, FALSE);
}

static void
follow_condition (const Installed *self, const Condition *condition)
{
  StudioWorkspace *workspace = studio_window_get_workspace (self->window);

  connect_command (self, workspace, "notify::project", update_enabled);
  for (const char *const *property = condition->properties; *property; property++)
    {
      g_autofree char *signal = g_strconcat ("project-notify::", *property, NULL);
      connect_command (self, workspace, signal, update_enabled);
    }
  if (condition->follows_course)
    connect_command (self, studio_window_get_learn_view (self->window), "changed", update_enabled);
  update_enabled (self);
}

static void
install_command (StudioWindow *window, const Command *command)
{
  gtk_application_set_accels_for_action (gtk_window_get_application (GTK_WINDOW (window)), command->action,
                                         command->keys);
  if (command->activate == NULL && command->present == NULL)
    return;

  g_autoptr (GSimpleAction) action = g_simple_action_new (get_action_name (command), NULL);
  connect_command (&(Installed){ window, command }, action, "activate", activate);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  if (command->condition)
    follow_condition (&(Installed){ window, command }, command->condition);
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

void
commands_install (StudioWindow *window)
{
  for (const CommandGroup *const *group = command_groups; *group; group++)
    install_group (window, *group);
}

StudioProject *
commands_get_project (StudioWindow *window)
{
  return studio_workspace_get_project (studio_window_get_workspace (window));
}

static gboolean
has_document (StudioWindow *window)
{
  return studio_editor_get_document (studio_window_get_editor (window)) != NULL;
}

static gboolean
has_project (StudioWindow *window)
{
  return commands_get_project (window) != NULL;
}

const Condition if_document = { has_document }, if_project = { has_project };
