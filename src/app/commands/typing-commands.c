/* The keys that editor/live/aids.c gives each view. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
static const Command typing[] = {
  { NULL, N_ ("Complete"), { "<Control>space" } },
  { NULL, N_ ("Explain the Name and the Line’s Problems"), { "<Control>k" } },
  { NULL, N_ ("Fix the Line"), { "<Alt>Return" } },
  { NULL, N_ ("Go to Definition"), { "F12" } },
  { NULL },
};

const CommandGroup typing_commands = { N_ ("Help as You Type"), typing };
