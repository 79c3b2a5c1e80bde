/* How to start a worker under bubblewrap, for code that nobody has vouched for.
 *
 * Such a worker sees the system's programs and libraries and its driver, all read-only, and an empty /tmp that ends
 * with it. It has no home, no network, no devices, no other processes, and next to none of our environment. */

#pragma once

#include <glib.h>

/* A confined worker's private folder, as it sees it. */
#define CONFINEMENT_FOLDER "/tmp/opcl-worker"

typedef struct
{
  GStrv command; /* ends with the worker's path */
  GStrv environment;
} Confinement;

/* @libraries has the paths of those that a worker loads with its @driver. The folders in @hidden look empty, even where
 * they lie among the system's. Fails if bubblewrap is not installed. */
Confinement *confinement_new (const char *driver, const char *const *libraries, const char *const *hidden,
                              GError **error);
void confinement_free (Confinement *self);
