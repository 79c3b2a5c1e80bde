/* The state of writing a program anew, and the small pieces of text that all parts of the rewriter use.
 *
 * The new text is the old one with calls to the marks that kernels/probes defines. It leans on Clang's extensions,
 * which every driver has: statements within expressions, __auto_type and __typeof__. All of its names start with
 * "opcl". */
#pragma once

#include "assist/rewrite/program.h"

/* An expression in the new text, and what travels beside its value. Those two are free of effects, and can be used once
 * @text has been evaluated. */
typedef struct Value
{
  const char *text;
  const char *region; /* for a pointer, an image or a sampler: the object that it belongs to */
  const char *unset;  /* NULL, or words that tell which lanes are unset, one on each line: see emit_unset() */
} Value;

typedef struct
{
  Program *program;
  Rewritten *reply;
  const RewriteOptions *options;
  gboolean masks;   /* work-items walk switched off through barriers that they would miss: see masking.h */
  GPtrArray *owned; /* all strings and Values that the emitter's functions give */
  guint n_names;    /* that have been made up */
  gboolean keeps;   /* some pointer goes into memory, or comes from it */

  /* Of the function that is being written. */
  Function *function;
  const char *text;
  gboolean is_entry, is_masked;
  gboolean has_local;   /* it takes or declares local memory */
  GString *prologue;    /* declarations for its top */
  GHashTable *declared; /* the Variables whose regions are among those */

  /* In a masked function, the numbers that stand in opcl_off while a work-item waits for the end of the innermost
   * loop or switch, or for the end of the pass; 0 within one that is not masked. */
  guint break_mark, continue_mark;
  guint exit; /* the number of the label at the end of the statements that are being guarded */
} Emitter;

G_GNUC_PRINTF (2, 3)
const char *emit (Emitter *self, const char *format, ...);

/* Frees @text, and gives what it held. */
const char *emit_take (Emitter *self, GString *text);

const char *emit_source (Emitter *self, guint start, guint end);

/* The text of @node, with that of each child replaced by its entry in @texts unless that is NULL. */
const char *emit_spliced (Emitter *self, const Node *node, const char *const *texts);

/* Room for a text for each child of @node. */
const char **emit_new_texts (Emitter *self, const Node *node);

/* A name that is new; and the same for a variable of @type that the whole function can use. */
const char *emit_name (Emitter *self);
const char *emit_temporary (Emitter *self, const char *type);

/* The type of an expression's value, without qualifiers or an address space. */
const char *emit_type_of (Emitter *self, const char *expression);

/* Evaluates @text into @name, runs @statements, and then has the value of @name. */
const char *emit_after (Emitter *self, const char *name, const char *text, const char *statements);

/* A Value's @unset, from those of two operands; and as one expression. */
const char *emit_join (Emitter *self, const char *unset, const char *more);
const char *emit_unset (Emitter *self, const char *unset);

/* The @unset of a result that depends on all lanes of its operands; and one without the padding of @type. */
const char *emit_spread (Emitter *self, const char *unset);
const char *emit_used_lanes (Emitter *self, const char *unset, const Type *type);

/* Adds a site at this offset in the text. It moves when the next is added. */
Site *emit_site (Emitter *self, SiteKind kind, guint offset, const char *name, guint *number);

/* A statement that reports @unset if need be, at a new site; or "". */
const char *emit_use (Emitter *self, SiteKind kind, guint offset, const char *unset);

void emit_gap (Emitter *self, GapKind kind, const Node *node);

/* Beside a variable: the word that tells whether a plain one is set, and the region of the object that a plain one
 * points to. */
const char *emit_flag (Emitter *self, Variable *variable);
const char *emit_companion (Emitter *self, Variable *variable);

/* The region of a variable that is not plain, with a base of 0. */
const char *emit_own_region (Emitter *self, Variable *variable);

/* Its number among the reply's objects. */
guint emit_object (Emitter *self, Variable *variable);

/* A statement that keeps the region of a pointer that goes into memory, and the region of one that comes from it. */
const char *emit_keep (Emitter *self, const char *pointer, guint space, const char *region);
const char *emit_find (Emitter *self, const char *pointer, guint space);
