/* A pyramid: the lowest level has an extent for each grain of elements, and each level above one for FAN below it. */

#include "array/envelope.h"

#include "array/widen.h"
#include "base/parallel.h"

#define GRAIN_VALUES 1024
#define FAN 16
#define MAX_LEVELS 16

struct Envelope
{
  Array *array;
  const guint8 *data;
  guint first, n_components, n_levels;
  gsize grain;
  Extent *levels[MAX_LEVELS]; /* with the components side by side; what is left over at a level's end has no entry */
};

void
extent_add (Extent *self, const Extent *other)
{
  self->min = MIN (self->min, other->min);
  self->max = MAX (self->max, other->max);
  self->flags |= other->flags;
}

static void
add_elements (const Envelope *self, guint component, gsize start, gsize end, Extent *extent)
{
  const ElementType *type = self->array->type;
  const Component *field = &type->components[self->first + component];
  double values[WIDEN_BLOCK] __attribute__ ((aligned (32)));

  for (gsize i = start; i < end; i += WIDEN_BLOCK)
    {
      gsize count = MIN (WIDEN_BLOCK, end - i);
      widen (field->scalar, self->data + i * type->size + field->offset, type->size, count, values);

      BlockSummary block = widen_summarise (values, count);
      ExtentFlags flags = (block.n_nan > 0 ? EXTENT_NAN : 0) | (block.n_plus_inf > 0 ? EXTENT_PLUS_INFINITY : 0)
                          | (block.n_minus_inf > 0 ? EXTENT_MINUS_INFINITY : 0);
      extent_add (extent, &(Extent){ block.min, block.max, flags });
    }
}

static void
add_entries (const Envelope *self, guint level, guint component, gsize start, gsize end, Extent *extent)
{
  for (gsize i = start; i < end; i++)
    extent_add (extent, &self->levels[level][i * self->n_components + component]);
}

static void
fill_grains (guint part, gsize start, gsize end, gpointer data)
{
  const Envelope *self = data;
  gsize read = storage_is_zeros (self->array->bytes) ? 0 : self->grain;

  for (gsize i = start; i < end; i++)
    for (guint c = 0; c < self->n_components; c++)
      {
        Extent extent = read > 0 ? EXTENT_EMPTY : (Extent){ 0 };

        add_elements (self, c, i * self->grain, i * self->grain + read, &extent);
        self->levels[0][i * self->n_components + c] = extent;
      }
}

static void
fill_level (Envelope *self, guint level, gsize count)
{
  for (gsize i = 0; i < count; i++)
    for (guint c = 0; c < self->n_components; c++)
      {
        Extent extent = EXTENT_EMPTY;

        add_entries (self, level - 1, c, i * FAN, (i + 1) * FAN, &extent);
        self->levels[level][i * self->n_components + c] = extent;
      }
}

Envelope *
envelope_new (Array *array, guint first, guint n_components)
{
  Envelope *self = g_new0 (Envelope, 1);

  self->array = array_ref (array);
  self->data = g_bytes_get_data (array->bytes, NULL);
  self->first = first;
  self->n_components = n_components;
  self->grain = MAX (GRAIN_VALUES / 4, GRAIN_VALUES >> g_bit_storage (n_components) << 1);

  for (gsize count = array->count / self->grain; count > 0; count /= FAN)
    {
      guint level = self->n_levels++;

      self->levels[level] = g_new (Extent, count * n_components);
      if (level == 0)
        parallel_for (count, self->grain * array->type->size, fill_grains, self);
      else
        fill_level (self, level, count);
    }
  return self;
}

void
envelope_free (Envelope *self)
{
  for (guint level = 0; level < self->n_levels; level++)
    g_free (self->levels[level]);
  array_unref (self->array);
  g_free (self);
}

const Array *
envelope_get_array (const Envelope *self)
{
  return self->array;
}

gsize
envelope_get_grain (const Envelope *self)
{
  return self->grain;
}

Extent
envelope_measure (const Envelope *self, guint component, gsize start, gsize end)
{
  Extent extent = EXTENT_EMPTY;

  /* Each round takes the ragged ends from one level, the array itself first, and leaves the middle to the next. */
  for (int level = -1; start < end; level++)
    {
      gsize unit = level < 0 ? self->grain : FAN;
      gsize above_start = (start + unit - 1) / unit, above_end = end / unit;
      gsize ends[2][2] = { { start, MIN (end, above_start * unit) }, { MAX (above_start, above_end) * unit, end } };

      for (int side = 0; side < 2; side++)
        if (level < 0)
          add_elements (self, component - self->first, ends[side][0], ends[side][1], &extent);
        else
          add_entries (self, level, component - self->first, ends[side][0], ends[side][1], &extent);
      start = above_start;
      end = above_end;
    }
  return extent;
}
