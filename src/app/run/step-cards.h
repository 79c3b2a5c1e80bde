/* A card for each step of a project, with its time in the last run. A click on one emits "picked" (const char *step).
 */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_STEP_CARDS (studio_step_cards_get_type ())
G_DECLARE_FINAL_TYPE (StudioStepCards, studio_step_cards, STUDIO, STEP_CARDS, AdwBin)

void studio_step_cards_show (StudioStepCards *self, StudioProject *project, const char *chosen);
