/* A helper process and the channel to it. Its death is an ordinary error. Any thread may use one; calls block. */

#pragma once

#include "protocol/channel.h"

#define OPCL_TYPE_HELPER (helper_get_type ())
G_DECLARE_FINAL_TYPE (Helper, helper, OPCL, HELPER, GObject)

typedef enum
{
  HELPER_LOCAL,    /* the command is the helper itself: a socket, which can pass memory */
  HELPER_LAUNCHED, /* the command passes standard input and output on to it: plain pipes */
} HelperKind;

Helper *helper_start (const char *const *command, HelperKind kind, const GDBusInterfaceInfo *interface,
                      GCancellable *cancellable, GError **error);

GDBusConnection *helper_get_channel (Helper *self);
gboolean helper_is_alive (Helper *self);

/* Gives the reply's tuple, of the types that the interface states. @timeout is in seconds; 0 is none.
 *
 * Fails with FAULT_CRASH, whose message says how the process ended; with FAULT_TIMEOUT; as cancelled; or with
 * FAULT_REQUEST for the helper's own error. */
GVariant *helper_ask (Helper *self, const char *method, GVariant *parameters, double timeout, GCancellable *cancellable,
                      GError **error);

/* Like helper_ask(), for work that only the end of the process can stop: a timeout or a cancellation ends it. */
GVariant *helper_perform (Helper *self, const char *method, GVariant *parameters, double timeout,
                          GCancellable *cancellable, GError **error);

/* The last few lines on its standard error since the latest helper_perform() began; may be "". */
char *helper_get_last_words (Helper *self);

/* Tells it to end. Calls under way then fail as cancelled. */
void helper_dismiss (Helper *self);

/* Dismisses it, and waits until it has gone. */
void helper_end (Helper *self);
