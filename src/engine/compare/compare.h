/* Runs several requests with the same inputs and guesses, and says where their buffers differ. The requests may differ
 * in their device, their kernel or their whole experiment. */

#pragma once

#include "engine/run/request.h"

/* One buffer of a row, against the reference's. */
typedef struct
{
  const ResultBuffer *buffer, *reference; /* owned by the results */
  char *obstacle; /* a sentence on why the two cannot be compared, and then the rest is empty; or NULL */
  Tolerance tolerance;
  Comparison comparison;
} CompareBuffer;

typedef enum
{
  COMPARE_REFERENCE, /* the first row that ran to its end */
  COMPARE_AGREES,
  COMPARE_DIFFERS,
  COMPARE_INCOMPARABLE, /* an output has no counterpart, or there is none; a note or an obstacle says which */
  COMPARE_FAILED,       /* it has no buffers; its result's error says why */
} CompareVerdict;

typedef struct
{
  char *label;    /* what sets it apart from the other rows: its device, kernel or file */
  Result *result; /* one that missed an expectation has an error, and is compared all the same */
  CompareVerdict verdict;
  double ms;        /* the steps' profiled time */
  GArray *buffers;  /* of CompareBuffer: those that this row or the reference changed; empty in the reference */
  GPtrArray *notes; /* of sentences, such as one about a buffer that only one side has */
} CompareRow;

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

/* A sentence: "3 of 1024 elements differ. The first is out[7]: 1.5 against 2." */
char *compare_buffer_describe (const CompareBuffer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Compare, compare_free)
