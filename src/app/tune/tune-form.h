/* The choices of what to search, and for how long. */

#pragma once

#include <adwaita.h>

#include "engine/tune/tune.h"

#define STUDIO_TYPE_TUNE_FORM (studio_tune_form_get_type ())
G_DECLARE_FINAL_TYPE (StudioTuneForm, studio_tune_form, STUDIO, TUNE_FORM, GtkBox)

/* Offers the steps and params of @experiment. What has been typed for those that remain is kept. */
void studio_tune_form_follow (StudioTuneForm *self, const Experiment *experiment);

/* The caller owns @vary and @step of the answer, and frees them with tune_form_clear_options(). */
TuneOptions studio_tune_form_read (StudioTuneForm *self);
void tune_form_clear_options (TuneOptions *options);
