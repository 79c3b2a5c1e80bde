/* A row for each trial, with the selected one explained below. */

#pragma once

#include <gtk/gtk.h>

#include "engine/tune/tune.h"

#define STUDIO_TYPE_TRIAL_TABLE (studio_trial_table_get_type ())
G_DECLARE_FINAL_TYPE (StudioTrialTable, studio_trial_table, STUDIO, TRIAL_TABLE, GtkBox)

void studio_trial_table_clear (StudioTrialTable *self);

/* Adds a row, or renews that of the same number. The view follows, unless it has been scrolled back. */
void studio_trial_table_add (StudioTrialTable *self, TuneTrial *trial);

/* Shows these TuneTrials in place of the rows, from the top. */
void studio_trial_table_replace (StudioTrialTable *self, const GPtrArray *trials);
