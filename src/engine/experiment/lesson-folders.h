/* Where lessons lie, and paths such as "lesson:guards/solution.cl" that lead into them. */

#pragma once

#include <glib.h>

#define LESSON_EXPERIMENT "lesson.opcl"
#define LESSON_EXPLANATION "lesson.md"
#define LESSON_STARTER "starter.cl"
#define LESSON_SOLUTION "solution.cl"
#define LESSON_PREFIX "lesson:"

/* Each lesson's folder by its id. As in PATH, the earlier of two counts. Adds to @problems, unless it is NULL, a
 * message for each folder that cannot be searched. */
GHashTable *lesson_folders_find (GPtrArray *problems);

/* Lists the lesson in @root, or those in its folders, for this user from now on. Returns their ids. */
GStrv lesson_folders_add (const char *root, GError **error);
gboolean lesson_folders_is_added (const char *folder);

/* Takes an added lesson off the list, and leaves its files alone. */
gboolean lesson_folders_remove (const char *id, GError **error);

/* The file that @path names, where a relative one starts at @folder, which may be NULL. Fails only for a lesson that is
 * not there. */
char *lesson_folders_resolve (const char *path, const char *folder, GError **error);
