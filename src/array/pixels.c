#include "array/pixels.h"

#include <glib/gi18n.h>

#include "array/scalar-private.h"
#include "base/fault.h"
#include "base/parallel.h"

#define MAX_PIXELS (1UL << 28)
#define MAX_SIDE 1000000
#define OPAQUE (-1)

/* Rounding in a kernel takes values a little past 0 and 1. Less than half a level is not worth a note. */
#define SLACK (0.5 / 255)

typedef struct
{
  const Pixels *pixels;
  Scalar scalar;
  const guint8 *levels; /* the value for each sample */
  guint n_channels;
  int sources[4]; /* the picture's channel for each of ours, or OPAQUE */
  guint8 *elements;
  gsize pixel_size;
} Expansion;

typedef struct
{
  double low, high;
} Span;

void
pixels_clear (Pixels *self)
{
  g_free (self->samples);
}

gsize
pixels_get_row_size (const Pixels *self)
{
  return self->width * self->n_channels * scalar_get_size (self->sample);
}

static gboolean
has_alpha (guint n_channels)
{
  return n_channels % 2 == 0;
}

static guint
get_sample (const Pixels *self, gsize index)
{
  return self->sample == SCALAR_UCHAR ? self->samples[index] : UNALIGNED (guint16, self->samples + 2 * index);
}

static gboolean
check_size (const Pixels *self, GError **error)
{
  return (self->width <= MAX_SIDE && self->height <= MAX_SIDE && self->width * self->height <= MAX_PIXELS)
         || refuse (
             error,
             _ ("A picture of %zu × %zu pixels is too large: the limit is %lu pixels, and %d a side. Use a smaller one, or a .npy file."),
             self->width, self->height, MAX_PIXELS, MAX_SIDE);
}

static gboolean
allocate (Pixels *self, GError **error)
{
  self->samples = g_try_malloc_n (self->height, pixels_get_row_size (self));
  return self->samples
         || refuse (error, _ ("There is not enough memory for a picture of %zu × %zu pixels. Use a smaller one."),
                    self->width, self->height);
}

static gboolean
choose_shape (const Pixels *self, const ElementType *type, const ReadOptions *options, Shape *shape, gsize *size,
              GError **error)
{
  *shape = (Shape){ 2, { self->height, self->width } };
  if (type->n_components == 1 && self->n_channels > 1)
    *shape = (Shape){ 3, { self->height, self->width, self->n_channels } };
  return read_options_apply (options, type, shape, size, error);
}

gboolean
pixels_prepare (Pixels *self, const char *name, const ElementType *type, const ReadOptions *options, GError **error)
{
  Scalar scalar = type->components[0].scalar;
  gboolean is_deep = self->sample == SCALAR_USHORT;
  Shape shape;
  gsize size;

  for (guint i = 0; i < type->n_components; i++)
    if (i >= 4 || type->components[i].scalar != scalar || type->components[i].offset != i * scalar_get_size (scalar))
      return refuse (error,
                     _ ("Picture \"%s\" cannot be read as type %s. Use a scalar, or a vector of up to 4 components."),
                     name, type->name);
  if (scalar_is_float (scalar) ? is_deep && scalar == SCALAR_HALF
                               : scalar_get_max (scalar) < scalar_get_max (self->sample))
    return refuse (error, _ ("Picture \"%s\" has %d-bit samples, which type %s cannot hold. Use %s or float."), name,
                   is_deep ? 16 : 8, type->name, scalar_get_name (self->sample));
  return check_size (self, error) && choose_shape (self, type, options, &shape, &size, error) && allocate (self, error);
}

/* A type may lack colour or alpha only where the picture does not use it. */
static gboolean
keeps_everything (const Pixels *self, guint n_channels)
{
  gboolean drops_alpha = has_alpha (self->n_channels) && !has_alpha (n_channels);
  gboolean drops_color = self->n_channels > 2 && n_channels <= 2;
  for (gsize i = 0; (drops_alpha || drops_color) && i < self->width * self->height * self->n_channels;
       i += self->n_channels)
    if ((drops_alpha && get_sample (self, i + self->n_channels - 1) != scalar_get_max (self->sample))
        || (drops_color
            && (get_sample (self, i) != get_sample (self, i + 1) || get_sample (self, i) != get_sample (self, i + 2))))
      return FALSE;
  return TRUE;
}

static void
expand_pixels (guint part, gsize start, gsize end, gpointer data)
{
  const Expansion job = *(const Expansion *) data;
  gsize size = scalar_get_size (job.scalar), top = scalar_get_max (job.pixels->sample);
  for (gsize i = start; i < end; i++)
    for (guint channel = 0; channel < job.n_channels; channel++)
      {
        int source = job.sources[channel];
        gsize sample = source == OPAQUE ? top : get_sample (job.pixels, i * job.pixels->n_channels + source);
        scalar_store_bits (job.scalar, job.elements + i * job.pixel_size + channel * size,
                           scalar_load_bits (job.scalar, job.levels + sample * size));
      }
}

static guint8 *
make_levels (Scalar scalar, guint top)
{
  guint8 *levels = g_malloc_n (top + 1, scalar_get_size (scalar));
  for (guint sample = 0; sample <= top; sample++)
    {
      double value = scalar_is_float (scalar) ? (double) sample / top : sample;
      scalar_convert (scalar, levels + sample * scalar_get_size (scalar), 0, SCALAR_DOUBLE, &value, 0, 1);
    }
  return levels;
}

Array *
pixels_to_array (const Pixels *self, const char *name, const ElementType *type, const ReadOptions *options,
                 GError **error)
{
  Expansion job = { self, type->components[0].scalar,
                    .n_channels = type->n_components > 1 ? type->n_components : self->n_channels };
  if (!keeps_everything (self, job.n_channels))
    {
      refuse (
          error,
          _ ("Picture \"%s\" has colour or transparency that type %s has no room for. Use a vector of 4 components."),
          name, type->name);
      return NULL;
    }

  Shape shape;
  gsize size, count = self->width * self->height;
  Storage *storage = choose_shape (self, type, options, &shape, &size, error) ? storage_new (size, error) : NULL;
  if (storage == NULL)
    return NULL;

  for (guint channel = 0; channel < job.n_channels; channel++)
    job.sources[channel] = self->n_channels > 2 ? (int) channel : 0;
  if (has_alpha (job.n_channels))
    job.sources[job.n_channels - 1] = has_alpha (self->n_channels) ? (int) self->n_channels - 1 : OPAQUE;

  g_autofree guint8 *levels = make_levels (job.scalar, scalar_get_max (self->sample));
  job.levels = levels;
  job.elements = storage_get_data (storage);
  job.pixel_size = size / count;
  storage_populate (storage);
  parallel_for (count, job.pixel_size, expand_pixels, &job);
  Array *array = array_new_from_storage (type, &shape, storage);
  array->is_from_picture = TRUE;
  return array;
}

gboolean
pixels_describe (Pixels *self, const Array *array, GError **error)
{
  const Shape *shape = &array->shape;
  gboolean has_channel_axis = shape->rank == 3 && array->type->n_components == 1 && shape->sizes[2] <= 4;
  if (array->type->n_components > 4)
    return refuse (error, _ ("Type %s has more than the 4 channels of a picture. Save it as .npy or .csv."),
                   array->type->name);
  if (shape->rank < 2)
    return refuse (
        error,
        _ ("A picture needs rows and columns, but the buffer is a list of %zu elements. Give it a shape such as 480x640."),
        array->count);

  *self = (Pixels){ .width = shape->sizes[shape->rank - 1 - has_channel_axis],
                    .n_channels = has_channel_axis ? shape->sizes[2] : array->type->n_components };
  self->height = array->count / self->width / (has_channel_axis ? self->n_channels : 1);
  return check_size (self, error);
}

static double
get_value (const Array *array, guint n_channels, gsize pixel, guint channel)
{
  return array->type->n_components > 1 ? array_get_double (array, pixel, channel)
                                       : array_get_double (array, pixel * n_channels + channel, 0);
}

/* Of the finite values: the colours' span, and alpha's. Returns how many others there are. */
static gsize
measure (const Pixels *self, const Array *array, Span spans[2])
{
  gsize n_others = 0;
  spans[0] = spans[1] = (Span){ INFINITY, -INFINITY };
  for (gsize i = 0; i < self->width * self->height; i++)
    for (guint channel = 0; channel < self->n_channels; channel++)
      {
        double value = get_value (array, self->n_channels, i, channel);
        Span *span = &spans[has_alpha (self->n_channels) && channel == self->n_channels - 1];
        if (isfinite (value))
          *span = (Span){ MIN (span->low, value), MAX (span->high, value) };
        else
          n_others++;
      }
  return n_others;
}

static gboolean
fits (Span span, double top)
{
  return span.low >= -SLACK && span.high <= top + SLACK;
}

/* Makes @span, that of the values, the one from black to white. Says whether that is other than 0 to @top. */
static gboolean
choose_range (Span *span, double top, gboolean scales)
{
  gboolean is_flat = !(span->low < span->high);
  scales &= !(is_flat && fits (*span, top));
  if (!scales)
    *span = (Span){ 0, top };
  else if (is_flat)
    *span = (Span){ MIN (span->low, 0), MAX (span->high, 0) };
  return scales;
}

static void
describe_span (GString *note, Span span, gboolean is_alpha, Scalar scalar)
{
  char low[SCALAR_TEXT_SIZE], high[SCALAR_TEXT_SIZE];
  gboolean is_single = scalar == SCALAR_FLOAT || scalar == SCALAR_HALF;
  scalar_format (is_single ? SCALAR_FLOAT : SCALAR_DOUBLE, is_single ? (gpointer) & (float){ span.low } : &span.low,
                 low);
  scalar_format (is_single ? SCALAR_FLOAT : SCALAR_DOUBLE, is_single ? (gpointer) & (float){ span.high } : &span.high,
                 high);
  g_string_append_printf (
      note, is_alpha ? _ ("Alpha has the range %s to %s.") : _ ("The range %s to %s was saved as black to white."), low,
      high);
  g_string_append_c (note, ' ');
}

gboolean
pixels_from_array (Pixels *self, const Array *array, PictureRange range, GString *note, GError **error)
{
  if (!pixels_describe (self, array, error))
    return FALSE;

  Span spans[2];
  Scalar scalar = array->type->components[0].scalar;
  gsize n_others = measure (self, array, spans);
  gboolean is_float = scalar_is_float (scalar);
  gboolean is_deep = scalar == SCALAR_USHORT || (!is_float && spans[0].low >= 0 && spans[0].high > G_MAXUINT8);
  self->sample = is_deep ? SCALAR_USHORT : SCALAR_UCHAR;
  if (!allocate (self, error))
    return FALSE;

  double top = (double) scalar_get_max (self->sample);
  double full = is_float ? 1 : top;
  gboolean clamps = is_float && (range == PICTURE_CLAMPED || (range == PICTURE_BY_TYPE && self->n_channels >= 3));
  gboolean scales = range == PICTURE_SCALED || (is_float ? !clamps : !fits (spans[0], full));
  gboolean cuts = clamps && !(fits (spans[0], full) && fits (spans[1], full));

  if (choose_range (&spans[0], full, scales) || is_float || (is_deep && scalar != SCALAR_USHORT))
    describe_span (note, spans[0], FALSE, scalar);
  if (cuts)
    g_string_append_printf (note, "%s ", _ ("Values outside it were clamped."));
  if (choose_range (&spans[1], full, !clamps && !fits (spans[1], full)))
    describe_span (note, spans[1], TRUE, scalar);
  if (n_others > 0)
    g_string_append_printf (note,
                            ngettext ("%zu value is not finite: NaN and -inf are black, and inf is white.",
                                      "%zu values are not finite: NaN and -inf are black, and inf is white.", n_others),
                            n_others);

  guint8 *sample = self->samples;
  for (gsize i = 0; i < self->width * self->height; i++)
    for (guint channel = 0; channel < self->n_channels; channel++, sample += 1 + is_deep)
      {
        /* Halved, so that the widest span of doubles does not overflow. */
        const Span *span = &spans[has_alpha (self->n_channels) && channel == self->n_channels - 1];
        double share =
            (get_value (array, self->n_channels, i, channel) / 2 - span->low / 2) / (span->high / 2 - span->low / 2);
        scalar_store_bits (self->sample, sample, share > 0 ? (guint) (MIN (share, 1) * top + 0.5) : 0);
      }
  return TRUE;
}
