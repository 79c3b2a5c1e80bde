#pragma once

#include "opcl/types.h"

G_BEGIN_DECLS

/**
 * OpclRange:
 * @dimensions: 1, 2 or 3
 * @global: the number of work-items
 * @local: the size of a work-group; zeros leave it to the driver
 * @offset: the first global id
 *
 * The work-items of one launch. In C, `&(OpclRange){ 2, { 640, 480 } }` is one.
 */
typedef struct
{
  guint dimensions;
  gsize global[3];
  gsize local[3];
  gsize offset[3];
} OpclRange;

#define OPCL_TYPE_RANGE (opcl_range_get_type ())
GType opcl_range_get_type (void);

OpclRange *opcl_range_new (const gsize *global_size, guint dimensions, const gsize *local_size, guint n_local,
                           const gsize *offset, guint n_offsets, GError **error);
OpclRange *opcl_range_copy (const OpclRange *self);
void opcl_range_free (OpclRange *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OpclRange, opcl_range_free)

G_END_DECLS
