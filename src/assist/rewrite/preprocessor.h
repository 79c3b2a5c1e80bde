/* Runs "clang -E" on a request's files, as the request has them and not as they are on disk. */
#pragma once

#include "protocol/assist-calls.h"

/* The output for the source at @unit, in whose line markers that source is "<stdin>". Fails past @limit bytes. */
char *preprocessor_run (const AssistRequest *request, guint unit, gsize limit, GError **error);
