/* The params and scalar arguments that can be given a slider. */

#pragma once

#include "app/project/project.h"

/* The value of a param, if that is one number. */
gboolean slider_params_read (const Experiment *experiment, const char *name, double *value);

/* Their names, without those that have one. */
GStrv slider_params_list_candidates (StudioProject *project);

/* Gives one of them a slider. An argument's value moves to a new param of its name. */
void slider_params_add (StudioProject *project, const char *name);
