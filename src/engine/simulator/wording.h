/* What is said of a report, in the user's own names. */

#pragma once

#include "engine/simulator/reports.h"

char *wording_describe (const SimulatorReport *report);

/* With @after_stray_read, an uninitialised value may be no fault of its own. */
void wording_advise (const SimulatorReport *report, gboolean after_stray_read, const char **explanation,
                     const char **cure);
