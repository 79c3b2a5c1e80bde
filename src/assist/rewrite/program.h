/* All of a request's sources, parsed: their functions and variables, and who calls whom. */
#pragma once

#include "assist/rewrite/preprocessed.h"
#include "assist/rewrite/tree.h"

typedef struct
{
  Preprocessed *source;
  const char *text;
  CXTranslationUnit parsed;
  GArray *declarations; /* of CXCursor: each prototype and definition of a function, in the order of the text */
} ProgramUnit;

typedef struct Variable
{
  char *name;
  CXCursor cursor;
  ProgramUnit *unit;
  Type type;
  guint space;           /* where it lies itself */
  gboolean is_addressed; /* with "&" */
  gboolean is_assigned;  /* something other than a constant; or it is used in its own initial value */

  /* For the emitter. */
  guint object;      /* its number; 0 until it needs one */
  gboolean has_flag; /* a word beside it tells whether it is set */
} Variable;

typedef struct Function
{
  char *name;
  CXCursor cursor; /* of its definition */
  ProgramUnit *unit;
  gboolean is_kernel;
  gboolean is_launched, is_called; /* with neither it is left out, and has none of the rest */
  GPtrArray *parameters;           /* of Variable */
  Node *body;
  gboolean waits; /* it has a barrier or its like, or calls a function that has */
  gboolean is_being_read;
} Function;

typedef struct
{
  GPtrArray *units;
  GHashTable *functions, *variables;
  GHashTable *prototypes; /* the functions that the sources declare, defined or not */
  Rewritten *reply;       /* takes the gaps */
} Program;

/* Reads the kernels that @request names, and what they call. */
Program *program_new (const AssistRequest *request, Rewritten *reply, GError **error);
void program_free (Program *self);

/* The function that @declaration declares, or NULL if the program does not define it. */
Function *program_find_function (const Program *self, CXCursor declaration);

/* Whether a call that has no callee is of something other than an OpenCL C built-in. */
gboolean program_is_foreign (const Program *self, const Node *call);

/* Whether such a call is of a built-in that a whole work-group calls together. */
gboolean program_is_collective (const Node *call);

/* @name may be NULL. */
void program_add_gap (Program *self, GapKind kind, ProgramUnit *unit, guint offset, const char *name);

CXCursor function_get_body (const Function *self);

/* Whether it is a private scalar, vector or pointer that only its name leads to; or an image or a sampler. */
gboolean variable_is_plain (const Variable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Program, program_free)
