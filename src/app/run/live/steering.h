/* Moves the params whose sliders say "across", "down" or "wheel", as the pointer drags and zooms a picture. */

#pragma once

#include "app/project/experiment-doc.h"
#include "app/viewer/viewer.h"

/* FALSE where no slider follows such a move. */
gboolean steering_apply (StudioExperimentDoc *doc, const Steering *steering);
