/* Says why a device is missing or unusable. It changes nothing on the machine. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/doctor/checkup.h"

/* Examines @machine afresh, with workers of its own, so it sees a repair and disturbs no run. Blocks, and
 * fails only as cancelled or for want of a connection. @progress may be NULL, and is called on this thread. */
Checkup *doctor_examine (Machine *machine, DoctorProgress progress, gpointer data, GCancellable *cancellable,
                         GError **error);

/* @progress and @callback both get @data, in the caller's main context. @progress is not called after @callback, nor
 * once @cancellable has been cancelled. */
void doctor_examine_async (Machine *machine, DoctorProgress progress, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data);
Checkup *doctor_examine_finish (GAsyncResult *result, GError **error);
