#include "engine/result/compiled-code.h"

CompiledCode *
compiled_code_new (const char *language, GBytes *text)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size);
  gboolean is_ptx = g_str_equal (language, "ptx");
  CompiledCode self = { is_ptx ? "PTX" : "LLVM IR", is_ptx ? "ptx" : "llvm",
                        g_utf8_make_valid (size ? data : "", (gssize) size) };
  return g_memdup2 (&self, sizeof self);
}

void
compiled_code_free (CompiledCode *self)
{
  g_free (self->text);
  g_free (self);
}
