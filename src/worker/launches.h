/* Runs a plan's steps on buffers that stay warm from one run to the next. */

#pragma once

#include <gio/gio.h>

/* The method Run. */
GVariant *launches_run (GDBusConnection *channel, GVariant *parameters, GError **error);
