/* A folder of binaries, each named for its key: a SHA-256 in hexadecimal. Files only ever appear whole, by a rename, so
 * processes share the folder without locks. Trouble with it is never an error. */

#pragma once

#include "opcl/opcl.h"

/* What a key must hold besides the program: the device, its driver, and the environment variables that drivers read.
 * NULL where one of those brings in headers, so that nothing may be cached. */
char *cache_folder_describe_compiler (OpclDevice *device);

/* Whether @folder can be written. Ask before fetching a binary, which is slow. */
gboolean cache_folder_make (const char *folder);

/* The entry, which now counts as just used; or NULL. */
GBytes *cache_folder_read (const char *folder, const char *key);

/* Past 256 MiB or 4,096 entries, deletes those that were used longest ago. */
void cache_folder_write (const char *folder, const char *key, GBytes *entry);
