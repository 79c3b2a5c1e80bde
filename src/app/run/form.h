/* Works out which fields the run panel shows for a step, and what goes in their menus. Callers own what is returned. */

#pragma once

#include "app/run/field.h"

/* The FieldInfos for one @step of @project, from its experiment, its kernel's signature and the last plan's guesses. */
GArray *form_list_fields (StudioProject *project, const char *step);

/* The shape of a buffer with an element for each of @step's work-items: "480x640". */
char *form_suggest_shape (StudioProject *project, const char *step);

/* The names of the buffers that @step can take: those with a group, and those that earlier steps make. */
GPtrArray *form_list_buffers (StudioProject *project, const char *step);

/* @message with the paths in @project's folder made relative to it. */
char *form_shorten_paths (StudioProject *project, const char *message);
