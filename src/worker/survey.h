/* Facts about the machine, for the Doctor. Nothing is judged here, and no driver is loaded. */

#pragma once

#include <gio/gio.h>

/* The method Survey. */
GVariant *survey_gather (GDBusConnection *channel, GVariant *parameters, GError **error);
