#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclRuntime:
 *
 * The platforms that the ICD loader finds. See opcl_runtime_get().
 */
#define OPCL_TYPE_RUNTIME (opcl_runtime_get_type ())
G_DECLARE_FINAL_TYPE (OpclRuntime, opcl_runtime, OPCL, RUNTIME, GObject)

/* The runtime, its platforms and their devices last as long as the process. */
OpclRuntime *opcl_runtime_get (GError **error);
GPtrArray *opcl_runtime_get_platforms (OpclRuntime *self);
OpclDevice *opcl_runtime_get_default_device (OpclRuntime *self, GError **error);

/* What the ICD loader says of itself, or NULL if it does not. */
char *opcl_loader_dup_name (void);
char *opcl_loader_dup_version (void);

G_END_DECLS
