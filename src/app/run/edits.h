/* What the run panel's menus do to a project's steps, loops, buffers and params. */

#pragma once

#include "app/project/project.h"

/* Its target is (verb, kind, subject), as in ("rename", "buffer", "out"). An empty subject is the step shown. */
#define EDIT_ACTION "pipeline.edit"

typedef struct
{
  const char *verb, *kind, *subject;
  const char *name; /* what the user typed, for an edit that needs a name */
} Edit;

/* The label of the name that the user must give first, or NULL where none is needed. */
const char *edit_get_prompt (const Edit *self);

/* @step is the step that is shown, and is replaced by the one to show afterwards. A refused edit changes nothing. */
gboolean edit_perform (const Edit *self, StudioProject *project, char **step, GError **error);
