/* The matrix of a device's image formats, by image type and access. */

#include "opcl/private.h"

/* In the order of their values, from CL_R and from CL_SNORM_INT8. */
static const char *const channel_orders[] = {
  "CL_R",         "CL_A",         "CL_RG",    "CL_RA",   "CL_RGB",  "CL_RGBA",  "CL_BGRA",          "CL_ARGB",
  "CL_INTENSITY", "CL_LUMINANCE", "CL_Rx",    "CL_RGx",  "CL_RGBx", "CL_DEPTH", "CL_DEPTH_STENCIL", "CL_sRGB",
  "CL_sRGBx",     "CL_sRGBA",     "CL_sBGRA", "CL_ABGR",
};
static const char *const channel_types[] = {
  "CL_SNORM_INT8",      "CL_SNORM_INT16",        "CL_UNORM_INT8",     "CL_UNORM_INT16",  "CL_UNORM_SHORT_565",
  "CL_UNORM_SHORT_555", "CL_UNORM_INT_101010",   "CL_SIGNED_INT8",    "CL_SIGNED_INT16", "CL_SIGNED_INT32",
  "CL_UNSIGNED_INT8",   "CL_UNSIGNED_INT16",     "CL_UNSIGNED_INT32", "CL_HALF_FLOAT",   "CL_FLOAT",
  "CL_UNORM_INT24",     "CL_UNORM_INT_101010_2",
};

#define N_IMAGE_TYPES 6

typedef struct
{
  cl_image_format format;
  guint accesses[N_IMAGE_TYPES]; /* a bit for each of attribute_image_accesses */
} FormatRow;

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  const cl_image_format *a = first, *b = second;

  if (a->image_channel_order != b->image_channel_order)
    return a->image_channel_order < b->image_channel_order ? -1 : 1;
  return (a->image_channel_data_type > b->image_channel_data_type)
         - (a->image_channel_data_type < b->image_channel_data_type);
}

static FormatRow *
ensure_row (GArray *rows, cl_image_format format)
{
  guint i = 0;

  while (i < rows->len && compare_rows (&g_array_index (rows, FormatRow, i), &format) < 0)
    i++;
  if (i == rows->len || compare_rows (&g_array_index (rows, FormatRow, i), &format) != 0)
    g_array_insert_vals (rows, i, &(FormatRow){ format }, 1);
  return &g_array_index (rows, FormatRow, i);
}

/* Drivers refuse a type or an access that they lack, which leaves its cells empty. */
static void
add_formats (GArray *rows, cl_context context, guint type, guint access)
{
  cl_mem_object_type image_type = attribute_image_types[type].value;
  cl_mem_flags flags = attribute_image_accesses[access].value;
  cl_uint count = 0;

  if (clGetSupportedImageFormats (context, flags, image_type, 0, NULL, &count) != CL_SUCCESS)
    return;

  g_autofree cl_image_format *formats = g_try_new0 (cl_image_format, count);
  if (formats != NULL && clGetSupportedImageFormats (context, flags, image_type, count, formats, NULL) == CL_SUCCESS)
    for (guint i = 0; i < count; i++)
      ensure_row (rows, formats[i])->accesses[type] |= 1 << access;
}

static void
add_all_formats (GArray *rows, OpclDevice *device, cl_context context)
{
  guint version = opcl_device_get_version (device);
  gboolean reads_and_writes =
      version >= 200 && opcl_device_query_number (device, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS) > 0;

  for (guint type = 0; type < N_IMAGE_TYPES; type++)
    {
      cl_mem_object_type image_type = attribute_image_types[type].value;
      if (version < 120 && image_type != CL_MEM_OBJECT_IMAGE2D && image_type != CL_MEM_OBJECT_IMAGE3D)
        continue;

      for (guint access = 0; attribute_image_accesses[access].text != NULL; access++)
        if (reads_and_writes || attribute_image_accesses[access].value != CL_MEM_KERNEL_READ_AND_WRITE)
          add_formats (rows, context, type, access);
    }
}

static char *
name_constant (const char *const *names, gsize count, cl_uint first, cl_uint value)
{
  return value - first < count ? g_strdup (names[value - first]) : g_strdup_printf ("0x%X", value);
}

static gboolean
find_constant (const char *const *names, gsize count, cl_uint first, const char *name, cl_uint *value)
{
  for (guint i = 0; i < count; i++)
    if (g_str_equal (names[i], name))
      {
        *value = first + i;
        return TRUE;
      }
  return FALSE;
}

gboolean
opcl_image_format_parse (const char *name, cl_image_format *format, GError **error)
{
  g_auto (GStrv) words = g_strsplit (name, " ", 2);

  return (g_strv_length (words) == 2
          && find_constant (channel_orders, G_N_ELEMENTS (channel_orders), CL_R, words[0], &format->image_channel_order)
          && find_constant (channel_types, G_N_ELEMENTS (channel_types), CL_SNORM_INT8, words[1],
                            &format->image_channel_data_type))
         || opcl_fail (
             error, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
             _ ("\"%s\" is not an image format. Give a channel order and a channel type, such as \"CL_RGBA CL_FLOAT\"."),
             name);
}

static GVariant *
row_to_entry (const FormatRow *row)
{
  GVariantBuilder cells = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));

  for (guint type = 0; type < N_IMAGE_TYPES; type++)
    {
      g_autoptr (GString) words = g_string_new (NULL);
      for (guint access = 0; attribute_image_accesses[access].text != NULL; access++)
        if (row->accesses[type] & (1 << access))
          g_string_append (words->len > 0 ? g_string_append_c (words, ' ') : words,
                           attribute_image_accesses[access].text);
      if (words->len > 0)
        g_variant_builder_add (&cells, "{ss}", attribute_image_types[type].text, words->str);
    }

  g_autofree char *order =
      name_constant (channel_orders, G_N_ELEMENTS (channel_orders), CL_R, row->format.image_channel_order);
  g_autofree char *data_type =
      name_constant (channel_types, G_N_ELEMENTS (channel_types), CL_SNORM_INT8, row->format.image_channel_data_type);
  g_autofree char *name = g_strjoin (" ", order, data_type, NULL);
  return g_variant_new ("{sa{ss}}", name, &cells);
}

/* A context answers for its devices together, so a device with siblings needs one of its own. */
static gboolean
ask_driver (GArray *rows, OpclDevice *device, GError **error)
{
  OpclPlatform *platform = opcl_device_get_platform (device);

  if (opcl_platform_get_devices (platform, NULL)->len == 1)
    {
      g_autoptr (OpclContext) shared = opcl_platform_open_context (platform, error);
      if (shared != NULL)
        add_all_formats (rows, device, opcl_context_get_handle (shared));
      return shared != NULL;
    }

  cl_context_properties properties[] = { CL_CONTEXT_PLATFORM,
                                         (cl_context_properties) opcl_platform_get_handle (platform), 0 };
  cl_device_id handle = opcl_device_get_handle (device);
  cl_int status;
  cl_context own = clCreateContext (properties, 1, &handle, NULL, NULL, &status);
  if (!opcl_check (status, "clCreateContext", error))
    return FALSE;

  add_all_formats (rows, device, own);
  clReleaseContext (own);
  return TRUE;
}

/**
 * opcl_device_query_image_formats:
 * @self: an #OpclDevice
 * @error: return location for an error
 *
 * Gives the kinds of access by format and image type: `{"CL_RGBA CL_FLOAT": {"image2d_t": "read write read_write"}}`.
 * `read_write` is both in one kernel.
 *
 * Returns: (transfer full): `a{sa{ss}}`, which is empty for a device without images
 */
GVariant *
opcl_device_query_image_formats (OpclDevice *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_DEVICE (self), NULL);

  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (FormatRow));
  if (opcl_device_query_number (self, CL_DEVICE_IMAGE_SUPPORT) && !ask_driver (rows, self, error))
    return NULL;

  GVariantBuilder matrix = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{sa{ss}}"));
  for (guint i = 0; i < rows->len; i++)
    g_variant_builder_add_value (&matrix, row_to_entry (&g_array_index (rows, FormatRow, i)));
  return g_variant_ref_sink (g_variant_builder_end (&matrix));
}
