/* Reads and writes one stored session: a folder with session.ini, and the unsaved texts beside it. The functions block.
 */

#pragma once

#include "app/session/store.h"

#define MANIFEST_NAME "session.ini"
#define MANIFEST_FORMAT 1

/* An array of Tab, which the caller owns. */
GPtrArray *manifest_read (const char *folder, GError **error);

/* Whenever this is interrupted, the folder holds the old session or the new one. */
gboolean manifest_write (const char *folder, GPtrArray *tabs, GError **error);
