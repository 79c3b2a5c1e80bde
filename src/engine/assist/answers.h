/* What the assistant says about some sources. All text is valid UTF-8, and none of it is markup. */

#pragma once

#include "engine/result/build.h"
#include "protocol/assist-kinds.h"

typedef struct
{
  TextSpan span; /* empty for an insertion */
  char *text;    /* "" for a removal */
} TextEdit;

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
  GVariant *reply;
} Completions;

typedef struct
{
  TextSpan span;     /* of the name */
  char *signature;   /* code; "" where there is nothing to say about the place */
  char *explanation; /* a built-in's, translated, or the comment above the user's declaration; may be "" */
  char *layout;      /* for a struct, lines for a fixed-width font: its size, offsets and padding; else "" */
} Hover;

typedef struct
{
  char *path; /* absolute; NULL where nothing in the user's files defines the name */
  TextPlace place;
} Definition;

typedef struct
{
  char *name;
  char *type_name; /* without typedefs or qualifiers: "float4*", "image2d_t"; a struct keeps the name it was given */
  Address address;
  gboolean is_pointer, is_const;
  ObjectKind object;
  ObjectAccess access;     /* of an image or a pipe */
  const ElementType *type; /* of the value, or of what it points to; NULL for void, an object, or with @obstacle */
  char *obstacle;          /* a sentence on why a struct has no @type, or NULL */
  char *written;           /* the type as the source has it, with its typedefs */
  char *assertions;        /* what @type rests on, in the macros of run/type-probe.cl; or NULL */
} ResolvedParameter;

typedef struct
{
  char *name;
  GArray *parameters; /* of ResolvedParameter */
  guint unit;         /* the place of its source */
} Signature;

/* Each takes the reply to the call in protocol/assist.xml that asks for it. */
GPtrArray *problems_new (const Sources *sources, const Device *device, GVariant *reply);
Completions *completions_new (GVariant *reply);
Hover *hover_new (GVariant *reply);
Definition *definition_new (GVariant *reply);
GArray *signatures_new (GVariant *reply);

void completions_free (Completions *self);
void hover_free (Hover *self);
void definition_free (Definition *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Completions, completions_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Hover, hover_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Definition, definition_free)
