#pragma once

#include "opcl/attributes/attributes.h"

#include <CL/cl.h>
#include <glib/gi18n-lib.h>

/* Starts a row: what follows is its plain name, its meaning and, where it has them, its constants. */
#define ROW(id, kind, group, since) id, #id, ATTRIBUTE_KIND_##kind, ATTRIBUTE_GROUP_##group, since

/* The parts of the table, in display order. Each ends with an empty row. */
extern const Attribute attribute_platform_rows[];
extern const Attribute attribute_hardware_rows[];
extern const Attribute attribute_feature_rows[];
