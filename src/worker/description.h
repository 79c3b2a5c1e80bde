/* All that the loaded driver says about itself. */

#pragma once

#include <gio/gio.h>

/* The method Describe. */
GVariant *description_describe (GDBusConnection *channel, GVariant *parameters, GError **error);
