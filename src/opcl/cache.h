#pragma once

#include "opcl/program.h"

G_BEGIN_DECLS

/* A built program: from a binary in @folder if one fits, or else from source. A NULL folder is the user's cache. */
OpclProgram *opcl_program_new_cached (OpclContext *context, OpclDevice *device, const char *source, const char *options,
                                      const OpclHeader *headers, const char *folder, GError **error);

G_END_DECLS
