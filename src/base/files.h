/* File operations that GLib lacks. */

#pragma once

#include <glib.h>

/* Removes a folder and all that it holds, without following links. */
void files_remove_tree (const char *path);

/* The file that @path leads to, which need not exist. */
char *files_follow_links (const char *path);

/* Whether both lead to one file, by any spelling or link; or would, once it is written. */
gboolean files_are_same (const char *a, const char *b);

/* 0 if a file can be written in @folder, and its disk has @room bytes free; otherwise an errno value. */
int files_try_folder (const char *folder, guint64 room);

/* Says why @path, which is shown as @name, cannot be read, given an errno value, and what to do. Returns FALSE. */
gboolean files_refuse_reading (const char *path, const char *name, int code, GError **error);

/* A file's bytes, with a zero after them. It never waits, and stops soon after @max_size, which the caller then
 * refuses: some files in /proc claim to be empty and have no end. */
GBytes *files_read (const char *path, const char *name, gsize max_size, GError **error);

/* Says why @path cannot be written, given an errno value, and what to do. Returns FALSE. */
gboolean files_refuse_writing (const char *path, int code, GError **error);

/* Makes a folder and those above it, unless they exist. */
gboolean files_make_folder (const char *path, int mode, GError **error);

/* Adds to @found the paths in and below @folder that have the extension @wanted, such as ".cl", in any letter case.
 * Hidden entries and links to folders are left out. */
gboolean files_find (GPtrArray *found, const char *folder, const char *wanted, GError **error);
void files_sort (GPtrArray *paths);
