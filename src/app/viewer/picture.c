#include "app/viewer/picture.h"

#include "array/scalar-private.h"
#include "base/parallel.h"

/* A reduced picture takes the mean of four samples for each pixel, where a frame has the time. */
#define MAX_SMOOTHED_PIXELS (400 * 1000)

/* A value's level is 0 to 255, or one of these. */
enum
{
  LEVEL_INFINITY = 256,
  LEVEL_NAN,
  N_LEVELS
};

typedef struct
{
  const Picture *picture;
  const PictureRegion *region;
  double scale;
  int n_samples;  /* along each side of a screen pixel */
  gsize *columns; /* those of the picture that are sampled, each once */
  int n_columns;
  int *places; /* for each sample in a row, its place among them */
  Pixel palette[N_LEVELS];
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

gboolean
picture_has_colors (const ElementType *type)
{
  return type->n_components >= 2 && type->n_components <= 4
         && (!type->is_struct || g_strv_contains ((const char *[]){ "r", "red", NULL }, type->components[0].name));
}

Array *
picture_gather_channels (Array *array)
{
  const gsize *sizes = array->shape.sizes, size = array->type->size;
  Scalar scalar = array->type->components[0].scalar;
  const Component channels[] = {
    { "r", scalar, 0 }, { "g", scalar, size }, { "b", scalar, 2 * size }, { "a", scalar, 3 * size }
  };

  if (array->type->n_components > 1 || array->shape.rank < 3 || sizes[1] <= 4 || (sizes[2] != 3 && sizes[2] != 4))
    return array_ref (array);
  return array_new (element_type_get_struct ("pixel", sizes[2] * size, channels, sizes[2]),
                    &(Shape){ 2, { sizes[0], sizes[1] } }, array->bytes);
}

void
picture_init (Picture *self, const Array *array, int component)
{
  const Shape *shape = &array->shape;

  *self = (Picture){ array, .depth = shape->rank == 3 ? shape->sizes[0] : 1, .component = MAX (0, component) };
  self->width = shape->rank > 1 ? shape->sizes[shape->rank - 1] : choose_fold_width (array->count);
  self->height = (array->count / self->depth + self->width - 1) / self->width;
  self->n_channels = component < 0 && picture_has_colors (array->type) ? array->type->n_components : 1;
}

void
picture_choose_range (Picture *self, PictureRange range, double min, double max)
{
  Scalar scalar = self->array->type->components[self->component].scalar;
  double full = scalar_is_float (scalar) ? 1 : scalar == SCALAR_USHORT && max > 255 ? 65535 : 255;
  gboolean usual = min >= 0 && max <= full, flat = !(min < max);
  gboolean is_fixed = scalar_is_float (scalar)
                          ? range == PICTURE_CLAMPED || (range == PICTURE_BY_TYPE && self->n_channels >= 3)
                          : usual && (range == PICTURE_CLAMPED || (range == PICTURE_BY_TYPE && self->n_channels > 1));

  if (self->map == COLOR_MAP_DIVERGING)
    {
      self->high = min <= max && MAX (-min, max) > 0 ? MAX (-min, max) : 1;
      self->low = -self->high;
    }
  else if (!(min <= max) || is_fixed || (usual && flat))
    {
      self->low = 0;
      self->high = full;
    }
  else
    {
      self->low = flat ? MIN (0, min) : min;
      self->high = flat ? MAX (0, max) : max;
    }
}

gboolean
picture_find_element (const Picture *self, double x, double y, gsize *index)
{
  if (!(x >= 0 && x < self->width && y >= 0 && y < self->height))
    return FALSE;

  *index = (self->slice * self->height + (gsize) y) * self->width + (gsize) x;
  return *index < self->array->count;
}

ALWAYS_INLINE void
read_levels_of (Scalar scalar, const Rendering *self, const guint8 *row, int count, guint16 *restrict levels)
{
  const gsize size = self->picture->array->type->size, *columns = self->columns;
  const double origin = self->picture->low / 2, scale = self->scale;

  for (int i = 0; i < count; i++)
    {
      double value = scalar_load_double (scalar, row + columns[i] * size), level = (value / 2 - origin) * scale + 0.5;

      level = level > 0 ? level : 0;
      level = level < 255 ? level : 255;
      levels[i] = G_LIKELY (isfinite (value)) ? (int) level : isnan (value) ? LEVEL_NAN : LEVEL_INFINITY;
    }
}

static void
read_levels (const Rendering *self, gsize row, guint channel, int count, guint16 *levels)
{
  const Picture *picture = self->picture;
  const guint8 *data = array_get_component (picture->array, row, picture->component + channel);
  Scalar scalar = picture->array->type->components[picture->component + channel].scalar;

#define READ(SCALAR)                                                                                                   \
  if (scalar == (SCALAR))                                                                                              \
  read_levels_of (SCALAR, self, data, count, levels)
  FOR_EACH_SCALAR (READ);
}

/* @levels has room for four rows. */
static void
color_row (const Rendering *self, gsize row, guint16 *levels, Pixel *colors)
{
  guint n_channels = self->picture->n_channels;
  int count = self->n_columns;

  while (count > 0 && row + self->columns[count - 1] >= self->picture->array->count)
    colors[--count] = (Pixel){ 0 };
  for (guint c = 0; c < n_channels; c++)
    read_levels (self, row, c, count, levels + (gsize) c * count);

  if (n_channels == 1)
    for (int i = 0; i < count; i++)
      colors[i] = self->palette[levels[i]];
  else
    for (int i = 0; i < count; i++)
      {
        guint r = levels[i], g = levels[count + i], b = n_channels > 2 ? levels[2 * count + i] : 0;
        guint a = n_channels > 3 ? levels[3 * count + i] : 255;

        if ((r | g | b | a) > 255)
          colors[i] = self->palette[MAX (MAX (r, g), MAX (b, a))];
        else if (a == 255)
          colors[i] = (Pixel){ { r, g, b, a } };
        else
          colors[i] = (Pixel){ { (r * a + 127) / 255, (g * a + 127) / 255, (b * a + 127) / 255, a } };
      }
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
  const Picture *picture = self->picture;

  return (picture->slice * picture->height + locate_sample (self, self->region->top, sample, picture->height))
         * picture->width;
}

static void
average_rows (const Rendering *self, const Pixel *upper, const Pixel *lower, Pixel *out)
{
  for (gsize x = 0; x < (gsize) self->region->width; x++)
    {
      int left = self->places[2 * x], right = self->places[2 * x + 1];
      const Pixel samples[] = { upper[left], upper[right], lower[left], lower[right] };
      guint32 even = 0x00020002, odd = 0x00020002;

      /* Two channels are summed at a time, each in half of a word. */
      for (int i = 0; i < 4; i++)
        {
          even += UNALIGNED (guint32, &samples[i]) & 0x00ff00ff;
          odd += UNALIGNED (guint32, &samples[i]) >> 8 & 0x00ff00ff;
        }
      UNALIGNED (guint32, &out[x]) = (even >> 2 & 0x00ff00ff) | (odd >> 2 & 0x00ff00ff) << 8;
    }
}

static void
render_rows (guint part, gsize start, gsize end, gpointer data)
{
  const Rendering *self = data;
  gsize width = self->region->width, n_columns = self->n_columns;
  g_autofree guint16 *levels = g_new (guint16, 4 * n_columns);
  g_autofree Pixel *colors = g_new (Pixel, 2 * n_columns);

  for (gsize y = start; y < end; y++)
    {
      Pixel *out = self->pixels + y * width;

      if (self->n_samples > 1)
        {
          color_row (self, locate_row (self, 2 * y), levels, colors);
          color_row (self, locate_row (self, 2 * y + 1), levels, colors + n_columns);
          average_rows (self, colors, colors + n_columns, out);
        }
      else if (y > start && locate_row (self, y) == locate_row (self, y - 1))
        memcpy (out, out - width, width * sizeof *out);
      else
        {
          color_row (self, locate_row (self, y), levels, colors);
          for (gsize x = 0; x < width; x++)
            out[x] = colors[self->places[x]];
        }
    }
}

static Pixel
make_pixel (GdkRGBA color)
{
  return (Pixel){ { lroundf (color.red * 255), lroundf (color.green * 255), lroundf (color.blue * 255), 255 } };
}

GBytes *
picture_render (const Picture *self, const PictureRegion *region)
{
  gsize n_pixels = (gsize) region->width * region->height;
  int n_samples = region->step > 1 && n_pixels <= MAX_SMOOTHED_PIXELS ? 2 : 1, row_samples = region->width * n_samples;
  g_autofree gsize *columns = g_new (gsize, row_samples);
  g_autofree int *places = g_new (int, row_samples);
  Rendering rendering = {
    .picture = self,
    .region = region,
    /* In halves, since the span of two doubles may be more than a double holds. */
    .scale = 255 / (self->high / 2 - self->low / 2),
    .n_samples = n_samples,
    .columns = columns,
    .places = places,
    .pixels = g_new (Pixel, n_pixels),
  };

  for (int level = 0; level < 256; level++)
    rendering.palette[level] = make_pixel (color_map_get (self->map, level / 255.0));
  rendering.palette[LEVEL_NAN] = make_pixel (color_from_rgb (COLOR_OF_NAN));
  rendering.palette[LEVEL_INFINITY] = make_pixel (color_from_rgb (COLOR_OF_INFINITY));

  for (int x = 0; x < row_samples; x++)
    {
      gsize column = locate_sample (&rendering, region->left, x, self->width);

      if (x == 0 || column != columns[rendering.n_columns - 1])
        columns[rendering.n_columns++] = column;
      places[x] = rendering.n_columns - 1;
    }

  /* Each sample may cost a cache line. */
  parallel_for (region->height, (gsize) region->width * n_samples * n_samples * 64, render_rows, &rendering);
  return g_bytes_new_take (rendering.pixels, n_pixels * sizeof (Pixel));
}
