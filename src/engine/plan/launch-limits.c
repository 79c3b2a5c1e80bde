#include "engine/plan/launch-limits.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/source/language.h"

static gsize
get_max_items (const Device *device, guint dimension)
{
  g_autoptr (GVariant) sizes =
      g_variant_lookup_value (device->properties, "CL_DEVICE_MAX_WORK_ITEM_SIZES", G_VARIANT_TYPE ("at"));
  guint64 size = G_MAXSIZE;
  if (sizes && dimension < g_variant_n_children (sizes))
    g_variant_get_child (sizes, dimension, "t", &size);
  return size;
}

static gsize
get_max_group (const PlanStep *step)
{
  return step->kernel->max_group_size ? step->kernel->max_group_size : G_MAXSIZE;
}

static gsize
get_longest_side (const Range *range)
{
  return MAX (range->sizes[0], MAX (range->sizes[1], range->sizes[2]));
}

Range
launch_limits_find_group (const Device *device, const PlanStep *step, gsize most)
{
  const Range *global = &step->global;
  gsize sizes[3], limits[3];
  for (guint i = 0; i < 3; i++)
    {
      sizes[i] = i < global->dimensions ? global->sizes[i] : 1;
      limits[i] = MIN (sizes[i], get_max_items (device, i));
    }

  most = MIN (most, get_max_group (step));
  Range best = { global->dimensions, { 1, 1, 1 } };
  for (gsize z = 1; z <= MIN (limits[2], most); z++)
    for (gsize y = 1; sizes[2] % z == 0 && y <= MIN (limits[1], most / z); y++)
      for (gsize x = 1; sizes[1] % y == 0 && x <= MIN (limits[0], most / z / y); x++)
        {
          Range group = { global->dimensions, { x, y, z } };
          gsize count = x * y * z, best_count = range_get_count (&best);
          if (sizes[0] % x == 0
              && (count > best_count || (count == best_count && get_longest_side (&group) < get_longest_side (&best))))
            best = group;
        }
  return best;
}

/* The last group may be smaller only in a program that was built as OpenCL C 2.0 or later, or as C++. */
static gboolean
allows_uneven_groups (const Device *device, const Sources *sources)
{
  const char *const *options = (const char *const *) sources->options;
  const Language *language = language_find (options);
  gboolean able = device_get_number (device, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT")
                  || g_str_has_prefix (device_get_string (device, "CL_DEVICE_VERSION"), "OpenCL 2.");
  return able && language && language->version >= 200 && !g_strv_contains (options, "-cl-uniform-work-group-size");
}

static gboolean
check_required_group (const PlanStep *step, GError **error)
{
  const gsize *required = step->kernel->required_group;
  for (guint i = 0; required[0] && i < 3; i++)
    if (required[i] != (i < step->local.dimensions ? step->local.sizes[i] : 1))
      return refuse (
          error,
          _ ("Kernel \"%s\" requires the local size %zu,%zu,%zu (reqd_work_group_size). Use that size, with a "
             "global size that is a multiple of it."),
          step->kernel->name, required[0], required[1], required[2]);
  return TRUE;
}

static gboolean
check_group_size (const Device *device, const PlanStep *step, GError **error)
{
  g_autofree char *local = range_to_string (&step->local);
  gboolean too_many = range_get_count (&step->local) > get_max_group (step);
  guint wide = 0;
  while (wide < step->local.dimensions && step->local.sizes[wide] <= get_max_items (device, wide))
    wide++;
  if (!too_many && wide == step->local.dimensions)
    return TRUE;

  Range largest = launch_limits_find_group (device, step, MIN (range_get_count (&step->local), 1 << 16));
  g_autofree char *offer = range_to_string (&largest);
  if (too_many)
    return refuse (error,
                   _ ("Local size %s is too large: the largest work-group of kernel \"%s\" on this device has %zu "
                      "work-items. Use local size %s."),
                   local, step->kernel->name, get_max_group (step), offer);
  return refuse (error,
                 _ ("Local size %s is too large in dimension %u, where this device allows %zu. Use local size %s."),
                 local, wide, get_max_items (device, wide), offer);
}

static gboolean
check_even_groups (const Device *device, const PlanStep *step, GError **error)
{
  Range rounded = step->global;
  for (guint i = 0; i < rounded.dimensions; i++)
    rounded.sizes[i] += (step->local.sizes[i] - rounded.sizes[i] % step->local.sizes[i]) % step->local.sizes[i];
  if (memcmp (rounded.sizes, step->global.sizes, sizeof rounded.sizes) == 0)
    return TRUE;

  Range smaller = launch_limits_find_group (device, step, range_get_count (&step->local));
  g_autofree char *global = range_to_string (&step->global);
  g_autofree char *local = range_to_string (&step->local);
  g_autofree char *other_global = range_to_string (&rounded);
  g_autofree char *other_local = range_to_string (&smaller);
  if (step->kernel->required_group[0])
    return refuse (
        error,
        _ ("Global size %s is not a multiple of local size %s, which the kernel requires. Use global size %s "
           "and check the index in the kernel."),
        global, local, other_global);
  return refuse (error,
                 _ ("Global size %s is not a multiple of local size %s. Use local size %s, or global size %s and check "
                    "the index in the kernel."),
                 global, local, other_local, other_global);
}

static gboolean
check_dimensions (const PlanStep *step, const Range *range, const char *name, GError **error)
{
  if (range->dimensions == 0 || range->dimensions == step->global.dimensions)
    return TRUE;

  g_autofree char *global = range_to_string (&step->global);
  g_autofree char *other = range_to_string (range);
  return refuse (error, _ ("global=%s and %s=%s differ in their number of dimensions. Give both the same number."),
                 global, name, other);
}

gboolean
launch_limits_check_ranges (const Device *device, const Plan *plan, const PlanStep *step, GError **error)
{
  if (!check_dimensions (step, &step->local, "local", error)
      || !check_dimensions (step, &step->offset, "offset", error))
    return FALSE;

  for (guint i = 0; device_get_number (device, "CL_DEVICE_ADDRESS_BITS") == 32 && i < step->global.dimensions; i++)
    if (step->global.sizes[i] + step->offset.sizes[i] > G_MAXUINT32)
      return refuse (error, _ ("This device counts work-items in 32 bits. Use a smaller global size."));

  return step->local.dimensions == 0
         || (check_required_group (step, error) && check_group_size (device, step, error)
             && (allows_uneven_groups (device, plan->build->sources) || check_even_groups (device, step, error)));
}

static gboolean
fits (const Device *device, const char *limit_name, guint64 needed, char **needed_text, char **limit_text)
{
  guint64 limit = device_get_number (device, limit_name);
  if (limit == 0 || needed <= limit)
    return TRUE;

  *needed_text = g_format_size_full (needed, G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT);
  *limit_text = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT);
  return FALSE;
}

gboolean
launch_limits_check_memory (const Device *device, const Plan *plan, const PlanStep *step, GError **error)
{
  g_autofree char *needed = NULL;
  g_autofree char *limit = NULL;
  guint64 local = step->kernel->local_memory, global = 0;

  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      if (!g_uint64_checked_add (&local, local, argument->local_size))
        local = G_MAXUINT64;
      if (argument->kind != ARGUMENT_BUFFER || argument->parameter->address != ADDRESS_CONSTANT)
        continue;

      gsize size = g_bytes_get_size (g_array_index (plan->buffers, PlanBuffer, argument->buffer).input->bytes);
      if (!fits (device, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE", size, &needed, &limit))
        return refuse (error,
                       _ ("\"%s\" needs %s of constant memory, but this device has %s. Declare it \"global const\", or "
                          "make it smaller."),
                       argument->parameter->name, needed, limit);
    }
  if (!fits (device, "CL_DEVICE_LOCAL_MEM_SIZE", local, &needed, &limit))
    return refuse (error,
                   _ ("Kernel \"%s\" needs %s of local memory, but this device has %s. Use smaller local arrays."),
                   step->kernel->name, needed, limit);

  for (guint i = 0; i < plan->buffers->len; i++)
    global += g_bytes_get_size (g_array_index (plan->buffers, PlanBuffer, i).input->bytes);
  if (!fits (device, "CL_DEVICE_GLOBAL_MEM_SIZE", global, &needed, &limit))
    {
      g_set_error (error, FAULT, FAULT_TOO_LARGE,
                   _ ("The buffers need %s together, but this device has %s. Use smaller buffers."), needed, limit);
      return FALSE;
    }
  return TRUE;
}
