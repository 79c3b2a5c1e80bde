/* The viewer handles these keys itself. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"

static const Command commands[] = {
  { NULL, N_ ("Go to an Index"), { "g" } },
  { NULL, N_ ("Decimal or Hex"), { "x" } },
  { NULL, N_ ("Next NaN or Infinity"), { "n" } },
  { NULL, N_ ("Previous NaN or Infinity"), { "<Shift>n" } },
  { NULL, N_ ("Next Change"), { "c" } },
  { NULL, N_ ("Previous Change"), { "<Shift>c" } },
  { NULL },
};

const CommandGroup viewer_commands = { N_ ("In the Viewer"), commands };
