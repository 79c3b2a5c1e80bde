/* A worker on another machine. */

#pragma once

#include "protocol/link.h"

#define OPCL_TYPE_RELAYED (relayed_get_type ())
G_DECLARE_FINAL_TYPE (Relayed, relayed, OPCL, RELAYED, Helper)

/* It is started by its first call, which saves a round trip. */
Helper *relayed_new (Link *link, GError **error);
