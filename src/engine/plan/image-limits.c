#include "engine/plan/image-limits.h"

#include <glib/gi18n.h>

#include "base/fault.h"

static const char *const access_words[] = {
  [OBJECT_ACCESS_NONE] = "read",
  [OBJECT_ACCESS_READ] = "read",
  [OBJECT_ACCESS_WRITE] = "write",
  [OBJECT_ACCESS_READ_WRITE] = "read_write",
};

static gboolean
allows (GVariant *cells, const Parameter *parameter)
{
  const char *cell = "";
  g_variant_lookup (cells, parameter->type_name, "&s", &cell);
  g_auto (GStrv) words = g_strsplit (cell, " ", -1);
  return g_strv_contains ((const char *const *) words, access_words[parameter->access]);
}

gboolean
image_limits_check_format (const Planner *planner, const Parameter *parameter, ImageFormat format, GError **error)
{
  const Device *device = planner->device;
  const GPtrArray *matrices = planner->get_image_formats (planner->data, error);
  if (matrices == NULL)
    return FALSE;

  g_autoptr (GString) offers = g_string_new (NULL);
  GVariant *matrix = device->number < matrices->len ? matrices->pdata[device->number] : NULL;
  for (gsize i = 0; matrix && i < g_variant_n_children (matrix); i++)
    {
      const char *cl_name;
      g_autoptr (GVariant) cells = NULL;
      ImageFormat offered;
      g_variant_get_child (matrix, i, "{&s@a{ss}}", &cl_name, &cells);
      if (!allows (cells, parameter) || !image_format_parse (cl_name, &offered, NULL))
        continue;
      if (offered.order == format.order && offered.type == format.type)
        return TRUE;

      g_autofree char *name = image_format_to_string (offered);
      g_string_append_printf (offers, offers->len ? ", %s" : "%s", name);
    }

  g_autofree char *wanted = image_format_to_string (format), *declaration = parameter_to_string (parameter);
  if (offers->len == 0)
    return refuse (error, _ ("This device has no format for \"%s\". Use another device, or a buffer."), declaration);
  return refuse (error, _ ("This device has no format %s for \"%s\". Choose one of: %s."), wanted, declaration,
                 offers->str);
}

gboolean
image_limits_check_size (const Device *device, const Range *size, GError **error)
{
  static const char *const names[2][3] = {
    { "CL_DEVICE_IMAGE2D_MAX_WIDTH", "CL_DEVICE_IMAGE2D_MAX_HEIGHT" },
    { "CL_DEVICE_IMAGE3D_MAX_WIDTH", "CL_DEVICE_IMAGE3D_MAX_HEIGHT", "CL_DEVICE_IMAGE3D_MAX_DEPTH" },
  };
  Range largest = { size->dimensions };
  gboolean fits = TRUE;
  for (guint i = 0; i < size->dimensions; i++)
    {
      largest.sizes[i] = device_get_number (device, names[size->dimensions == 3][i]);
      fits &= largest.sizes[i] == 0 || size->sizes[i] <= largest.sizes[i];
    }
  if (fits)
    return TRUE;

  Shape given = range_to_shape (size), most = range_to_shape (&largest);
  g_autofree char *given_text = shape_to_string (&given), *most_text = shape_to_string (&most);
  return refuse (error, _ ("The image is %s, but this device allows %s at most. Use a smaller one, or a buffer."),
                 given_text, most_text);
}
