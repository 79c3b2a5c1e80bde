/* Says why a device is missing or unusable. It changes nothing on the machine. */

#pragma once

#include "engine/devices/engine.h"

typedef struct
{
  const char *kind; /* for scripts and tests: "driver-crashes"; docs/troubleshooting.md lists them */
  char *message;    /* names the file or variable; plain text, perhaps of several lines */
  char *fix;
  char *command; /* one line for a shell that carries out the fix, or NULL */
} SetupProblem;

/* Immutable and shared. All its text is valid UTF-8. */
typedef struct
{
  GPtrArray *problems; /* of SetupProblem; empty on a healthy machine */
  GPtrArray *passed;   /* of sentences: what was checked and found in order */
  GPtrArray *notes;    /* of sentences: neither good nor bad, such as an idle driver */
} Checkup;

Checkup *checkup_ref (Checkup *self);
void checkup_unref (Checkup *self);

/* @activity is a sentence on what is being waited for; @fraction goes from 0 to 1. */
typedef void (*DoctorProgress) (const char *activity, double fraction, gpointer data);

/* Examines @machine afresh, with workers of its own, so it sees a repair and disturbs no run. Blocks, and
 * fails only as cancelled or for want of a connection. @progress may be NULL, and is called on this thread. */
Checkup *doctor_examine (Machine *machine, DoctorProgress progress, gpointer data, GCancellable *cancellable,
                         GError **error);

/* @progress and @callback both get @data, in the caller's main context. @progress is not called after @callback, nor
 * once @cancellable has been cancelled. */
void doctor_examine_async (Machine *machine, DoctorProgress progress, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data);
Checkup *doctor_examine_finish (GAsyncResult *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Checkup, checkup_unref)
