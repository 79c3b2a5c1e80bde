/* How another machine is reached. Only the user gives one, never a file. Immutable and shared. */

#pragma once

#include <glib.h>

/* In a device query, "local:cpu" means this machine's. */
#define LOCAL_MACHINE "local"

typedef struct
{
  char *name;    /* what its devices are listed under, and their ids start with */
  char *host;    /* for ssh, or NULL */
  char *via;     /* a launcher's command line, or NULL; with a host, it runs there */
  char *program; /* where opcl is over there, or NULL for the PATH */
} Route;

/* Needs @host, @via or both; "" counts as NULL. Without a @name it makes one from those. */
Route *route_new (const char *name, const char *host, const char *via, const char *program, GError **error);
Route *route_ref (Route *self);
void route_unref (Route *self);

/* The command that starts "opcl relay" over there, and the environment for it. */
GStrv route_make_command (const Route *self);
GStrv route_make_environment (const Route *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Route, route_unref)
