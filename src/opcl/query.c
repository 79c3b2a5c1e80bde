/* Asks the driver for values of unknown size, and gives them the raw forms of the attribute table. */

#include "opcl/private.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <string.h>

static cl_int
get_platform_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  return clGetPlatformInfo (info->handle, id, size, value, size_out);
}

static cl_int
get_device_info (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out)
{
  return clGetDeviceInfo (info->handle, id, size, value, size_out);
}

OpclInfo
opcl_platform_info (cl_platform_id handle)
{
  return (OpclInfo){ "clGetPlatformInfo", get_platform_info, handle };
}

OpclInfo
opcl_device_info (cl_device_id handle)
{
  return (OpclInfo){ "clGetDeviceInfo", get_device_info, handle };
}

/* The value is followed by zeros, so that a string ends and a short number can be read whatever the driver wrote. */
static gpointer
fetch (OpclInfo info, cl_uint id, gsize *size, GError **error)
{
  *size = 0;
  if (!opcl_check (info.get (&info, id, 0, NULL, size), info.call, error))
    return NULL;

  g_autofree gpointer data = *size < G_MAXINT ? g_try_malloc0 (*size + sizeof (guint64)) : NULL;
  cl_int status = data == NULL ? CL_OUT_OF_HOST_MEMORY
                  : *size == 0 ? CL_SUCCESS
                               : info.get (&info, id, *size, data, NULL);
  return opcl_check (status, info.call, error) ? g_steal_pointer (&data) : NULL;
}

char *
opcl_info_dup_string (OpclInfo info, cl_uint id)
{
  gsize size;
  g_autofree char *text = fetch (info, id, &size, NULL);

  return text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

char *
opcl_info_dup_name (OpclInfo info, cl_uint id)
{
  char *text = opcl_info_dup_string (info, id);

  return text != NULL ? g_strstrip (text) : g_strdup ("");
}

guint
opcl_info_get_version (OpclInfo info, cl_uint id)
{
  g_autofree char *text = opcl_info_dup_name (info, id);
  guint major, minor;

  return sscanf (text, "OpenCL %2u.%1u", &major, &minor) == 2 ? major * 100 + minor * 10 : 100;
}

static GVariant *
decode_device_names (const cl_device_id *devices, gsize count)
{
  GString *names = g_string_new (NULL);

  for (gsize i = 0; i < count && devices[i] != NULL; i++)
    {
      g_autofree char *name = opcl_info_dup_name (opcl_device_info (devices[i]), CL_DEVICE_NAME);
      g_string_append_printf (names, "%s%s", i > 0 ? "; " : "", name);
    }
  return g_variant_new_take_string (g_string_free (names, FALSE));
}

static GVariant *
decode_string_pointers (const char *const *strings, gsize count)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (gsize i = 0; i < count && strings[i] != NULL; i++)
    g_string_append_printf (words, "%s%s", i > 0 ? " " : "", strings[i]);
  return g_variant_new_take_string (g_utf8_make_valid (words->str, -1));
}

/* @width is that of a cl_uint or of a size_t. */
static GVariant *
decode_list (gconstpointer items, gsize count, gsize width)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("at"));

  for (gsize i = 0; i < count; i++)
    {
      guint64 item = width == sizeof (cl_uint) ? ((const cl_uint *) items)[i] : ((const gsize *) items)[i];
      g_variant_builder_add (&list, "t", item);
    }
  return g_variant_builder_end (&list);
}

static GVariant *
decode_booleans (const cl_bool *booleans, gsize count)
{
  guint64 flags = 0;

  for (gsize i = 0; i < MIN (count, 64); i++)
    flags |= (guint64) (booleans[i] != CL_FALSE) << i;
  return g_variant_new_uint64 (flags);
}

static GVariant *
decode_amd_topology (gconstpointer data, gsize size)
{
  const struct
  {
    cl_uint is_pci;
    cl_uchar unused[17], bus, device, function;
  } *topology = data;

  if (size < sizeof *topology || topology->is_pci != 1)
    return decode_list (NULL, 0, sizeof (cl_uint));
  return decode_list ((const cl_uint[]){ 0, topology->bus, topology->device, topology->function }, 4, sizeof (cl_uint));
}

static GVariant *
decode_queue_families (const cl_queue_family_properties_intel *families, gsize count)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *name = g_utf8_make_valid (families[i].name, strnlen (families[i].name, sizeof families[i].name));
      g_string_append_printf (text, "%s%s count=%u properties=0x%llx capabilities=0x%llx", i > 0 ? "; " : "", name,
                              families[i].count, (unsigned long long) families[i].properties,
                              (unsigned long long) families[i].capabilities);
    }
  return g_variant_new_take_string (g_string_free (text, FALSE));
}

static GVariant *
decode_name_versions (const cl_name_version *items, gsize count)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(su)"));

  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *name = g_utf8_make_valid (items[i].name, strnlen (items[i].name, sizeof items[i].name));
      g_variant_builder_add (&list, "(su)", name, items[i].version);
    }
  return g_variant_builder_end (&list);
}

static GVariant *
decode (AttributeKind kind, gconstpointer data, gsize size)
{
  guint64 number = size == sizeof (cl_uint) ? *(const cl_uint *) data : *(const cl_ulong *) data;
  const gsize *words = data;
  gsize n_words = size / sizeof (gsize);

  switch (kind)
    {
    case ATTRIBUTE_KIND_BOOLEAN:
      return g_variant_new_boolean (number != 0);
    case ATTRIBUTE_KIND_STRING:
    case ATTRIBUTE_KIND_WORDS:
      return g_variant_new_take_string (g_strstrip (g_utf8_make_valid (data, -1)));
    case ATTRIBUTE_KIND_PLATFORM:
      return g_variant_new_take_string (
          opcl_info_dup_name (opcl_platform_info (*(const cl_platform_id *) data), CL_PLATFORM_NAME));
    case ATTRIBUTE_KIND_DEVICES:
      return decode_device_names (data, n_words);
    case ATTRIBUTE_KIND_BOOLEANS:
      return decode_booleans (data, size / sizeof (cl_bool));
    case ATTRIBUTE_KIND_UINTS:
    case ATTRIBUTE_KIND_CONSTANTS:
    case ATTRIBUTE_KIND_PCI_ADDRESS:
      return decode_list (data, size / sizeof (cl_uint), sizeof (cl_uint));
    case ATTRIBUTE_KIND_AMD_TOPOLOGY:
      return decode_amd_topology (data, size);
    case ATTRIBUTE_KIND_QUEUE_FAMILIES:
      return decode_queue_families (data, size / sizeof (cl_queue_family_properties_intel));
    case ATTRIBUTE_KIND_NUMBERS:
    case ATTRIBUTE_KIND_SIZES:
      return decode_list (words, n_words, sizeof (gsize));
    case ATTRIBUTE_KIND_PROPERTIES:
      return decode_list (words, n_words > 0 && words[n_words - 1] == 0 ? n_words - 1 : n_words, sizeof (gsize));
    case ATTRIBUTE_KIND_NAME_VERSIONS:
      return decode_name_versions (data, size / sizeof (cl_name_version));
    case ATTRIBUTE_KIND_ID:
      return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, data, size, 1);
    default:
      return g_variant_new_uint64 (number);
    }
}

static GVariant *
query_row (OpclInfo info, const Attribute *row, GError **error)
{
  gsize size;
  g_autofree gpointer data = fetch (info, row->id, &size, error);

  if (data == NULL)
    return NULL;
  return g_variant_ref_sink (row->as_pointers ? decode_string_pointers (data, size / sizeof (char *))
                                              : decode (row->kind, data, size));
}

GVariant *
opcl_info_query (OpclInfo info, AttributeOwner owner, cl_uint id, GError **error)
{
  const Attribute *row = attribute_find_by_id (owner, id);

  if (row != NULL)
    return query_row (info, row, error);

  opcl_fail (error, CL_INVALID_VALUE, _ ("libopcl does not know the attribute 0x%X. Call %s with the raw handle."), id,
             info.call);
  return NULL;
}

GVariant *
opcl_info_query_all (OpclInfo info, AttributeOwner owner, guint version, const char *extensions, GVariant **failures)
{
  GVariantBuilder values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_VARDICT);
  g_auto (GVariantBuilder) failed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));

  for (guint i = 0; i < attribute_count (); i++)
    {
      const Attribute *row = attribute_at (i);

      if (attribute_group_get_owner (row->group) != owner || !attribute_applies (row, version, extensions))
        continue;

      g_autoptr (GError) error = NULL;
      g_autoptr (GVariant) value = query_row (info, row, &error);
      if (value != NULL)
        g_variant_builder_add (&values, "{sv}", row->cl_name, value);
      else
        g_variant_builder_add (&failed, "{ss}", row->cl_name, opcl_status_get_name (error->code));
    }

  if (failures != NULL)
    *failures = g_variant_ref_sink (g_variant_builder_end (&failed));
  return g_variant_ref_sink (g_variant_builder_end (&values));
}
