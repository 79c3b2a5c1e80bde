/* What came of a request, as far as it got. Immutable and shared. */

#pragma once

#include "array/statistics.h"
#include "engine/result/compiled-code.h"
#include "engine/result/counts.h"
#include "engine/result/goal.h"
#include "engine/result/measurement.h"
#include "engine/result/plan.h"

typedef struct
{
  char *name;
  Array *data;
  gboolean changed; /* otherwise @data is the input itself */
  Statistics statistics;
  const Array *expected; /* the plan's; NULL unless an expectation was judged */
  Comparison comparison; /* with @expected. Where it does not pass, a FINDING_MISMATCH has the sentence. */
} ResultBuffer;

typedef enum
{
  FINDING_OUT_OF_BOUNDS,
  FINDING_MISMATCH,
  FINDING_OTHER,
  FINDING_DATA_RACE,
  FINDING_BARRIER_DIVERGENCE,
  FINDING_UNINITIALIZED,
  FINDING_ARITHMETIC,
} FindingKind;

/* Where in the source something happened, and to which work-item. */
typedef struct
{
  char *path;         /* absolute; NULL where the place is not known */
  char *file;         /* the same file's name for messages */
  guint line, column; /* from 1, the column in characters; 0 where unknown */
  guint dimensions;   /* of @work_item; 0 where none is known */
  guint64 work_item[3];
} Place;

typedef struct
{
  FindingKind kind;
  char *buffer; /* or NULL, and then there is no index; it may be the name of an array in the source */
  gint64 index; /* of the first element concerned; negative before the buffer's start */
  char *message;
  const char *step; /* the plan's name of the step that is concerned, or NULL */

  /* Only a check tells these. They are of the first launch in which it happened, and of the lowest work-item. */
  char *kernel;
  guint64 pass;     /* counts the step's launches from 0 */
  gboolean has_row; /* the buffer has rows, so the next two say where @index is */
  gint64 row, column;
  Place place, other; /* @other is the second access of a race, or the other barrier */
  guint64 count;      /* how often it happened */
  char *explanation, *cure;
  GArray *echoes; /* of Finding, or NULL: what follows from this one, and goes away with it */
} Finding;

/* Something that a check could not look at. */
typedef struct
{
  Place place;  /* without a work-item; its line is 0 where it is about a whole file */
  char *reason; /* a sentence */
} Unchecked;

/* What the check that follows a run found: see engine/goals/bounds.h. */
typedef enum
{
  BOUNDS_UNKNOWN, /* no such check has followed */
  BOUNDS_CLEAN,
  BOUNDS_FAULTY,    /* there is a FINDING_OUT_OF_BOUNDS, or another finding of that check */
  BOUNDS_UNCHECKED, /* in whole or in part; the result's @unchecked says why */
} Bounds;

typedef struct
{
  Goal goal;     /* of the request */
  GError *error; /* NULL when all is well; see base/fault.h. G_IO_ERROR_CANCELLED after Stop. */

  /* The experiment's field that a failure of planning is about, or NULL. */
  Field *failed_field;

  Device *device; /* each of these three is NULL where the request did not get that far */
  Build *build;
  Plan *plan;

  GBytes *binary;     /* for GOAL_BINARY: the contents of a file that can be a source, on this device and driver */
  CompiledCode *code; /* for GOAL_CODE */

  /* These are empty unless the kernels ran to their end. */
  GArray *step_ms; /* of double: each step's profiled time, over all passes */
  GArray *passes;  /* of guint64: how many each loop made */
  GArray *buffers; /* of ResultBuffer, in the plan's order */

  Measurement *measurement; /* NULL unless the run was repeated */
  Counts *counts;           /* NULL unless a check was asked for them */
  double upload_ms, download_ms;
  double run_ms; /* by the clock, from sending the inputs to having the buffers */

  Bounds bounds;
  GArray *findings;   /* of Finding; a cause comes before what it may have led to */
  GArray *unchecked;  /* of Unchecked; a check that has any is partial, and no clean pass */
  char *output;       /* what the kernels printed, as valid UTF-8; never NULL */
  GPtrArray *notes;   /* of sentences: the plan's warnings, "no buffer changed", "the output was cut" */
  GPtrArray *watched; /* of absolute paths: a change to any of them may change the result */

  gboolean is_reduced;     /* a check used the experiment's [check] sizes */
  gboolean check_may_tell; /* why the run failed, which the run itself does not show */
  gboolean built;          /* the driver's compiler ran, rather than a warm program being used */
  guint64 uploaded;        /* bytes of input written to the device */
  double total_ms;

  char *crash;          /* private: the sentence of @error that says how a kernel crashed, with no guess at why */
  gboolean outran_plan; /* private: a loop needed more passes than were planned */
} Result;

/* "out-of-bounds", "data-race" and so on, untranslated. */
const char *finding_kind_get_name (FindingKind kind);

void place_clear (Place *self);
Place place_copy (const Place *self);

/* "blur.cl:4: " and then @text; or @text alone, where the place is not known. */
char *place_describe (const Place *self, const char *text);

/* An empty array of Findings, which frees them. */
GArray *findings_new (void);

/* Adds a copy of @finding, which outlives its plan. */
void findings_add_copy (GArray *findings, const Finding *finding);

/* A sentence on its row and column; NULL unless its buffer has rows. */
char *finding_describe_position (const Finding *self);

/* A sentence on its step and pass; NULL where @plan has one launch, or no check made the finding. */
char *finding_describe_launch (const Finding *self, const Plan *plan);

Result *result_new (void);

/* A result that shares all that @run has, but for its error, its findings and what is unchecked, which start empty. */
Result *result_new_from_run (const Result *run);
Result *result_ref (Result *self);
void result_unref (Result *self);

/* How many passes one of the plan's loops made; 0 unless the run reached its end. */
guint64 result_count_passes (const Result *self, const PlanLoop *loop);

/* The place of the buffer that is most likely the answer, of one or more: one that changed, with an expectation if
 * there is such a one, and of those the last that the latest step takes. */
guint result_find_output (const Result *self);

/* Whether no finding is graver than an unexpected value. */
gboolean result_has_only_mismatches (const Result *self);

/* The guesses that may have caused the failure, as plan_describe_guesses() gives them. */
char *result_describe_suspects (const Result *self);

/* Whether a real device crashed, strayed outside a buffer or may have raced, and only a check can find the line. */
gboolean result_calls_for_check (const Result *self);

/* Takes @message. For the result's maker. The finding moves when the next is added. */
Finding *result_add_finding (Result *self, FindingKind kind, const char *buffer, gint64 index, char *message);

/* Takes @reason. @place may be NULL. The same reason at the same line is listed once. */
void result_add_unchecked (Result *self, const Place *place, char *reason);

#define RESULT_TYPE (result_get_type ())
GType result_get_type (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Result, result_unref)
