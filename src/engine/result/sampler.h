/* A sampler's spec, such as "sampler:linear,repeat". */

#pragma once

#include "protocol/worker-calls.h"

/* What a sampler is where its spec does not say. */
#define SAMPLER_DEFAULT "sampler:nearest,clamp-to-edge,pixels"

gboolean sampler_parse (const char *text, Sampler *sampler, GError **error);

/* OpenCL's own name for a filter or an addressing mode: "CL_FILTER_LINEAR". */
const char *sampler_get_name (guint value);
