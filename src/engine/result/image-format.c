#include "engine/result/image-format.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"

#define NAMED(constant) constant, #constant

typedef struct
{
  guint value;
  const char *cl_name, *name;
  guint n_channels; /* of an order; for a type, 1 if it packs all channels into one number */
  Scalar scalar;    /* of a type */
  PixelKind kind;
} Term;

static const Term orders[] = {
  { NAMED (CL_R), "r", 1 },
  { NAMED (CL_A), "a", 1 },
  { NAMED (CL_RG), "rg", 2 },
  { NAMED (CL_RA), "ra", 2 },
  { NAMED (CL_RGB), "rgb", 3 },
  { NAMED (CL_RGBA), "rgba", 4 },
  { NAMED (CL_BGRA), "bgra", 4 },
  { NAMED (CL_ARGB), "argb", 4 },
  { NAMED (CL_ABGR), "abgr", 4 },
  { NAMED (CL_sRGBA), "srgba", 4 },
  { NAMED (CL_sBGRA), "sbgra", 4 },
  { NAMED (CL_INTENSITY), "intensity", 1 },
  { NAMED (CL_LUMINANCE), "luminance", 1 },
  { 0 },
};

static const Term types[] = {
  { NAMED (CL_UNORM_INT8), "unorm8", 0, SCALAR_UCHAR, PIXEL_FLOAT },
  { NAMED (CL_UNORM_INT16), "unorm16", 0, SCALAR_USHORT, PIXEL_FLOAT },
  { NAMED (CL_SNORM_INT8), "snorm8", 0, SCALAR_CHAR, PIXEL_FLOAT },
  { NAMED (CL_SNORM_INT16), "snorm16", 0, SCALAR_SHORT, PIXEL_FLOAT },
  { NAMED (CL_HALF_FLOAT), "half", 0, SCALAR_HALF, PIXEL_FLOAT },
  { NAMED (CL_FLOAT), "float", 0, SCALAR_FLOAT, PIXEL_FLOAT },
  { NAMED (CL_SIGNED_INT8), "int8", 0, SCALAR_CHAR, PIXEL_SIGNED },
  { NAMED (CL_SIGNED_INT16), "int16", 0, SCALAR_SHORT, PIXEL_SIGNED },
  { NAMED (CL_SIGNED_INT32), "int32", 0, SCALAR_INT, PIXEL_SIGNED },
  { NAMED (CL_UNSIGNED_INT8), "uint8", 0, SCALAR_UCHAR, PIXEL_UNSIGNED },
  { NAMED (CL_UNSIGNED_INT16), "uint16", 0, SCALAR_USHORT, PIXEL_UNSIGNED },
  { NAMED (CL_UNSIGNED_INT32), "uint32", 0, SCALAR_UINT, PIXEL_UNSIGNED },
  { NAMED (CL_UNORM_SHORT_565), "unorm565", 1, SCALAR_USHORT, PIXEL_FLOAT },
  { NAMED (CL_UNORM_SHORT_555), "unorm555", 1, SCALAR_USHORT, PIXEL_FLOAT },
  { NAMED (CL_UNORM_INT_101010), "unorm101010", 1, SCALAR_UINT, PIXEL_FLOAT },
  { 0 },
};

static const Term *
find_value (const Term *term, guint value)
{
  while (term->value != value)
    term++;
  return term;
}

/* 0 where there is none. */
static guint
find_name (const Term *term, const char *name)
{
  while (term->value && g_ascii_strcasecmp (name, term->name) != 0 && g_ascii_strcasecmp (name, term->cl_name) != 0)
    term++;
  return term->value;
}

static char *
list_names (const Term *terms)
{
  GString *names = g_string_new (NULL);
  for (const Term *term = terms; term->value; term++)
    g_string_append_printf (names, names->len ? ", %s" : "%s", term->name);
  return g_string_free (names, FALSE);
}

gboolean
image_format_parse (const char *text, ImageFormat *format, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_auto (GStrv) words = g_strsplit_set (trimmed, "-, ", 2);
  *format = (ImageFormat){ 0 };
  if (words[0] && words[1])
    *format = (ImageFormat){ find_name (orders, words[0]), find_name (types, g_strstrip (words[1])) };
  if (format->order && format->type)
    return TRUE;

  g_autofree char *order_names = list_names (orders), *type_names = list_names (types);
  return refuse (
      error,
      _ ("\"%s\" is not an image format. Write the channels and their type, as in rgba-unorm8. The channels are one of: %s. The type is one of: %s."),
      trimmed, order_names, type_names);
}

char *
image_format_to_string (ImageFormat self)
{
  return g_strjoin ("-", find_value (orders, self.order)->name, find_value (types, self.type)->name, NULL);
}

const ElementType *
image_format_get_pixel (ImageFormat self)
{
  const Term *type = find_value (types, self.type);
  return element_type_get (type->scalar, type->n_channels ? 1 : find_value (orders, self.order)->n_channels);
}

PixelKind
image_format_get_kind (ImageFormat self)
{
  return find_value (types, self.type)->kind;
}

const char *
image_format_get_order_name (ImageFormat self)
{
  return find_value (orders, self.order)->cl_name;
}

const char *
image_format_get_type_name (ImageFormat self)
{
  return find_value (types, self.type)->cl_name;
}
