#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclDevice:
 *
 * A processor that runs kernels, with its attributes and its queue. It lasts as long as the process.
 */
#define OPCL_TYPE_DEVICE (opcl_device_get_type ())
G_DECLARE_FINAL_TYPE (OpclDevice, opcl_device, OPCL, DEVICE, GObject)

cl_device_id opcl_device_get_handle (OpclDevice *self);
OpclPlatform *opcl_device_get_platform (OpclDevice *self);
const char *opcl_device_get_name (OpclDevice *self);
guint opcl_device_get_version (OpclDevice *self);
gboolean opcl_device_has_extension (OpclDevice *self, const char *extension);

GVariant *opcl_device_query (OpclDevice *self, cl_device_info id, GError **error);
guint64 opcl_device_query_number (OpclDevice *self, cl_device_info id);
GVariant *opcl_device_query_all (OpclDevice *self, GVariant **failures);
GVariant *opcl_device_query_image_formats (OpclDevice *self, GError **error);

cl_command_queue opcl_device_get_queue (OpclDevice *self, GError **error);
gboolean opcl_device_finish (OpclDevice *self, GError **error);

G_END_DECLS
