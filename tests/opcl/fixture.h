#pragma once

#include "opcl/opcl.h"

/* A fresh context on the one driver that the environment offers. */
typedef struct
{
  OpclPlatform *platform;
  OpclDevice *device;
  OpclContext *context;
  GError *error;
} Fixture;

typedef void (*FixtureTest) (Fixture *f);

void fixture_add (const char *path, FixtureTest test);
OpclProgram *fixture_build (Fixture *f, const char *file);
OpclKernel *fixture_kernel (Fixture *f, const char *name);
/* A kernel that is ready to double the floats in @values. */
OpclKernel *fixture_scale (Fixture *f, OpclBuffer *values);
/* Runs the program's kernel "scale" on 1, 2 and 3 with the factor 2; each must come out @times as large. */
void assert_scales (Fixture *f, OpclProgram *program, float times);
GBytes *fixture_read (const char *file);
OpclBuffer *fixture_buffer (Fixture *f, gconstpointer data, gsize size);
void assert_buffer_holds (gpointer buffer, gconstpointer expected, gsize size);

#define RANGE(n) (&(OpclRange){ 1, { n } })

/* For a call that was given &f->error. */
#define assert_ok(f, call)                                                                                             \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    gboolean ok_ = !!(call);                                                                                           \
    g_assert_no_error ((f)->error);                                                                                    \
    g_assert_true (ok_);                                                                                               \
  }                                                                                                                    \
  G_STMT_END

#define assert_explains(f, call, status, pattern)                                                                      \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_assert_false (call);                                                                                             \
    g_assert_error ((f)->error, OPCL_ERROR, status);                                                                   \
    if (!g_pattern_match_simple (pattern, (f)->error->message))                                                        \
      g_assert_cmpstr ((f)->error->message, ==, pattern);                                                              \
    g_clear_error (&(f)->error);                                                                                       \
  }                                                                                                                    \
  G_STMT_END

#define assert_fails(f, call, status) assert_explains (f, call, status, "*")
