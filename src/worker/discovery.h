/* Lists the machine's drivers without loading any. */

#pragma once

#include <gio/gio.h>

/* The method FindDrivers. */
GVariant *discovery_find_drivers (GDBusConnection *channel, GVariant *parameters, GError **error);
