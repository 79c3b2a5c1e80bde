/* Words a report of the simulator for the user: what happened, why, and how to fix it. */

#pragma once

#include "engine/simulator/reports.h"

char *wording_describe (const SimulatorReport *report);

/* @after_stray_read tells that the kernel also read out of bounds, which may explain an uninitialised value. */
void wording_advise (const SimulatorReport *report, gboolean after_stray_read, const char **explanation,
                     const char **cure);
