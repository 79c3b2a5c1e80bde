/* Finds the product's own files, in a build tree, a bundle or a prefix that may have moved; and works out paths. The
 * caller frees every string. */

#pragma once

#include <glib.h>

/* Where the running program lies. */
char *paths_get_program_folder (void);

/* The path of a helper program such as "opcl-worker": beside this program if it is there, else where it is installed.
 */
char *paths_find_helper (const char *name);

/* The path of a file that ships with the product, given as in the source tree: "kernels/examples". */
char *paths_find_data (const char *relative_path);

/* The folder with the compiled GSettings schema. */
char *paths_find_schemas (void);

/* @path without @folder, where it starts with that; otherwise all of it. */
char *paths_shorten (const char *path, const char *folder);

/* @path without "." and "..", starting at the absolute @folder, or with NULL at the working folder. Links stay as they
 * are, but ".." after one leaves the folder that it leads to, as it does for the system. g_canonicalize_filename() and
 * GFile go back to the link's own folder, and so name another file. */
char *paths_make_absolute (const char *path, const char *folder);

/* The relative path from @folder to the absolute @path, so that the two can be moved together. It is @path itself where
 * they share no more than a top folder such as /home. */
char *paths_make_relative (const char *path, const char *folder);

/* Takes on the user's locale, but for numbers, and binds the translations. Every program calls it first. */
void paths_set_up_locale (void);
