/* One problem that the Doctor found, with its fix and a command to copy. */

#pragma once

#include <adwaita.h>

#include "engine/doctor/doctor.h"

#define STUDIO_TYPE_PROBLEM_CARD (studio_problem_card_get_type ())
G_DECLARE_FINAL_TYPE (StudioProblemCard, studio_problem_card, STUDIO, PROBLEM_CARD, AdwBin)

GtkWidget *studio_problem_card_new (const SetupProblem *problem);
