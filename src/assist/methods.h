/* The calls of protocol/assist.xml. */

#pragma once

#include "protocol/service.h"

GVariant *diagnostics_list (GDBusConnection *channel, GVariant *parameters, GError **error);
GVariant *completion_list (GDBusConnection *channel, GVariant *parameters, GError **error);
GVariant *hover_describe (GDBusConnection *channel, GVariant *parameters, GError **error);
GVariant *hover_define (GDBusConnection *channel, GVariant *parameters, GError **error);
GVariant *signatures_list (GDBusConnection *channel, GVariant *parameters, GError **error);
