#include "app/viewer/picture.h"

#include <math.h>

#include "base/parallel.h"

static const Pixel nan_pixel = { { 255, 0, 255, 255 } };

typedef struct
{
  const Picture *picture;
  const PictureRegion *region;
  const guint8 *data;
  double scale;
  int n_samples;  /* along each side of a screen pixel */
  gsize *columns; /* the picture's column for each sample in a row */
  Pixel *pixels;
} Rendering;

/* Kernels often keep a picture in a flat buffer, so a count that fits a usual frame gets that frame's width. */
static gsize
choose_fold_width (gsize count)
{
  static const gsize frames[][2] = { { 1, 1 }, { 4, 3 }, { 16, 9 }, { 2, 1 }, { 3, 2 }, { 8, 5 } };
  gsize width = 1;

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    {
      gsize area = frames[i][0] * frames[i][1];
      gsize unit = round (sqrt ((double) count / area));

      if (unit * unit * area == count)
        return unit * frames[i][0];
    }
  while (width * width < count)
    width *= 2;
  return width;
}

static void
choose_scale (Picture *self, const Statistics *statistics)
{
  double full = scalar_is_float (self->array->type->components[0].scalar) ? 1 : 255;
  gboolean usual = statistics->min >= 0 && statistics->max <= full;
  gboolean flat = !(statistics->min < statistics->max);

  if (statistics->n_finite == 0 || (usual && (flat || self->n_channels > 1)))
    {
      self->black = 0;
      self->white = full;
    }
  else
    {
      self->black = flat ? MIN (0, statistics->min) : statistics->min;
      self->white = flat ? MAX (0, statistics->max) : statistics->max;
    }
}

void
picture_init (Picture *self, const Array *array, const Statistics *statistics)
{
  const Shape *shape = &array->shape;

  self->array = array;
  self->width = shape->rank > 1 ? shape->sizes[shape->rank - 1] : choose_fold_width (array->count);
  self->height = (array->count + self->width - 1) / self->width;
  self->n_channels = array->type->is_struct || array->type->n_components > 4 ? 1 : array->type->n_components;
  choose_scale (self, statistics);
}

gboolean
picture_find_element (const Picture *self, double x, double y, gsize *index)
{
  if (!(x >= 0 && x < self->width && y >= 0 && y < self->height))
    return FALSE;

  *index = (gsize) y * self->width + (gsize) x;
  return *index < self->array->count;
}

static inline double
read_value (Scalar scalar, const guint8 *data)
{
  float single;

  if (scalar == SCALAR_UCHAR)
    return *data;
  if (scalar != SCALAR_FLOAT)
    return scalar_to_double (scalar, data);
  memcpy (&single, data, sizeof single);
  return single;
}

static inline Pixel
get_color (const Rendering *self, gsize index)
{
  const Picture *picture = self->picture;
  const ElementType *type = picture->array->type;
  Pixel pixel = { { 0, 0, 0, 255 } };

  if (index >= picture->array->count)
    return (Pixel){ 0 };

  for (guint c = 0; c < picture->n_channels; c++)
    {
      const Component *component = &type->components[c];
      double value = read_value (component->scalar, self->data + index * type->size + component->offset);
      double level = (value / 2 - picture->black / 2) * self->scale + 0.5;

      if (isnan (value))
        return nan_pixel;
      pixel.channels[c] = level > 0 ? MIN (level, 255) : 0;
    }
  if (picture->n_channels == 1)
    pixel.channels[1] = pixel.channels[2] = pixel.channels[0];
  else if (pixel.channels[3] < 255)
    for (int c = 0; c < 3; c++)
      pixel.channels[c] = (pixel.channels[c] * pixel.channels[3] + 127) / 255;
  return pixel;
}

/* Which of @size pixels holds the middle of a sample. */
static gsize
locate_sample (const Rendering *self, double start, gsize sample, gsize size)
{
  double position = start + (sample + 0.5) * self->region->step / self->n_samples;

  return CLAMP (position, 0, size - 1);
}

static gsize
locate_row (const Rendering *self, gsize sample)
{
  return locate_sample (self, self->region->top, sample, self->picture->height) * self->picture->width;
}

static void
render_magnified_row (const Rendering *self, gsize y, Pixel *out)
{
  gsize row = locate_row (self, y);

  for (int x = 0; x < self->region->width; x++)
    out[x] = x > 0 && self->columns[x] == self->columns[x - 1] ? out[x - 1] : get_color (self, row + self->columns[x]);
}

/* The mean of four samples, without which fine detail turns to noise. */
static void
render_reduced_row (const Rendering *self, gsize y, Pixel *out)
{
  gsize rows[] = { locate_row (self, 2 * y), locate_row (self, 2 * y + 1) };

  for (int x = 0; x < self->region->width; x++)
    {
      guint sums[4] = { 0 };

      for (int sample = 0; sample < 4; sample++)
        {
          Pixel pixel = get_color (self, rows[sample / 2] + self->columns[2 * x + sample % 2]);

          for (int c = 0; c < 4; c++)
            sums[c] += pixel.channels[c];
        }
      for (int c = 0; c < 4; c++)
        out[x].channels[c] = (sums[c] + 2) / 4;
    }
}

static void
render_rows (guint part, gsize start, gsize end, gpointer data)
{
  const Rendering *self = data;
  gsize width = self->region->width;

  for (gsize y = start; y < end; y++)
    {
      Pixel *out = self->pixels + y * width;

      if (self->n_samples > 1)
        render_reduced_row (self, y, out);
      else if (y > start && locate_row (self, y) == locate_row (self, y - 1))
        memcpy (out, out - width, width * sizeof *out);
      else
        render_magnified_row (self, y, out);
    }
}

GBytes *
picture_render (const Picture *self, const PictureRegion *region)
{
  int n_samples = region->step > 1 ? 2 : 1;
  gsize n_pixels = (gsize) region->width * region->height;
  g_autofree gsize *columns = g_new (gsize, region->width * n_samples);
  Rendering rendering = {
    .picture = self,
    .region = region,
    .data = g_bytes_get_data (self->array->bytes, NULL),
    /* In halves, since the span of two doubles may be more than a double holds. */
    .scale = 255 / (self->white / 2 - self->black / 2),
    .n_samples = n_samples,
    .columns = columns,
    .pixels = g_new (Pixel, n_pixels),
  };

  for (int x = 0; x < region->width * n_samples; x++)
    columns[x] = locate_sample (&rendering, region->left, x, self->width);

  /* Each sample may cost a cache line. */
  parallel_for (region->height, (gsize) region->width * n_samples * n_samples * 64, render_rows, &rendering);
  return g_bytes_new_take (rendering.pixels, n_pixels * sizeof (Pixel));
}
