/* A sampler's spec, such as "sampler:linear,repeat". */

#pragma once

#include <glib.h>

/* What a sampler is where its spec does not say. */
#define SAMPLER_DEFAULT "sampler:nearest,clamp-to-edge,pixels"

/* OpenCL's constants. */
typedef struct
{
  guint filter, addressing, normalized;
} Sampler;

gboolean sampler_parse (const char *text, Sampler *sampler, GError **error);
