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

#define assert_fails(f, call, status)                                                                                  \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_assert_false (call);                                                                                             \
    g_assert_error ((f)->error, OPCL_ERROR, status);                                                                   \
    g_clear_error (&(f)->error);                                                                                       \
  }                                                                                                                    \
  G_STMT_END
