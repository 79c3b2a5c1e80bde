/* The launches of an experiment, with types resolved, gaps guessed, sizes checked and inputs made. Immutable and
 * shared.
 *
 * A step's "arg.NAME" is a spec, or the name of a buffer; NAME may be a position, and of two keys for one parameter the
 * later one counts. Without one, a parameter takes the buffer of its own name. A buffer made from an "arg." spec has
 * the parameter's name, and so takes the "expect" of a [buffer] group of that name. An experiment without steps has
 * one. */

#pragma once

#include "array/comparison.h"
#include "engine/experiment/field.h"
#include "engine/result/build.h"
#include "engine/result/image-format.h"
#include "engine/result/range.h"
#include "engine/result/sampler.h"

/* The step of an experiment that names none. */
#define PLAN_DEFAULT_STEP "main"

/* The name of a loop's index in the values of its steps. */
#define PLAN_LOOP_INDEX "t"

typedef struct
{
  char *name;
  Array *input;
  char *key;         /* equal keys mean equal bytes */
  gboolean writable; /* some step takes it without const */
  Array *expected;   /* or NULL */
  Tolerance tolerance;
  ImageFormat format;
  Range image_size; /* width first; it has no dimensions unless the buffer is an image */
} PlanBuffer;

typedef struct
{
  const Parameter *parameter;
  ArgumentKind kind;
  Field *field; /* that gives it, or would: by the parameter's name, unless the experiment uses its position */
  char *spec;   /* as given, with formulas replaced, or as guessed; or a buffer's name */
  gboolean guessed;
  gboolean varies;  /* from pass to pass */
  Array *value;     /* ARGUMENT_VALUE */
  guint buffer;     /* ARGUMENT_BUFFER: its place in the plan's buffers */
  gsize local_size; /* ARGUMENT_LOCAL: in bytes */
  Sampler sampler;  /* ARGUMENT_SAMPLER */
} PlanArgument;

typedef struct
{
  char *name;
  const Kernel *kernel;
  Range global, local, offset;
  GArray *arguments; /* of PlanArgument, one for each parameter */
  /* In a loop, all of the above is as in the first pass. Where the step follows the index, this has a row for each
   * planned pass: the nine sizes as 64-bit numbers if the ranges vary, and then each value that does. */
  GBytes *passes;
  gboolean ranges_vary;
  double bytes, operations; /* that one launch moves and does, as the step states them; negative where it does not */
} PlanStep;

typedef struct
{
  char *name;
  guint first_step, n_steps;
  guint64 count;
  guint64 n_planned;              /* less than @count where a loop that can end early would need a long table */
  GArray *swaps, *resets, *flags; /* of guint: places of buffers; @swaps in pairs */
} PlanLoop;

typedef struct
{
  Build *build;
  GArray *buffers; /* of PlanBuffer */
  GArray *steps;   /* of PlanStep */
  GArray *loops;   /* of PlanLoop, in the order of their steps */
  guint n_run;     /* how many of the steps run: fewer than all where the request ends early */
  gboolean ends_early;
  gboolean has_variables; /* the program may have global or static variables, which each run must find as new */
  GPtrArray *declared;    /* of Kernel: those whose parameters a step declares */
  GPtrArray *warnings;    /* of sentences, such as one about a range that looks transposed */
} Plan;

/* An empty one, for the planner to fill. */
Plan *plan_new (Build *build);
Plan *plan_ref (Plan *self);
void plan_unref (Plan *self);

/* Each gives a zeroed entry, which moves when the next is added. */
PlanBuffer *plan_add_buffer (Plan *self, const char *name);
PlanStep *plan_add_step (Plan *self, const char *name, const Kernel *kernel);
PlanLoop *plan_add_loop (Plan *self, const char *name, guint first_step, guint n_steps);

/* The loop that the step at this place is in, or NULL. */
const PlanLoop *plan_find_loop (const Plan *self, guint step);

/* The place of the buffer of exactly this name, or -1. */
int plan_lookup_buffer (const Plan *self, const char *name);

/* The place of the buffer that @name names; or, for a parameter's name or position, of the buffer that it takes in
 * @step (NULL: the last step that has such a parameter). -1 with an error that lists the buffers. */
int plan_find_buffer (const Plan *self, const char *step, const char *name, GError **error);

/* The kernels of all steps, for messages: "blur", or "integrate" / "sum". */
char *plan_list_kernels (const Plan *self);

/* The first, or NULL. */
const PlanArgument *plan_find_guessed_argument (const Plan *self);

/* "global=1024, a=iota:1024, n=1024"; NULL where nothing was guessed. */
char *plan_describe_guesses (const Plan *self);

/* The same, for the steps that launch one of the kernels named; or for all, with NULL. */
char *plan_describe_guesses_for (const Plan *self, GPtrArray *kernels);

/* A sentence to stand beside a verdict: "Guessed sizes: global=30,20, width=30, out=20x30." NULL where no range,
 * integer or buffer was guessed. */
char *plan_describe_guessed_sizes (const Plan *self);

/* A text that is equal, within this process, for plans that compute the same. */
char *plan_compute_digest (const Plan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Plan, plan_unref)
