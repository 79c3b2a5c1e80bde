/* A driver's binary as text that a person can read. */

#pragma once

#include <glib.h>

typedef struct
{
  const char *format;   /* "PTX" or "LLVM IR" */
  const char *language; /* "ptx" or "llvm", as GtkSourceView would have it */
  char *text;           /* valid UTF-8 */
} CompiledCode;

/* From what the worker's call "fetch" gave. @language is "ptx" or "llvm". */
CompiledCode *compiled_code_new (const char *language, GBytes *text);
void compiled_code_free (CompiledCode *self);
