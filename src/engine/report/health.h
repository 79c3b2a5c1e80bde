/* What a report says of a machine besides its attributes: the Doctor's findings, and its devices' last benchmarks. */

#pragma once

#include <json.h>

#include "engine/bench/peaks.h"
#include "engine/doctor/doctor.h"

typedef struct
{
  Checkup *checkup;   /* NULL where the machine could not be examined */
  GPtrArray *devices; /* those that have been benchmarked */
  GPtrArray *peaks;   /* of each of those */
} Health;

/* Has the Doctor examine @machine, one of @engine's, and so blocks for a second or more. It measures nothing. */
Health *health_gather (Engine *engine, Machine *machine, GCancellable *cancellable);
void health_free (Health *self);

/* Adds "doctor" and "benchmarks". */
void health_add_to_json (json_object *document, const Health *self);

/* These add the fields of "opcl doctor --json" and "opcl bench --json". */
void checkup_add_to_json (json_object *document, const Checkup *checkup);
void peaks_add_to_json (json_object *document, const Device *device, const Peaks *peaks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Health, health_free)
