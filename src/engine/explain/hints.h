/* Suggests a fix for a common mistake, recognised by the message that a driver's compiler or libclang gives for it. */

#pragma once

#include "engine/build-log/diagnostic.h"

/* A pattern for how each version of Clang, and a linker, names a word that it does not know. */
#define UNKNOWN(word)                                                                                                          \
  "(?:unknown type name '|undeclared (?:identifier|function) '|declaration of function '|extern function '|find symbol )" word \
  "\\b"

/* NULL where there is none. */
char *hints_find (const Diagnostic *diagnostic);

/* The diagnostic's message, with its hint on a second line if it has one. */
char *hints_append (const Diagnostic *diagnostic);
