/* The lessons of the course, each a folder of plain files: see docs/teaching.md. Immutable and shared. */

#pragma once

#include "engine/experiment/experiment.h"
#include "engine/experiment/lesson-folders.h"

typedef struct
{
  char *id;     /* its folder's name */
  char *folder; /* absolute */
  int order;
  char *page; /* all of the Markdown, of which the next three are parts */
  char *title;
  char *text;  /* Markdown, without the title and the hints */
  GStrv hints; /* Markdown, each without its heading */
  char *starter, *solution;
  Experiment *experiment;
  GStrv cases; /* "n=257,group=16", smallest first; at least one, which may be empty */
  GStrv uses;
} Lesson;

Lesson *lesson_open (const char *folder, GError **error);
Lesson *lesson_ref (Lesson *self);
void lesson_unref (Lesson *self);

/* The Lessons that ship, were added or are in OPCL_LESSON_PATH, in order; a teacher's replaces one of the same id.
 * @problems, which may be NULL, gets a sentence, to be freed, for each that cannot be read. */
GPtrArray *lesson_list (GPtrArray *problems);
Lesson *lesson_find (const char *id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Lesson, lesson_unref)
