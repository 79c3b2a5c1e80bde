/* The files of a cache on disk. Each is named for its key, a SHA-256 in hexadecimal, and a short suffix.
 *
 * Files only ever appear whole, by a rename, so processes share a folder without locks. Trouble with a cache is never
 * an error. This calls no OpenCL, and the engine links it too. */

#pragma once

#include <glib.h>

/* The contents, or NULL. The file then counts as just used. */
GBytes *cache_file_read (const char *path);

/* Makes the file's folder, and tells whether it can be written. Call it before cache_file_write(). */
gboolean cache_file_is_writable (const char *path);

/* It does not wait for the disk, so @contents need a checksum. Past 256 MiB or 4,096 files in the folder, this deletes
 * those that were used longest ago. */
void cache_file_write (const char *path, GBytes *contents);
