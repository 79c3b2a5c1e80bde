/* Which fields the run panel has. */

#pragma once

#include "app/run/field.h"

/* The FieldInfos for one @step of @project, from its experiment, its kernel's signature and the last plan's guesses. */
GArray *form_list_fields (StudioProject *project, const char *step);
