/* What the main window can be told to do. One row of a table gives an action its handler, its keys, its menu item and
 * its line in the shortcuts window. To add a group, define a CommandGroup in a new file, and name it in groups.h. */

#pragma once

#include "app/window/window.h"

typedef enum
{
  MENU_NONE,
  MENU_MAIN,
  MENU_TOOLS,
} MenuPlace;

/* When a command is enabled. @test is called again whenever a tab is shown or closed, and on the other events listed.
 */
typedef struct
{
  gboolean (*test) (StudioWindow *window);
  const char *properties[4]; /* of the parts of a StudioProject */
  gboolean follows_course;   /* the course's "changed" */
} Condition;

typedef struct
{
  const char *action; /* such as "win.run"; NULL only lists keys that a widget handles */
  const char *title;  /* marked with N_(), and written as a menu item */
  const char *keys[4];
  MenuPlace menu;
  void (*activate) (StudioWindow *window); /* NULL where the action is made elsewhere */
  const Condition *condition;              /* NULL where it is always enabled */
  void (*present) (GtkWindow *parent,
                   StudioProject *project); /* in place of @activate: opens a window on the project */
} Command;

typedef struct
{
  const char *title;       /* marked with N_(); groups of one title share a heading in the shortcuts window */
  const Command *commands; /* ends with a row without a title */

  /* Does what a row cannot, or is NULL. @section is the group's part of the main menu. */
  void (*set_up) (StudioWindow *window, GMenu *section);
} CommandGroup;

/* Ends with NULL. */
extern const CommandGroup *const command_groups[];

/* Gives @window the actions and their keys, and fills its menus. */
void commands_install (StudioWindow *window);

/* The current project, or NULL. */
StudioProject *commands_get_project (StudioWindow *window);

/* Conditions: there is a tab in front; there is a current project. */
extern const Condition if_document, if_project;
