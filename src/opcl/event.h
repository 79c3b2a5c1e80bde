#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclEvent:
 *
 * A launch that opcl_kernel_enqueue() has queued, to wait for and to time.
 */
#define OPCL_TYPE_EVENT (opcl_event_get_type ())
G_DECLARE_FINAL_TYPE (OpclEvent, opcl_event, OPCL, EVENT, GObject)

cl_event opcl_event_get_handle (OpclEvent *self);
gboolean opcl_event_wait (OpclEvent *self, GError **error);
gboolean opcl_event_get_times (OpclEvent *self, guint64 *start_ns, guint64 *end_ns, GError **error);

G_END_DECLS
