/* Where lessons lie, and paths such as "lesson:guards/solution.cl" that lead into them. */

#pragma once

#include <glib.h>

#define LESSON_EXPERIMENT "lesson.opcl"
#define LESSON_EXPLANATION "lesson.md"
#define LESSON_PREFIX "lesson:"

/* Each lesson's folder by its id. As in PATH, the earlier of two counts. Adds to @problems, unless it is NULL, a
 * message for each folder that cannot be searched. */
GHashTable *lesson_folders_find (GPtrArray *problems);

/* The file that @path names, where a relative one starts at @folder, which may be NULL. Fails only for a lesson that is
 * not there. */
char *lesson_folders_resolve (const char *path, const char *folder, GError **error);
