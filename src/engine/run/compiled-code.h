/* A driver's binary as text that a person can read. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  const char *format;   /* "PTX" or "LLVM IR" */
  const char *language; /* "ptx" or "llvm", as GtkSourceView and file extensions would have it */
  char *text;           /* valid UTF-8 */
} CompiledCode;

/* Blocks. Fails, with what to do, where @binary has no readable code or a tool to read it is missing. */
CompiledCode *compiled_code_new (GBytes *binary, const char *device_name, GCancellable *cancellable, GError **error);
void compiled_code_free (CompiledCode *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CompiledCode, compiled_code_free)
