/* Condenses Oclgrind's log as it comes: one report for each kind of message and place, with a count. So a flood of one
 * fault takes no memory, and hides no other. */

#pragma once

#include <glib.h>

#define SIMULATOR_LOG_MAX_REPORTS 4096

typedef struct SimulatorLog SimulatorLog;

SimulatorLog *simulator_log_new (void);
void simulator_log_free (SimulatorLog *self);

/* Takes any bytes, cut anywhere. */
void simulator_log_feed (SimulatorLog *self, const char *bytes, gsize length);

/* Tells that the message which was fed last is whole. */
void simulator_log_end_message (SimulatorLog *self);

/* The reports so far, in the order of their first messages, as a SimulatorReply holds them. */
GVariant *simulator_log_list_reports (const SimulatorLog *self);

/* Whether there were more places than are kept. */
gboolean simulator_log_is_cut (const SimulatorLog *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SimulatorLog, simulator_log_free)
