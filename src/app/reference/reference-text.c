#include "app/reference/reference-text.h"

#include <glib/gi18n.h>

#define OPTIONAL_FROM 3.0

static gboolean
has_feature (const Device *device, const char *feature)
{
  g_autoptr (GVariantIter) features = NULL;
  g_variant_lookup (device->properties, "CL_DEVICE_OPENCL_C_FEATURES", "a(su)", &features);
  for (const char *name; features && g_variant_iter_next (features, "(&su)", &name, NULL);)
    if (g_str_equal (name, feature))
      return TRUE;
  return FALSE;
}

static gboolean
meets (const Device *device, const char *condition)
{
  const char *claimed = device_get_string (device, "CL_DEVICE_VERSION");
  double version = g_ascii_strtod (claimed + strcspn (claimed, "0123456789"), NULL);

  char *name;
  double needed = g_ascii_strtod (condition, &name);
  name += *name == ' ';
  if (*name == '\0' || (needed > 0 && version < OPTIONAL_FROM))
    return version >= needed;
  return device_has_extension (device, name) || has_feature (device, name) || device_get_number (device, name) != 0
         || *device_get_string (device, name) != '\0';
}

static gboolean
append_mark (const GMatchInfo *match, GString *text, gpointer device)
{
  g_autofree char *condition = g_match_info_fetch (match, 1);
  if (device)
    g_string_append_printf (text, meets (device, condition) ? "**%s**" : "*%s*",
                            meets (device, condition) ? _ ("Yes:") : _ ("No:"));
  return FALSE;
}

char *
reference_read_page (const char *name, const Device *device)
{
  g_autofree char *path = g_strdup_printf ("/org/opcl/Studio/reference/%s.md", name);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (GRegex) condition = g_regex_new ("\\[\\[(.+?)\\]\\]", 0, 0, NULL);
  return g_regex_replace_eval (condition, g_bytes_get_data (text, NULL), -1, 0, 0, append_mark, (gpointer) device,
                               NULL);
}
