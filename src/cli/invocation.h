/* One run of "opcl": its words and flags, and the engine that every command uses. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/report/json-value.h"

typedef struct Invocation Invocation;

typedef struct
{
  const char *name;
  int (*run) (Invocation *invocation);
  const char *operands; /* for the help; NULL if it takes none, and it needs one unless they are in brackets */
  guint max_operands;
  const char *summary;
  gboolean is_local; /* it takes no --host */
} Command;

struct Invocation
{
  char **words; /* what follows "opcl" */
  const Command *command;
  gboolean json;
  GStrv operands; /* set by invocation_parse() */
  int status;     /* to exit with, where that has returned FALSE */

  Engine *engine;
  GCancellable *cancellable; /* cancelled by SIGINT and SIGTERM */

  /*< private >*/
  GOptionContext *options;
  GHashTable *valued_flags; /* "-D", "--arg" → the value's description */
  gboolean help;
  char *host, *via, *remote_program;
};

Invocation *invocation_new (char **words);
void invocation_free (Invocation *self);
void invocation_set_command (Invocation *self, const Command *command);

/* Adds flags beside --json and --help. @data goes to their callbacks; it is the same for all of a command's flags.
 * A flag whose value is described as "[N]" takes the next word only if that is a number, and is otherwise empty. */
void invocation_add_flags (Invocation *self, const GOptionEntry *entries, gpointer data);

/* Adds @own_flags, which may be NULL, and parses. Returns FALSE when it has printed the help or an error instead. */
gboolean invocation_parse (Invocation *self, const GOptionEntry *own_flags);

/* Prints @error, if any; with --json, prints @document on one line with "ok" and "error" set. Both may be NULL.
 * Returns the exit status. */
int invocation_finish (const Invocation *self, json_object *document, const GError *error);

/* Writes what json-c has put in @buffer, and empties it. With it, a serializer can send a long list piece by piece. */
void invocation_drain_json (struct printbuf *buffer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Invocation, invocation_free)
