/* Where a lesson's solution and its answers run: on this machine's CPU device, each in a confined worker of its own.
 * Any thread may use it. */

#pragma once

#include "engine/devices/engine.h"

typedef struct GradingDevices GradingDevices;

/* Starts nothing. No confined worker can see into @lesson_folder. */
GradingDevices *grading_devices_new (Engine *engine, const char *lesson_folder);
void grading_devices_free (GradingDevices *self);

/* Gives the solution's device, and sets @for_answer. An answer's worker is new, unless it is to @stay_warm for the
 * next answer of the same author. Fails with FAULT_UNCONFINED where workers cannot be confined, unless they
 * @may_go_unconfined. */
Device *grading_devices_get (GradingDevices *self, gboolean may_go_unconfined, gboolean stay_warm, Device **for_answer,
                             GCancellable *cancellable, GError **error);

/* For when the solution has failed on @device. Fails with FAULT_UNCONFINED if its confinement is to blame, which is
 * then given up. */
gboolean grading_devices_confirm (GradingDevices *self, Device *device, GCancellable *cancellable, GError **error);
