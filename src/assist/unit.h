/* One source of a request's program, as Clang has parsed it. */

#pragma once

#include <clang-c/Index.h>

#include "protocol/assist-calls.h"

typedef struct CXUnsavedFile File;

typedef struct
{
  AssistRequest *request;
  GArray *files; /* of File, the main one first; they point into @request */
  CXTranslationUnit parsed;
} Unit;

/* Call it before any thread starts. */
gboolean unit_set_up_clang (GError **error);

/* A Unit for each source of @request. They are kept until another
 * program is asked for, so only one thread may call this. */
const GPtrArray *units_get_parsed (AssistRequest *request, GError **error);

/* The first of @units that has read the file; failing that, the first of all. */
const Unit *units_find_reader (const GPtrArray *units, const char *path);

/* A unit that is good for unit_complete() in the file that @request names only. */
Unit *unit_new_for_completion (AssistRequest *request, GError **error);
void unit_free (Unit *self);

/* Parses a file that includes no other. Warnings are off. */
CXTranslationUnit unit_parse_alone (File *file, GStrv dialect, GError **error);

/* One of the program's files, or an error. */
File *unit_find_file (const Unit *self, const char *path, GError **error);

/* Clang's completions before the byte at @offset; NULL if it has failed. */
CXCodeCompleteResults *unit_complete (const Unit *self, const File *file, gsize offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Unit, unit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CXCodeCompleteResults, clang_disposeCodeCompleteResults)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (CXDiagnostic, clang_disposeDiagnostic, NULL)
