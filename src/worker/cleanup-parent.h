/* A worker is two processes: the child, which loads the driver and may crash, and a small parent, which then removes
 * the worker's private folder. */

#pragma once

#include <glib.h>

/* Makes a private folder and forks; call it before there is any thread. Only the child returns. The parent waits until
 * the child dies or standard input closes, ends whatever the child started, removes the folder, and exits with the
 * child's status, or 128 and the signal. */
void cleanup_parent_start (void);

/* A path in the private folder. */
char *private_folder_get_path (const char *name);
