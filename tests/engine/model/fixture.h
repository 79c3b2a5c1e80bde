#pragma once

#include "engine/source/sources.h"

/* Runs the tests. Each has a folder of its own, which is removed afterwards. */
int fixture_run (void);

/* A path in the test's folder. It lives until the end of the program. */
const char *fixture_path (const char *name);
void fixture_write (const char *name, const char *text);

Sources *fixture_collect (const char *name, const char *options, GError **error);

/* Up to @count of @pieces, drawn from @random and joined. */
char *fixture_jumble (GRand *random, const char *const *pieces, guint count);

/* Checks that the error blames the request and that its message matches the glob @pattern; then clears it. */
void assert_refused (GError **error, const char *pattern);
