#include "engine/explain/requirements.h"

#include <glib/gi18n.h>

#include "engine/explain/hints.h"

#define COLLECTIVE "(?:all|any|broadcast|(?:reduce|scan_inclusive|scan_exclusive)_(?:add|min|max))"
#define OPERATION "(?:add|mul|min|max|(?:logical_)?(?:and|or|xor))"

typedef struct
{
  const char *pattern;   /* its first group that matches is the word */
  guint version;         /* the first OpenCL C that has it */
  const char *feature;   /* what it takes from 3.0 on, or NULL */
  const char *extension; /* what it takes in any version, or NULL */
} Requirement;

/* The first that matches counts. The names are exact, so that a slip is not put down to the device. */
static const Requirement requirements[] = {
  { UNKNOWN ("(work_group_" COLLECTIVE ")"), 200, "__opencl_c_work_group_collective_functions" },
  { UNKNOWN ("(to_(?:global|local|private)|get_fence|(?:__)?generic)"), 200, "__opencl_c_generic_address_space" },
  { "does not support the '((?:__)?generic)'", 200, "__opencl_c_generic_address_space" },
  { UNKNOWN (
        "(pipe|reserve_id_t|is_valid_reserve_id|get_pipe_(?:num|max)_packets|(?:(?:(?:work|sub)_group_)?(?:reserve|commit)_)?(?:read|write)_pipe)") "|does not support the '(pipe)'",
    200, "__opencl_c_pipes" },
  { UNKNOWN (
        "(enqueue_(?:kernel|marker)|get_default_queue|ndrange_(?:[123]D|t)|queue_t|clk_event_t|(?:retain|release|create_user|is_valid)_event|CLK_ENQUEUE_FLAGS_\\w+)"),
    200, "__opencl_c_device_enqueue" },
  { "access qualifier '?((?:__)?read_write)'? can ?not be used", 200, "__opencl_c_read_write_images" },
  { UNKNOWN (
        "(memory_order_seq_cst|atomic_(?:load|store|exchange|compare_exchange_(?:strong|weak)|fetch_(?:add|sub|or|xor|and|min|max)|flag_(?:test_and_set|clear)))"),
    200, "__opencl_c_atomic_order_seq_cst" },
  { UNKNOWN ("(memory_scope_device)"), 200, "__opencl_c_atomic_scope_device" },
  { UNKNOWN ("(memory_scope_all_(?:svm_)?devices)"), 200, "__opencl_c_atomic_scope_all_devices" },
  { UNKNOWN ("(atomic_(?:u?long|double))"), 200, NULL, "cl_khr_int64_extended_atomics" },
  { UNKNOWN (
        "(atomic_(?:u?int|float|flag|u?intptr_t|size_t|ptrdiff_t|init|work_item_fence|(?:load|store|exchange|compare_exchange_(?:strong|weak)|fetch_(?:add|sub|or|xor|and|min|max)|flag_(?:test_and_set|clear))_explicit)"
        "|ATOMIC_(?:VAR|FLAG)_INIT|memory_order(?:_relaxed|_acquire|_release|_acq_rel)?|memory_scope(?:_work_item|_work_group)?"
        "|work_group_barrier|get_(?:global|local)_linear_id|get_enqueued_local_size|ctz)"),
    200 },
  { UNKNOWN (
        "(sub_group_(?:barrier|" COLLECTIVE
        ")|get_(?:(?:max_)?sub_group_size|(?:enqueued_)?num_sub_groups|sub_group_(?:local_)?id)|memory_scope_sub_group)"),
    200, "__opencl_c_subgroups", "cl_khr_subgroups" },
  { UNKNOWN ("(sub_group_shuffle(?:_xor)?)"), 200, NULL, "cl_khr_subgroup_shuffle" },
  { UNKNOWN ("(sub_group_shuffle_(?:up|down))"), 200, NULL, "cl_khr_subgroup_shuffle_relative" },
  { UNKNOWN ("(sub_group_(?:elect|non_uniform_(?:all|any|all_equal)))"), 200, NULL,
    "cl_khr_subgroup_non_uniform_vote" },
  { UNKNOWN (
        "(sub_group_(?:(?:inverse_)?ballot(?:_bit_extract|_bit_count|_(?:in|ex)clusive_scan|_find_[lm]sb)?|non_uniform_broadcast|broadcast_first)|get_sub_group_(?:eq|[gl][et])_mask)"),
    200, NULL, "cl_khr_subgroup_ballot" },
  { UNKNOWN ("(sub_group_non_uniform_(?:reduce|scan_(?:in|ex)clusive)_" OPERATION ")"), 200, NULL,
    "cl_khr_subgroup_non_uniform_arithmetic" },
  { UNKNOWN ("(sub_group_clustered_reduce_" OPERATION ")"), 200, NULL, "cl_khr_subgroup_clustered_reduce" },
  { UNKNOWN ("(sub_group_(?:clustered_)?rotate)"), 200, NULL, "cl_khr_subgroup_rotate" },
  { UNKNOWN ("(intel_sub_group_(?:shuffle(?:_up|_down|_xor)?|block_(?:read|write)[248]?))"), 120, NULL,
    "cl_intel_subgroups" },
  { UNKNOWN ("(bit_reverse|bitfield_(?:insert|extract_(?:un)?signed))"), 100, NULL, "cl_khr_extended_bit_ops" },
  { UNKNOWN ("(dot_acc_sat|dot_(?:acc_sat_)?4x8packed_\\w+)"), 100, NULL, "cl_khr_integer_dot_product" },
  { UNKNOWN ("(clock_read_(?:hilo_)?(?:device|work_group|sub_group))"), 100, NULL, "cl_khr_kernel_clock" },
  { UNKNOWN ("(printf|popcount)"), 120 },
};

static const GRegex *
get_regex (gsize index)
{
  static GRegex *compiled[G_N_ELEMENTS (requirements)];

  if (g_once_init_enter (&compiled[index]))
    g_once_init_leave (&compiled[index], g_regex_new (requirements[index].pattern, 0, 0, NULL));
  return compiled[index];
}

guint
requirements_read_version (const Device *device, const char *property)
{
  const char *digits = strpbrk (device_get_string (device, property), "0123456789");
  if (digits == NULL || digits[1] != '.' || !g_ascii_isdigit (digits[2]))
    return 120;
  return 100 * g_ascii_digit_value (digits[0]) + 10 * g_ascii_digit_value (digits[2]);
}

/* The specification's default is the device's newest 1.x, but PoCL starts from 3.0. */
const Language *
requirements_get_language (const Sources *sources, const Device *device)
{
  const Language *chosen = language_find ((const char *const *) sources->options);
  if (chosen || device == NULL)
    return chosen ? chosen : language_from_version (120);
  if (g_str_equal (device->driver, "pocl") && requirements_read_version (device, "CL_DEVICE_VERSION") >= 300)
    return language_from_version (300);
  return language_from_version (MIN (requirements_read_version (device, "CL_DEVICE_OPENCL_C_VERSION"), 120));
}

/* Whether a property that lists names and versions has @name, or else @version. */
static gboolean
is_listed (const Device *device, const char *property, const char *name, guint version)
{
  g_autoptr (GVariantIter) entries = NULL;
  const char *listed;
  g_variant_lookup (device->properties, property, "a(su)", &entries);
  for (guint packed; entries && g_variant_iter_next (entries, "(&su)", &listed, &packed);)
    if (name ? g_str_equal (listed, name) : 100 * (packed >> 22) + 10 * (packed >> 12 & 0x3ff) == version)
      return TRUE;
  return FALSE;
}

/* A device of OpenCL 3.0 may lack 2.0, and must have 3.0. */
static gboolean
accepts (const Device *device, guint version)
{
  return version <= requirements_read_version (device, "CL_DEVICE_OPENCL_C_VERSION")
         || is_listed (device, "CL_DEVICE_OPENCL_C_ALL_VERSIONS", NULL, version)
         || (version == 300 && requirements_read_version (device, "CL_DEVICE_VERSION") >= 300);
}

static const guint versions[] = { 100, 110, 120, 200, 300, 310 };

static const char *
get_number (guint version)
{
  return language_from_version (version)->name + strlen ("CL");
}

static char *
list_accepted (const Device *device)
{
  GString *list = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
    if (accepts (device, versions[i]))
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", get_number (versions[i]));
  return g_string_free (list, FALSE);
}

/* Where a requirement has both a feature and an extension, either will do. */
static gboolean
is_met (const Requirement *self, const Device *device, guint version)
{
  gboolean has_feature =
      self->feature && version >= 300 && is_listed (device, "CL_DEVICE_OPENCL_C_FEATURES", self->feature, 0);
  if (version < self->version)
    return FALSE;
  if (self->extension)
    return has_feature || device_has_extension (device, self->extension);
  return has_feature || self->feature == NULL || version < 300;
}

static char *
describe_need (const Requirement *self, const char *word)
{
  if (self->extension && self->feature)
    return g_strdup_printf (_ ("%s needs OpenCL C 2.0 with %s, or 3.0 with the feature %s."), word, self->extension,
                            self->feature);
  if (self->extension)
    return g_strdup_printf (_ ("%s needs the extension %s, in OpenCL C %s or later."), word, self->extension,
                            get_number (self->version));
  if (self->feature)
    return g_strdup_printf (_ ("%s needs OpenCL C 2.0, or 3.0 with the feature %s."), word, self->feature);
  return g_strdup_printf (_ ("%s needs OpenCL C %s or later."), word, get_number (self->version));
}

static char *
describe_remedy (const Requirement *self, const Device *device)
{
  g_autofree char *accepted = list_accepted (device);
  static const guint preferred[] = { 120, 300, 200 };
  for (guint i = 0; i < G_N_ELEMENTS (preferred); i++)
    if (accepts (device, preferred[i]) && is_met (self, device, preferred[i]))
      return g_strdup_printf (
          _ ("This device accepts OpenCL C %s, and has it. Build with -cl-std=CL%s, or choose that in the app's Build Settings."),
          accepted, get_number (preferred[i]));
  return g_strdup_printf (
      _ ("This device accepts OpenCL C %s, and has it in none of them. Choose another device, or do without it."),
      accepted);
}

void
requirements_explain (Diagnostic *diagnostic, const Sources *sources, const Device *device)
{
  guint version = requirements_get_language (sources, device)->version;
  for (gsize i = 0; diagnostic->severity != SEVERITY_NOTE && i < G_N_ELEMENTS (requirements); i++)
    {
      const Requirement *requirement = &requirements[i];
      g_autoptr (GMatchInfo) match = NULL;
      if (!g_regex_match (get_regex (i), diagnostic->message, 0, &match))
        continue;
      if (device ? is_met (requirement, device, version) : version >= requirement->version)
        return;

      g_autofree char *word = g_match_info_fetch (match, g_match_info_get_match_count (match) - 1);
      g_autofree char *need = describe_need (requirement, word);
      g_autofree char *remedy = device ? describe_remedy (requirement, device) : NULL;
      diagnostic->hint = g_strjoin (" ", need, remedy, NULL);
      return;
    }
}

char *
requirements_explain_language (const Sources *sources, const Device *device)
{
  const Language *language = language_find ((const char *const *) sources->options);
  if (language == NULL || device == NULL)
    return NULL;

  g_autofree char *accepted = list_accepted (device);
  if (language->is_cxx)
    return device_has_extension (device, "cl_ext_cxx_for_opencl")
               ? NULL
               : g_strdup_printf (
                   _ ("This device accepts OpenCL C %s, and does not list C++ for OpenCL, which a .clcpp file or -cl-std=%s asks for."),
                   accepted, language->name);
  return accepts (device, language->version) ? NULL
                                             : g_strdup_printf (_ ("This device accepts OpenCL C %s."), accepted);
}
