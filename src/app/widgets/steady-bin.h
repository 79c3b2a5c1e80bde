/* Holds one child, and asks for the height that the child needs at its present width, whatever width it is asked about.
 * GtkPaned contradicts itself over a child whose height depends on its width, so such a child goes in one of these. */

#pragma once

#include <adwaita.h>

#define STUDIO_TYPE_STEADY_BIN (studio_steady_bin_get_type ())
G_DECLARE_FINAL_TYPE (StudioSteadyBin, studio_steady_bin, STUDIO, STEADY_BIN, AdwBin)
