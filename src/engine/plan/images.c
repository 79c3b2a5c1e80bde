#include "engine/plan/images.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/plan/image-limits.h"

#define PREFIX "image:"
#define MAX_CANDIDATES 3

static const struct
{
  const char *functions;
  guint type;             /* holds all that the functions can give */
  guint picture_types[2]; /* hold a picture of 8 bits, and of 16 */
} kinds[] = {
  [PIXEL_UNKNOWN] = { "", CL_FLOAT, { CL_UNORM_INT8, CL_UNORM_INT16 } },
  [PIXEL_FLOAT] = { "read_imagef, write_imagef", CL_FLOAT, { CL_UNORM_INT8, CL_UNORM_INT16 } },
  [PIXEL_SIGNED] = { "read_imagei, write_imagei", CL_SIGNED_INT32, { CL_SIGNED_INT16, CL_SIGNED_INT32 } },
  [PIXEL_UNSIGNED] = { "read_imageui, write_imageui", CL_UNSIGNED_INT32, { CL_UNSIGNED_INT8, CL_UNSIGNED_INT16 } },
};

guint
images_count_dimensions (const Parameter *parameter)
{
  static const char *const names[] = { "image1d_t", "image2d_t", "image3d_t" };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (parameter->type_name, names[i]))
      return i + 1;
  return 0;
}

static PixelKind
find_kind (const Planner *planner, const PlanStep *step, const Parameter *parameter)
{
  return usage_find_pixel_kind (planner->plan->build->sources, step->kernel->name, parameter->name);
}

static gboolean
is_picture (const char *text)
{
  g_autofree char *name = g_ascii_strdown (text, -1);
  return g_str_has_suffix (name, ".png") || g_str_has_suffix (name, ".jpg") || g_str_has_suffix (name, ".jpeg");
}

/* A filter's result is like its input, unless that has fewer channels than the kernel may write. */
static const ImageFormat *
find_format_to_follow (const Plan *plan, const PlanStep *step, PixelKind kind)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      const PlanBuffer *buffer =
          argument->kind == ARGUMENT_BUFFER ? &g_array_index (plan->buffers, PlanBuffer, argument->buffer) : NULL;
      if (buffer && buffer->format.order == CL_RGBA
          && (kind == PIXEL_UNKNOWN || image_format_get_kind (buffer->format) == kind))
        return &buffer->format;
    }
  return NULL;
}

/* The formats to read the data as, in order. Gives their number. */
static guint
list_defaults (const Planner *planner, const PlanStep *step, const PlanArgument *argument, PixelKind kind,
               const char *text, ImageFormat formats[MAX_CANDIDATES])
{
  static const guint orders[MAX_CANDIDATES] = { CL_RGBA, CL_R, CL_RG };
  if (*text == '@' && is_picture (text))
    {
      formats[0] = (ImageFormat){ CL_RGBA, kinds[kind].picture_types[0] };
      formats[1] = (ImageFormat){ CL_RGBA, kinds[kind].picture_types[1] };
      return 2;
    }

  for (guint i = 0; i < MAX_CANDIDATES; i++)
    formats[i] = (ImageFormat){ orders[i], kinds[kind].type };
  const ImageFormat *earlier = find_format_to_follow (planner->plan, step, kind);
  if (earlier && argument->guessed && !argument->parameter->is_const)
    formats[0] = *earlier;
  return *text == '@' ? MAX_CANDIDATES : 1;
}

/* Takes the first format in which the data has the image's dimensions, or else the first in which it can be read. */
static gboolean
read_pixels (Planner *planner, const char *text, const ImageFormat *formats, guint n_formats, guint dimensions,
             ReadOptions *options, PlanBuffer *buffer, GError **error)
{
  g_autoptr (GError) first_failure = NULL;
  for (guint i = 0; i < n_formats && (buffer->input == NULL || buffer->input->shape.rank != dimensions); i++)
    {
      g_autofree char *key = NULL;
      g_autoptr (Array) pixels = planner_make_array (planner, text, image_format_get_pixel (formats[i]), buffer->name,
                                                     options, &key, i == 0 ? &first_failure : NULL);
      if (pixels == NULL || (buffer->input && pixels->shape.rank != dimensions))
        continue;

      g_clear_pointer (&buffer->input, array_unref);
      g_free (buffer->key);
      buffer->input = g_steal_pointer (&pixels);
      buffer->key = g_steal_pointer (&key);
      buffer->format = formats[i];
    }

  if (buffer->input == NULL)
    g_propagate_error (error, g_steal_pointer (&first_failure));
  return buffer->input != NULL;
}

static gboolean
measure (const Device *device, guint dimensions, PlanBuffer *buffer, GError **error)
{
  const Shape *shape = &buffer->input->shape;
  if (shape->rank > dimensions)
    return refuse (
        error,
        _ ("The data has %u dimensions, but the image has %u. Give it another shape, or a format with more channels."),
        shape->rank, dimensions);

  buffer->image_size = (Range){ dimensions };
  for (guint i = 0; i < dimensions; i++)
    buffer->image_size.sizes[i] = i < shape->rank ? shape->sizes[shape->rank - 1 - i] : 1;
  return image_limits_check_size (device, &buffer->image_size, error);
}

static gboolean
check_format (const Planner *planner, const Parameter *parameter, PixelKind kind, ImageFormat format, GError **error)
{
  if (!image_limits_check_format (planner, parameter, format, error))
    return FALSE;

  g_autofree char *name = image_format_to_string (format);
  if (kind != PIXEL_UNKNOWN && kind != image_format_get_kind (format))
    g_ptr_array_add (
        planner->plan->warnings,
        g_strdup_printf (
            _ ("The image \"%s\" is %s, which is for %s. The kernel uses other functions, whose results are then undefined."),
            parameter->name, name, kinds[image_format_get_kind (format)].functions));
  return TRUE;
}

gboolean
images_fill (Planner *planner, const PlanStep *step, PlanArgument *argument, const char *text, const char *format,
             ReadOptions *options, PlanBuffer *buffer, GError **error)
{
  g_auto (GStrv) parts = g_ascii_strncasecmp (text, PREFIX, strlen (PREFIX)) == 0 ? g_strsplit (text, ":", 3) : NULL;
  if (parts && parts[2] == NULL)
    return refuse (error, _ ("\"%s\" does not have the form %s. An example is %s."), text, "image:FORMAT:SPEC",
                   "image:r-float:zeros:480x640");
  if (parts)
    {
      format = parts[1];
      text = g_strstrip (parts[2]);
    }

  const Parameter *parameter = argument->parameter;
  PixelKind kind = find_kind (planner, step, parameter);
  ImageFormat formats[MAX_CANDIDATES];
  guint n_formats = format ? 1 : list_defaults (planner, step, argument, kind, text, formats);
  guint dimensions = images_count_dimensions (parameter);
  if ((format && !image_format_parse (format, formats, error))
      || !read_pixels (planner, text, formats, n_formats, dimensions, options, buffer, error)
      || !check_format (planner, parameter, kind, buffer->format, error)
      || !measure (planner->device, dimensions, buffer, error))
    return FALSE;

  if (argument->guessed && parts == NULL)
    {
      g_autofree char *name = image_format_to_string (buffer->format), *data = argument->spec;
      argument->spec = g_strconcat (PREFIX, name, ":", data, NULL);
    }
  return TRUE;
}

gboolean
images_check_use (const Planner *planner, const PlanStep *step, const Parameter *parameter, const PlanBuffer *buffer,
                  GError **error)
{
  if (buffer->image_size.dimensions != images_count_dimensions (parameter))
    return refuse (
        error, _ ("\"%s\" was made for a parameter of another type, and cannot also be a %s. Copy it with a kernel."),
        buffer->name, parameter->type_name);
  return parameter->object != OBJECT_IMAGE
         || check_format (planner, parameter, find_kind (planner, step, parameter), buffer->format, error);
}
