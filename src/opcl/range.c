#include "opcl/private.h"

G_DEFINE_BOXED_TYPE (OpclRange, opcl_range, opcl_range_copy, opcl_range_free)

gboolean
opcl_range_check_dimensions (guint dimensions, GError **error)
{
  return (dimensions >= 1 && dimensions <= 3)
         || opcl_fail (error, CL_INVALID_WORK_DIMENSION, _ ("A range has 1, 2 or 3 dimensions, not %u."), dimensions);
}

static gboolean
copy_numbers (gsize *to, guint dimensions, const gsize *from, guint count, GError **error)
{
  if (count != 0 && count != dimensions)
    return opcl_fail (error, CL_INVALID_WORK_DIMENSION,
                      _ ("A local size or an offset must have as many dimensions as the global size: %u, not %u."),
                      dimensions, count);

  for (guint i = 0; i < count; i++)
    to[i] = from[i];
  return TRUE;
}

/**
 * opcl_range_new:
 * @global_size: (array length=dimensions): the number of work-items along each dimension
 * @dimensions: 1, 2 or 3
 * @local_size: (array length=n_local) (nullable): the size of a work-group; %NULL leaves it to the driver
 * @n_local: @dimensions, or 0
 * @offset: (array length=n_offsets) (nullable): the first global id; %NULL for zeros
 * @n_offsets: @dimensions, or 0
 * @error: return location for an error
 *
 * Makes a range, for languages that cannot fill in the struct.
 *
 * Returns: (transfer full): a new range
 */
OpclRange *
opcl_range_new (const gsize *global_size, guint dimensions, const gsize *local_size, guint n_local, const gsize *offset,
                guint n_offsets, GError **error)
{
  OpclRange range = { dimensions };

  if (!opcl_range_check_dimensions (dimensions, error)
      || !copy_numbers (range.global, dimensions, global_size, dimensions, error)
      || !copy_numbers (range.local, dimensions, local_size, n_local, error)
      || !copy_numbers (range.offset, dimensions, offset, n_offsets, error))
    return NULL;
  return opcl_range_copy (&range);
}

/**
 * opcl_range_copy:
 * @self: an #OpclRange
 *
 * Copies a range to the heap.
 *
 * Returns: (transfer full): the copy
 */
OpclRange *
opcl_range_copy (const OpclRange *self)
{
  return g_memdup2 (self, sizeof *self);
}

/**
 * opcl_range_free: (skip)
 * @self: (transfer full): from opcl_range_new() or opcl_range_copy()
 *
 * Frees a range.
 */
void
opcl_range_free (OpclRange *self)
{
  g_free (self);
}
