#include "engine/report/summary.h"

#include <glib/gi18n.h>

#include "opcl/attributes/attributes.h"

typedef struct
{
  const char *label;
  const char *cl_name;
  gboolean is_feature; /* the device has it where the value is true, not zero, or holds @word */
  const char *word;
  const char *extension; /* brings the feature whatever the value */
} Fact;
static const Fact facts[] = {
  { N_ ("Type"), "CL_DEVICE_TYPE" },
  { N_ ("Vendor"), "CL_DEVICE_VENDOR" },
  { N_ ("Version"), "CL_DEVICE_VERSION" },
  { N_ ("Language"), "CL_DEVICE_OPENCL_C_VERSION" },
  { N_ ("Driver version"), "CL_DRIVER_VERSION" },
  { N_ ("Compute units"), "CL_DEVICE_MAX_COMPUTE_UNITS" },
  { N_ ("Clock"), "CL_DEVICE_MAX_CLOCK_FREQUENCY" },
  { N_ ("Global memory"), "CL_DEVICE_GLOBAL_MEM_SIZE" },
  { N_ ("Largest buffer"), "CL_DEVICE_MAX_MEM_ALLOC_SIZE" },
  { N_ ("Local memory"), "CL_DEVICE_LOCAL_MEM_SIZE" },
  { N_ ("Largest work-group"), "CL_DEVICE_MAX_WORK_GROUP_SIZE" },
  { N_ ("Work-group limits"), "CL_DEVICE_MAX_WORK_ITEM_SIZES" },
  { N_ ("Doubles"), "CL_DEVICE_DOUBLE_FP_CONFIG", TRUE, .extension = "cl_khr_fp64" },
  { N_ ("Halves"), "CL_DEVICE_HALF_FP_CONFIG", TRUE, .extension = "cl_khr_fp16" },
  { N_ ("Images"), "CL_DEVICE_IMAGE_SUPPORT", TRUE },
  { N_ ("SPIR-V"), "CL_DEVICE_IL_VERSION", TRUE, .word = "SPIR-V" },
};

static gboolean
grants (const Fact *fact, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_BOOLEAN))
    return g_variant_get_boolean (value);
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_UINT64))
    return g_variant_get_uint64 (value) != 0;
  return fact->word && g_variant_is_of_type (value, G_VARIANT_TYPE_STRING)
         && strstr (g_variant_get_string (value, NULL), fact->word) != NULL;
}

static void
summary_line_clear (gpointer data)
{
  g_free (((SummaryLine *) data)->text);
}

GArray *
device_summarize (const Properties *device)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (SummaryLine));
  g_array_set_clear_func (lines, summary_line_clear);

  g_autofree char *extensions = NULL;
  g_variant_lookup (device->values, "CL_DEVICE_EXTENSIONS", "s", &extensions);

  for (const Fact *fact = facts; fact < facts + G_N_ELEMENTS (facts); fact++)
    {
      g_autoptr (GVariant) value = g_variant_lookup_value (device->values, fact->cl_name, NULL);
      SummaryLine line = { _ (fact->label) };

      if (fact->is_feature)
        {
          gboolean has = (value && grants (fact, value))
                         || (fact->extension && attribute_words_contain (extensions, fact->extension));
          line.kind = has ? SUMMARY_YES : SUMMARY_NO;
          line.text = g_strdup (has ? _ ("yes") : _ ("no"));
        }
      else if (value)
        line.text = attribute_format (attribute_find (fact->cl_name), value);
      else
        continue;
      g_array_append_val (lines, line);
    }
  return lines;
}
