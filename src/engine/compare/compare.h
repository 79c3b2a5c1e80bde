/* Runs several requests with the same inputs and guesses, and says where their buffers differ. The requests may differ
 * in their device, their kernel or their whole experiment. */

#pragma once

#include "engine/compare/matching.h"
#include "engine/run/request.h"

/* Immutable and shared. */
typedef struct
{
  GArray *rows;                /* of CompareRow, one for each request */
  const CompareRow *reference; /* NULL if no row ran */
  GError *error;               /* NULL when every row ran and all agree; G_IO_ERROR_CANCELLED after Stop */
} Compare;

/* Blocks, and always gives an outcome. @requests has two or more Requests, and takes on their goals and guesses.
 * @tolerance is used in place of the buffers' own, unless it is NULL; one of the default kind replaces only their
 * mismatches. */
Compare *compare_perform (GPtrArray *requests, const Tolerance *tolerance, Engine *engine, GCancellable *cancellable);

/* Takes @requests, whose free function is request_free(). */
void compare_perform_async (GPtrArray *requests, const Tolerance *tolerance, Engine *engine, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer data);
Compare *compare_perform_finish (GAsyncResult *result);

void compare_free (Compare *self);

/* "reference", "agrees", "differs", "incomparable" or "failed". */
const char *compare_verdict_get_name (CompareVerdict verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Compare, compare_free)
