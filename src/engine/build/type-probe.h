/* Has the driver confirm the types that Clang resolved, by building the source with assertions added. What it has
 * confirmed is remembered by the program's outline, so an edit inside a function costs no second build. */

#pragma once

#include "engine/assist/answers.h"
#include "engine/source/outline.h"

/* Builds the program with @texts, which has an addition or NULL for each of its sources. */
typedef BuildReply *(*ProbeBuilder) (gpointer data, const char *key, const char *const *texts, GError **error);

/* Finds out which of @names the driver defines as macros: see macro_probe_ask(). */
typedef gboolean (*MacroFunc) (const Device *device, const Sources *sources, const char *const *names,
                               gboolean are_tested, GCancellable *cancellable);

typedef struct
{
  const Device *device;
  Sources *sources;
  MacroFunc ask_macros; /* or NULL */
  ProbeBuilder build;
  gpointer data;
} TypeProbe;

typedef struct
{
  guint unit; /* the source that has the kernel */
  char *assertions;
  gboolean holds;
} Claim;

/* Makes the assertions that the parameter which the driver has @given has the type that Clang @resolved. Free them. */
Claim claim_make (const Parameter *given, const ResolvedParameter *resolved, guint unit);

/* Finds out which of @claims hold. */
gboolean type_probe_check (const TypeProbe *self, const Outline *outline, GArray *claims, GError **error);
