/* The device benchmark's side in the worker. docs/command.md gives the method. */

#pragma once

#include <gio/gio.h>

/* The method Measure. */
GVariant *measure_peak (GDBusConnection *channel, GVariant *parameters, GError **error);
