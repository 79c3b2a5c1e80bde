/* A program from protocol/assist.xml, and what Clang makes of it. */

#pragma once

#include <clang-c/Index.h>
#include <glib.h>

typedef struct CXUnsavedFile File;

typedef struct
{
  GVariant *program;
  GVariant *dialect; /* aay: the arguments that describe the device */
  GArray *files;     /* of File, the main one first; they point into @program */
  CXTranslationUnit parsed;
} Unit;

/* Call it before any thread starts. */
gboolean unit_set_up_clang (GError **error);

/* A Unit for each source of the program that is the first of a call's @parameters. They are kept until another
 * program is asked for, so only one thread may call this. */
const GPtrArray *units_get_parsed (GVariant *parameters, GError **error);

/* The first of @units that has read the file; failing that, the first of all. */
const Unit *units_find_reader (const GPtrArray *units, const char *path);

/* A unit that is good for unit_complete() in the file at @path only. */
Unit *unit_new_for_completion (GVariant *program, const char *path, GError **error);
void unit_free (Unit *self);

/* One of the program's files, or an error. */
File *unit_find_file (const Unit *self, const char *path, GError **error);

/* Clang's completions before the byte at @offset; NULL if it has failed. */
CXCodeCompleteResults *unit_complete (const Unit *self, const File *file, gsize offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Unit, unit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CXCodeCompleteResults, clang_disposeCodeCompleteResults)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (CXDiagnostic, clang_disposeDiagnostic, NULL)
