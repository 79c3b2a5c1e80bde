/* A project's measurements so far, each judged against the one before it on the same device. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

/* @result has a measurement. @settings is the text of the experiment that it came from. */
void history_add (StudioProject *project, const Result *result, GBytes *settings);

/* A bar for each, the newest first. */
void history_show (StudioProject *project, GtkGrid *grid);

/* A sentence on what was edited before the newest, and with what effect. There must be one. */
char *history_describe_newest (StudioProject *project);
