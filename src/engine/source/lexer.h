/* Splits OpenCL C into tokens as the preprocessor does, without running it. Comments are left out. */

#pragma once

#include <glib.h>

typedef enum
{
  TOKEN_END,
  TOKEN_NAME,
  TOKEN_NUMBER,
  TOKEN_QUOTED, /* a string or a character, with its quotes */
  TOKEN_HEADER, /* "name" or <name>, where a header is expected */
  TOKEN_SYMBOL, /* one character */
} TokenKind;

typedef struct
{
  const char *text; /* not terminated; lives as long as the lexer */
  guint length;
  TokenKind kind : 8;
  guint starts_line : 1;
  guint in_directive : 1;
} Token;

typedef struct Lexer Lexer;

Lexer *lexer_new (GBytes *text);
void lexer_free (Lexer *self);

/* Gives TOKEN_END again and again at the end. */
Token lexer_next (Lexer *self);

/* Like lexer_next(), where the name of a header may follow. */
Token lexer_next_header (Lexer *self);

/* The line of a token, from 1. Ask in the order of the text. */
guint lexer_get_line (Lexer *self, const Token *token);

/* Where a byte of a token lies in the text that the lexer was given. Ask in the order of the text. */
gsize lexer_get_offset (Lexer *self, const char *byte);

gboolean token_is (const Token *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Lexer, lexer_free)
