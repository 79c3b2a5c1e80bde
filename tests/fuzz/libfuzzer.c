/* The entry points for libFuzzer. OPCL_FUZZ_TARGET names the target. */

#include "targets.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static const Target *target;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  target = target_find (g_getenv ("OPCL_FUZZ_TARGET"));
  if (target == NULL)
    g_error ("OPCL_FUZZ_TARGET must name a folder of %s.", CORPUS_FOLDER);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new (data, size);
  target_run (target, input, NULL);
  return 0;
}
