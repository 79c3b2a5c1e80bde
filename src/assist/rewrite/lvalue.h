/* An expression that names memory, taken apart: it starts from a variable, a pointer or a computed value, and goes on
 * through subscripts, members and components. Its place is worked out by arithmetic, so no variable's address is taken,
 * and a private array can stay in registers. */
#pragma once

#include "assist/rewrite/emitter.h"

/* A subscript of an array whose length is in the source. */
typedef struct Subscript
{
  const Node *array;
  const char *index;
  guint64 length;
  const struct Subscript *earlier;
} Subscript;

typedef struct
{
  const char *setup;  /* statements that evaluate its pointer and its subscripts, once */
  const char *text;   /* names the memory after those, and has no effects */
  const char *offset; /* in bytes, from the start of the object */
  const char *unset;  /* of its address, as in a Value */
  Type type;
  guint64 size;
  const Subscript *subscripts;

  /* What it starts from. */
  Variable *variable; /* or NULL */
  const char *start;  /* for a pointer: its offset in its object; otherwise NULL */
  guint alignment;    /* that the pointer must have */
  const char *region; /* NULL for a plain variable or a computed value */
  guint space;
  const char *flag; /* for those two: the word that tells which of its lanes are unset, or NULL */
  Type root;

  /* For several components of a vector, such as ".zyx": which they are. @offset and @size are then the vector's. */
  guint n_lanes;
  guint8 lanes[16];
} Lvalue;

Lvalue lvalue_of (Emitter *self, Node *node);

/* What @pointer points to, which @node has given. */
Lvalue lvalue_at (Emitter *self, const Node *node, Value pointer);

/* Adds the sites of an access at this offset in the text. Gives the test of whether it may go ahead, or NULL if it
 * always may. It may add to the setup. */
const char *lvalue_guard (Emitter *self, Lvalue *lvalue, SiteKind kind, guint offset, guint *site);

/* The marks of a read: an expression that gives the unset lanes, or NULL. @kind is as opcl_read() takes it. */
const char *lvalue_mark_read (Emitter *self, const Lvalue *lvalue, guint site, const char *kind);

/* The marks of writing the variable @name: statements. */
const char *lvalue_mark_write (Emitter *self, const Lvalue *lvalue, guint site, const char *kind, const char *name,
                               const char *unset);
