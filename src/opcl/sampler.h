#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclSampler:
 *
 * A way to read an image: its coordinates, what lies outside it, and whether pixels are blended.
 */
#define OPCL_TYPE_SAMPLER (opcl_sampler_get_type ())
G_DECLARE_FINAL_TYPE (OpclSampler, opcl_sampler, OPCL, SAMPLER, GObject)

OpclSampler *opcl_sampler_new (OpclContext *context, gboolean normalized, cl_addressing_mode addressing,
                               cl_filter_mode filter, GError **error);
cl_sampler opcl_sampler_get_handle (OpclSampler *self);

G_END_DECLS
