/* An engine on PoCL, for tests that run experiments. */

#pragma once

#include "engine/goals/goals.h"

typedef struct
{
  Engine *engine;
  char *folder; /* where the engine's workers keep their temporary files */
} Rig;

void rig_add (const char *path, void (*test) (Rig *rig, gconstpointer unused));

/* A request for @source, with the experiment file's text @settings. */
Request *rig_request (const char *source, const char *settings);

/* Gives @request a context that differs in one member. */
#define SET_IN_CONTEXT(request, member, value)                                                                         \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    Context changed = *(request)->context;                                                                             \
    changed.member = (value);                                                                                          \
    request_set_context (request, &changed);                                                                           \
  }                                                                                                                    \
  G_STMT_END

Result *rig_run (Rig *rig, const char *source, const char *settings);

double result_value (const Result *result, const char *buffer, gsize index);
void assert_fault (const Result *result, int code, const char *pattern);

/* How many entries a folder has. */
guint count_entries (const char *folder);
