#include "engine/result/range.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/fault.h"

static gboolean
refuse_range (const char *text, GError **error)
{
  Shape shape;
  if (!shape_parse (text, &shape, NULL) || shape.rank < 2)
    return refuse (error, _ ("\"%s\" is not a range. Give one to three whole numbers, such as 1024 or 640,480."), text);

  Range meant = range_from_shape (&shape, shape.rank);
  g_autofree char *suggestion = range_to_string (&meant);
  return refuse (error, _ ("A range has commas and starts with the width: for a buffer of shape %s, it is %s."), text,
                 suggestion);
}

gboolean
range_parse (const char *text, gsize minimum, Range *range, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 4);
  *range = (Range){ g_strv_length (parts) };
  if (range->dimensions < 1 || range->dimensions > 3)
    return refuse_range (text, error);

  gsize count = 1;
  for (guint i = 0; i < range->dimensions; i++)
    {
      guint64 size;
      if (!scalar_parse (SCALAR_ULONG, g_strstrip (parts[i]), &size, NULL))
        return refuse_range (text, error);
      if (size < minimum)
        return refuse (error, _ ("The range %s has no work-item. Each size must be at least 1."), text);
      if (size > G_MAXSSIZE || !g_size_checked_mul (&count, count, MAX (size, 1)))
        return refuse (error, _ ("The range %s has more work-items than can be counted. Use a smaller one."), text);
      range->sizes[i] = size;
    }
  return TRUE;
}

char *
range_to_string (const Range *range)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < range->dimensions; i++)
    g_string_append_printf (text, i ? ",%zu" : "%zu", range->sizes[i]);
  return g_string_free (text, FALSE);
}

gsize
range_get_count (const Range *range)
{
  gsize count = 1;
  for (guint i = 0; i < range->dimensions; i++)
    count *= range->sizes[i];
  return count;
}

Shape
range_to_shape (const Range *range)
{
  Shape shape = { range->dimensions };
  for (guint i = 0; i < range->dimensions; i++)
    shape.sizes[i] = range->sizes[range->dimensions - 1 - i];
  return shape;
}

/* The largest divisor of @count that is no more than its @degree-th root. */
static gsize
find_short_side (gsize count, guint degree)
{
  gsize side = (gsize) (pow ((double) count, 1.0 / degree) + 1e-6);
  while (count % side != 0)
    side--;
  return side;
}

Range
range_from_shape (const Shape *shape, guint dimensions)
{
  Range range = { dimensions, { 1, 1, 1 } };
  if (shape->rank > 1)
    {
      for (guint i = 0; i < shape->rank; i++)
        range.sizes[MIN (i, dimensions - 1)] *= shape->sizes[shape->rank - 1 - i];
      return range;
    }

  range.sizes[0] = shape->sizes[0];
  for (guint i = dimensions - 1; i > 0; i--)
    {
      range.sizes[i] = find_short_side (range.sizes[0], i + 1);
      range.sizes[0] /= range.sizes[i];
    }
  return range;
}
