/* Finds the answers among what a class has handed in. */

#pragma once

#include <glib.h>

/* @paths, with each folder replaced by its answers. A file directly in it is an answer whatever its name, unless it is
 * hidden or of a kind that comes along with one. A folder in it gives its .cl files, at any depth. A folder without an
 * answer is listed itself, so that no student goes missing. */
GStrv hand_ins_find (const char *const *paths);
