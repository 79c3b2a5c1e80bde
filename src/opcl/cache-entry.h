/* The cache of program binaries on disk, behind both opcl_program_new_cached() and the worker's builds. Trouble with it
 * is never an error: it only costs a build. */

#pragma once

#include "opcl/opcl.h"

typedef struct
{
  OpclDevice *device;
  char *key;       /* a SHA-256 in hexadecimal; NULL if the program must not be cached */
  char *path;      /* of its file */
  gboolean exists; /* whether cache_entry_load() found the file, be it empty or damaged */
} CacheEntry;

/* All but the sources and options that decides what a build gives: the device, the driver, and the environment
 * variables that drivers read. NULL if such a variable brings in headers. */
char *cache_entry_describe_compiler (OpclDevice *device);

/* The entry for a program whose sources and options have @hash. It has no key without a @hash or that description. */
CacheEntry cache_entry_find (const char *folder, OpclDevice *device, const char *hash);

/* The program that was saved, or NULL. */
OpclProgram *cache_entry_load (CacheEntry *self, OpclContext *context);

/* Saves the binary of @program, or for NULL an empty file. */
void cache_entry_save (const CacheEntry *self, OpclProgram *program);

void cache_entry_clear (CacheEntry *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CacheEntry, cache_entry_clear)
