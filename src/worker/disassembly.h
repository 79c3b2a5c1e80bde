/* A driver's binary as text that a person can read. */

#pragma once

#include <glib.h>

/* Sets @language to "ptx" or "llvm". Fails, with what to do, where there is no such text or no tool to make it. */
GBytes *disassemble (GBytes *driver_binary, const char **language, GError **error);
