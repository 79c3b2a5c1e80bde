/* The small parent process that outlives a crash, and cleans up after it. */

#pragma once

#include <glib.h>

/* Makes a private folder and forks; call it before there is any thread. Only the child returns. The parent waits until
 * the child dies or standard input closes, ends whatever the child started, removes the folder, and exits with the
 * child's status, or 128 and the signal. */
void keeper_start (void);

/* A path in the private folder. */
char *keeper_get_path (const char *name);
