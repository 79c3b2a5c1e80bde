/* What the files that hold the rows of the attribute table share. */

#pragma once

#include "opcl/attributes/attributes.h"

#include <CL/cl.h>
#include <glib/gi18n-lib.h>

/* Starts a row: what follows is its plain name, its meaning and, where it has them, its constants. */
#define ROW(id, kind, group, since) id, #id, ATTRIBUTE_KIND_##kind, ATTRIBUTE_GROUP_##group, since

/* An extension's ids and constants are numbers, as each release of the headers defines a different set of names. */
#define EXTENSION_ROW(name, id, kind, group) id, #name, ATTRIBUTE_KIND_##kind, ATTRIBUTE_GROUP_##group, 0

/* Likewise for what is part of a version that older headers lack. */
#define NUMBERED_ROW(name, id, kind, group, since) id, #name, ATTRIBUTE_KIND_##kind, ATTRIBUTE_GROUP_##group, since

extern const AttributeConstant attribute_float_capabilities[];
extern const AttributeConstant attribute_queue_properties[];
extern const AttributeConstant attribute_svm_capabilities[];

/* The parts of the table, in display order. Each ends with an empty row. */
extern const Attribute attribute_platform_rows[];
extern const Attribute attribute_hardware_rows[];
extern const Attribute attribute_feature_rows[];
extern const Attribute attribute_spirv_rows[];
extern const Attribute attribute_khronos_rows[];
extern const Attribute attribute_vendor_rows[];
