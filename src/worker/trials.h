/* What the Doctor tries in a worker that is then thrown away. */

#pragma once

#include <gio/gio.h>

/* The methods TryLibrary and TryTogether. */
GVariant *trials_try_library (GDBusConnection *channel, GVariant *parameters, GError **error);
GVariant *trials_try_together (GDBusConnection *channel, GVariant *parameters, GError **error);
