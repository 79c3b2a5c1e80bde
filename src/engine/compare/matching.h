/* One row of a comparison: a run whose buffers are paired with those of the reference run, and compared. */

#pragma once

#include "engine/result/result.h"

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

/* A sentence: "3 of 1024 elements differ. The first is out[7]: 1.5 against 2." */
char *compare_buffer_describe (const CompareBuffer *self);

/* Whether the buffer at this place only carries data to a later step, as partial sums do. It is then no output. */
gboolean matching_is_intermediate (const Plan *plan, guint buffer);

/* Sets the buffers, notes and verdict of @row, which ran to its end. @tolerance is as for compare_perform(). */
void matching_judge (CompareRow *row, const Result *reference, const Tolerance *tolerance);
