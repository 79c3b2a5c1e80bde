/* The cache of program binaries on disk, behind both opcl_program_new_cached() and the worker's builds.
 *
 * An entry is a file that is named for its key. Files only ever appear whole, by a rename, so processes share a folder
 * without locks. Trouble with the cache is never an error: it only costs a build. */

#pragma once

#include "opcl/opcl.h"

typedef struct
{
  OpclDevice *device;
  char *folder;
  char *key;       /* a SHA-256 in hexadecimal; NULL if the program must not be cached */
  char *path;      /* of its file */
  gboolean exists; /* whether cache_entry_load() found the file, be it empty or damaged */
} CacheEntry;

/* The entry for a program whose sources and options have @hash. Its key adds the device, the driver, and the
 * environment variables that drivers read. It has none if @hash is NULL, or if such a variable brings in headers. */
CacheEntry cache_entry_find (const char *folder, OpclDevice *device, const char *hash);

/* The program that was saved, or NULL. */
OpclProgram *cache_entry_load (CacheEntry *self, OpclContext *context);

/* Saves the binary of @program, or for NULL an empty file. Past 256 MiB or 4,096 entries, this deletes those that were
 * used longest ago. */
void cache_entry_save (const CacheEntry *self, OpclProgram *program);

void cache_entry_clear (CacheEntry *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CacheEntry, cache_entry_clear)
