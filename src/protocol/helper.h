/* A helper process, such as a worker or the code assistant, as its caller sees it. It is a Child on this machine, or a
 * RemoteWorker on another. Its death is an ordinary error. Any thread may use one; calls block. */

#pragma once

#include "protocol/channel.h"

#define OPCL_TYPE_HELPER (helper_get_type ())
G_DECLARE_DERIVABLE_TYPE (Helper, helper, OPCL, HELPER, GObject)

struct _HelperClass
{
  GObjectClass parent_class;

  GVariant *(*call) (Helper *self, const char *name, GVariant *request, gboolean is_job, double timeout,
                     GCancellable *cancellable, GError **error);
  gboolean (*send_bytes) (Helper *self, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error);
  void (*expect_bytes) (Helper *self, const char *id, gsize max_size);
  GBytes *(*take_bytes) (Helper *self, const char *id, GError **error);
  gboolean (*is_alive) (Helper *self);
  char *(*get_last_words) (Helper *self);
  void (*dismiss) (Helper *self);
  void (*wait_for_end) (Helper *self);
};

gboolean helper_is_alive (Helper *self);

/* Sends @request, which is NULL for an EmptyMessage, and gives the reply of @call, which the caller owns.
 * @timeout is in seconds; 0 is none.
 *
 * Fails with FAULT_CRASH, whose message says how the process ended; with FAULT_KILLED, FAULT_TIMEOUT or FAULT_LOST;
 * as cancelled; or with FAULT_REQUEST for the helper's own error. */
gpointer helper_ask (Helper *self, const HelperCall *call, gconstpointer request, double timeout,
                     GCancellable *cancellable, GError **error);

/* Like helper_ask(), for a job: work that only the end of the process can stop. A timeout or a cancellation ends it. */
gpointer helper_perform (Helper *self, const HelperCall *call, gconstpointer request, double timeout,
                         GCancellable *cancellable, GError **error);

/* Either of the two, for a relay, which passes messages on without unpacking them. */
GVariant *helper_forward (Helper *self, const char *name, GVariant *request, gboolean is_job, double timeout,
                          GCancellable *cancellable, GError **error);

/* Sends bulk data for the next job under @id; and takes what the last job has sent back under @id. */
gboolean helper_send_bytes (Helper *self, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error);
GBytes *helper_take_bytes (Helper *self, const char *id, GError **error);

/* Lets the next job send back up to @max_size bytes under @id. Anything else that it sends is dropped as it comes. */
void helper_expect_bytes (Helper *self, const char *id, gsize max_size);

/* The last few lines on its standard error since the latest job began; may be "". */
char *helper_get_last_words (Helper *self);

/* Tells it to end. Calls under way then fail as cancelled. */
void helper_dismiss (Helper *self);

/* Dismisses it, and waits until it has gone. */
void helper_end (Helper *self);
