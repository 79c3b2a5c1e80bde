#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclPlatform:
 *
 * One OpenCL driver, with its devices. It lasts as long as the process.
 */
#define OPCL_TYPE_PLATFORM (opcl_platform_get_type ())
G_DECLARE_FINAL_TYPE (OpclPlatform, opcl_platform, OPCL, PLATFORM, GObject)

cl_platform_id opcl_platform_get_handle (OpclPlatform *self);
const char *opcl_platform_get_name (OpclPlatform *self);
guint opcl_platform_get_version (OpclPlatform *self);
GPtrArray *opcl_platform_get_devices (OpclPlatform *self, GError **error);
OpclContext *opcl_platform_open_context (OpclPlatform *self, GError **error);

GVariant *opcl_platform_query (OpclPlatform *self, cl_platform_info id, GError **error);
GVariant *opcl_platform_query_all (OpclPlatform *self, GVariant **failures);

G_END_DECLS
