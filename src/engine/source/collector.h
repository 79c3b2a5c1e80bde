/* The state of sources_collect() while it reads a program's files (collector.c) and their #includes (includes.c). */

#pragma once

#include "engine/source/sources.h"

typedef struct
{
  Sources *sources;
  GHashTable *unsaved;
  GPtrArray *search;     /* the folders as they were written */
  GPtrArray *routes;     /* each file's path as it was reached: after a link, ".." is not what it seems */
  GHashTable *looked_up; /* path → whether there is such a file */
  GStrvBuilder *watched;
  GStrv options;      /* a copy of the sources', for the driver */
  gboolean uses_root; /* a header is reached through SOURCES_ROOT_MARK */
  gsize total_size;
} Collector;

gboolean collector_add_file (Collector *self, const char *route, gboolean is_unit, GError **error);
gboolean collector_note_look_up (Collector *self, const char *path, gboolean found, GError **error);

/* The editor's text for the file that @route leads to, or NULL. */
GBytes *collector_find_unsaved (Collector *self, const char *route);

/* Adds the headers of the files so far, and theirs. */
gboolean collector_follow_includes (Collector *self, GError **error);
