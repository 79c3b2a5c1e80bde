/* Runs experiments as tests, several at a time, for "opcl test" and Test Folder. */

#pragma once

#include "engine/run/request.h"

typedef enum
{
  TEST_PASSED,
  TEST_FAILED,     /* the kernel is at fault */
  TEST_ERROR,      /* it was refused, crashed or timed out */
  TEST_UNTESTED,   /* it ran, but nothing says what is right */
  TEST_INCOMPLETE, /* nothing is wrong, but its check could not look at everything */
} TestOutcome;

typedef struct
{
  char *buffer;
  gboolean passed;
  gsize n_different;
} TestExpectation;

/* The result of testing one experiment. It holds no buffers, so that a long suite takes little memory. */
typedef struct
{
  char *path;
  TestOutcome outcome;
  GError *error;        /* for TEST_FAILED, TEST_ERROR and TEST_INCOMPLETE */
  GPtrArray *details;   /* of lines: the build's errors, further findings, and notes */
  GArray *expectations; /* of TestExpectation: those that were judged on the device */
  double ms;
} TestResult;

/* Both are called on the suite's threads. */
typedef Request *(*SuiteOpenFunc) (const char *path, gpointer data, GError **error);
typedef void (*SuiteTellFunc) (const TestResult *test, guint number, gpointer data);

typedef struct
{
  const char *device; /* for engine_find_device() */
  gboolean check;     /* each run is followed by a check */
  guint jobs;
  SuiteOpenFunc open;
  SuiteTellFunc tell; /* for each test in order, one at a time, counting from 1 */
  gpointer data;
} Suite;

/* The files among @paths, and the experiments in the folders among them and below, by name and each once. Hidden
 * entries and links to folders are left out. Refuses a path that gives none. */
GPtrArray *suite_find_files (const char *const *paths, GError **error);

/* Blocks, and gives a TestResult for each of @files. Fails only without a device, or when it is cancelled. */
GPtrArray *suite_run (const Suite *self, GPtrArray *files, Engine *engine, GCancellable *cancellable, GError **error);

/* "passed", "failed", "error", "untested" or "incomplete". */
const char *test_outcome_get_name (TestOutcome outcome);
