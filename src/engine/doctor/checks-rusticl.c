/* RUSTICL_ENABLE, as in "iris,radeonsi:0,2". It replaces the list that Mesa was built with, so a new value must also
 * name whatever works now. */

#include <glib/gi18n.h>

#include "engine/doctor/gpus.h"

#define NAMES "llvmpipe|lp|swrast|iris|radeonsi|r600|nouveau|panfrost|panthor|asahi|zink|freedreno|msm|v3d|etnaviv"

/* Mesa's drivers that the families do not name. Zink's devices also hold the name of the GPU beneath. */
static const struct
{
  const char *marks, *name;
} other_drivers[] = {
  { "^zink", "zink" },
  { "^llvmpipe", "llvmpipe" },
  { "^NV", "nouveau" },
  { "Vivante", "etnaviv" },
};

/* Whether @list has one of @names, which is a pattern. */
static gboolean
has_entry (const char *list, const char *names)
{
  g_autofree char *pattern = g_strdup_printf ("(^|,)(%s)($|[,:])", names);
  return g_regex_match_simple (pattern, list, 0, 0);
}

static void
add_entry (GString *list, const char *name)
{
  if (!has_entry (list->str, name))
    g_string_append_printf (list, "%s%s", list->len ? "," : "", name);
}

/* The name that enables one of rusticl's devices, or NULL. */
static const char *
name_driver (const char *device)
{
  for (gsize i = 0; i < G_N_ELEMENTS (other_drivers); i++)
    if (g_regex_match_simple (other_drivers[i].marks, device, 0, 0))
      return other_drivers[i].name;
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    if (family->rusticl && g_regex_match_simple (family->marks, device, 0, 0))
      return family->rusticl;
  return NULL;
}

/* Adds the drivers that are on by default. Gives a device whose driver's name is not known, or NULL. */
static const char *
add_defaults (GString *list, const DriverTest *test)
{
  const char *unknown = NULL;
  for (guint i = 0; i < test->results->len; i++)
    {
      const char *device = ((Result *) test->results->pdata[i])->device->name, *name = name_driver (device);
      if (name)
        add_entry (list, name);
      else
        unknown = device;
    }
  return unknown;
}

/* Whether it added any. */
static gboolean
add_unserved (GString *list, const Diagnosis *diagnosis)
{
  gsize before = list->len;
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    {
      /* Who has installed Intel's runtime is better served by its other package. */
      gboolean needs_other_package =
          family == &gpu_families[GPU_INTEL_LEGACY] && gpu_find_driver (diagnosis, &gpu_families[GPU_INTEL]);
      if (family->rusticl && gpu_is_unserved (diagnosis, family) && !needs_other_package)
        add_entry (list, family->rusticl);
    }
  return list->len > before;
}

void
check_rusticl (Diagnosis *diagnosis)
{
  const DriverTest *test = diagnosis_find_test (diagnosis, RUSTICL_LIBRARY);
  if (test == NULL || test->blamed)
    return;

  const char *value = diagnosis_get_variable (diagnosis, "RUSTICL_ENABLE");
  gboolean is_wrong = *value && test->results->len == 0 && !has_entry (value, NAMES);
  g_autoptr (GString) list = g_string_new (is_wrong ? "" : value);
  const char *unknown = *value ? NULL : add_defaults (list, test);
  gboolean for_gpu = !diagnosis->gpu_blamed && add_unserved (list, diagnosis);
  if (list->len == 0 && !diagnosis_has_device (diagnosis) && !diagnosis_has_unserved_gpu (diagnosis))
    add_entry (list, "llvmpipe");
  else if (!for_gpu && !is_wrong)
    return;

  SetupProblem *problem;
  if (is_wrong)
    problem = diagnosis_report (
        diagnosis, "rusticl-value",
        _ ("RUSTICL_ENABLE is \"%s\", but it takes the names of Mesa's drivers, such as radeonsi, iris or llvmpipe."),
        value);
  else
    problem = diagnosis_report (diagnosis, "rusticl-disabled",
                                _ ("Mesa's driver rusticl (%s) offers a device only if RUSTICL_ENABLE names it."),
                                test->origin);

  diagnosis->gpu_blamed |= for_gpu;
  if (unknown)
    problem_set_fix (problem, _ ("Set RUSTICL_ENABLE to %s, followed by a comma and the name of Mesa's driver for %s."),
                     list->str, unknown);
  else if (list->len == 0)
    {
      problem_set_fix (problem, _ ("Unset it, so that Mesa uses its own list."));
      problem_set_command (problem, "unset RUSTICL_ENABLE", NULL, NULL);
    }
  else
    {
      problem_set_fix (problem, _ ("Set RUSTICL_ENABLE to %s, in ~/.profile to make it last."), list->str);
      problem_set_command (problem, "export RUSTICL_ENABLE=%s", list->str, NULL);
    }
}
