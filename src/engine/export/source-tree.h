/* The sources and headers of an export, in one folder that keeps their places relative to one another. */

#pragma once

#include "engine/report/json-value.h"
#include "engine/source/sources.h"

/* Sets "sources", "linked" and "options" in @description, and adds to @files, which maps relative paths to GBytes. */
gboolean source_tree_describe (const Sources *sources, json_object *description, GHashTable *files, GError **error);
