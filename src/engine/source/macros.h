/* Tells which headers an #include of a macro may name. Conditions are not evaluated, so each of a macro's definitions
 * is tried in turn. */

#pragma once

#include "engine/source/lexer.h"

/* Where a byte of an expansion comes from: the @owner that was given with its text, and its offset there. */
typedef struct
{
  gpointer owner;
  gsize offset;
} ByteOrigin;

typedef struct
{
  char *name;
  gboolean is_quoted;
  ByteOrigin slash; /* of the first byte of an absolute name */
} HeaderName;

typedef struct Macros Macros;

Macros *macros_new (void);
void macros_free (Macros *self);

/* Takes in each #define of @text. */
void macros_read_text (Macros *self, GBytes *text, gpointer owner);

/* Reads a build option, if it is a -D. @word becomes the owner in the ByteOrigins of its text. */
void macros_read_option (Macros *self, char *word);

/* Records the operand of an #include or a __has_include as a "question", and gives its number for macros_answer(). The
 * operand starts at @token, which is left at the first token after it. */
guint macros_add_question (Macros *self, Lexer *lexer, Token *token, gpointer owner);

/* The HeaderNames that a question may expand to. All questions share a limit of work, past which there are none. */
GArray *macros_answer (Macros *self, guint question);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Macros, macros_free)
