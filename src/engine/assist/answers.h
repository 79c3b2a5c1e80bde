/* What the assistant says about some sources. All text is valid UTF-8, and none of it is markup. */

#pragma once

#include "engine/result/build.h"

typedef struct
{
  Diagnostic *diagnostic;
  TextSpan span;    /* the token at the diagnostic's place, and the expressions that it is about; may be empty */
  GArray *edits;    /* of TextEdit, in the diagnostic's file, last first: together they are one fix. Often empty. */
  GPtrArray *notes; /* of Problem; each may have a fix of its own */
} Problem;

/* The strings live as long as the Completions. */
typedef struct
{
  const char *name;
  const char *detail; /* "float4", or "size_t get_global_id (uint)"; may be "" */
  CompletionKind kind;
} Completion;

typedef struct
{
  GArray *items; /* of Completion, each name once: the user's own first, the nearest scope first */
  CompleteReply *reply;
} Completions;

/* Each reads a reply of opcl-assist. A Hover and a Definition are replies themselves (protocol/assist-calls.h). */
GPtrArray *problems_new (const Sources *sources, const Device *device, const DiagnoseReply *reply);
Completions *completions_new (CompleteReply *reply);
void completions_free (Completions *self);

/* Gives each parameter its element type. */
void signatures_resolve_types (SignatureList *signatures);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Completions, completions_free)
