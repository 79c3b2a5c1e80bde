/* What an ordinary program sees, which has all drivers in one process. */

#include <glib/gi18n.h>

#include "engine/doctor/diagnosis.h"
#include "engine/experiment/text-file.h"

static const Device *
get_device (const DriverTest *test, guint number)
{
  return ((Result *) test->results->pdata[number])->device;
}

void
check_together (Diagnosis *diagnosis)
{
  const GError *failure = diagnosis->together_failure;
  if (failure == NULL)
    return;

  g_autoptr (GString) origins = g_string_new (NULL);
  for (guint i = 0; i < diagnosis->tests->len; i++)
    {
      const DriverTest *test = diagnosis->tests->pdata[i];
      if (test->failure && test->failure->code == failure->code)
        return;
      if (test_is_registered (test))
        g_string_append_printf (origins, "%s%s", origins->len ? ", " : "", test->origin);
    }

  SetupProblem *problem;
  if (diagnosis->clashing[0])
    {
      problem =
          diagnosis_report (diagnosis, "drivers-clash",
                            _ ("The drivers that %s and %s name work alone but crash together, so ordinary programs "
                               "crash. Often each brings its own version of LLVM."),
                            diagnosis->clashing[0]->origin, diagnosis->clashing[1]->origin);
      problem_offer_to_disable (problem, diagnosis->clashing[diagnosis->clashing[1]->results->len == 0]);
    }
  else
    problem = diagnosis_report (diagnosis, "drivers-clash",
                                _ ("Ordinary programs fail (%s) when they load these drivers together: %s."),
                                failure->message, origins->str);
  problem_set_fix (problem, _ ("Disable the driver that you need least, or give each program only one, by setting "
                               "OCL_ICD_VENDORS to a folder with a copy of its .icd file."));
}

static gboolean
is_listed (const Diagnosis *diagnosis, const Device *device)
{
  GVariantIter platforms;
  g_variant_iter_init (&platforms, diagnosis->together);
  const char *platform;
  for (const char **listed; g_variant_iter_next (&platforms, "(&s^a&s)", &platform, &listed);)
    {
      g_autofree const char **names = listed;
      for (guint i = 0; g_str_equal (platform, device->platform) && names[i]; i++)
        {
          g_autofree char *name = text_make_name (names[i], DEVICE_MAX_NAME);
          if (g_str_equal (name, device->name))
            return TRUE;
        }
    }
  return FALSE;
}

static void
explain_unreachable (Diagnosis *diagnosis, const DriverTest *test, const char *device)
{
  const char *loader = diagnosis_get_text (diagnosis, "loader"),
             *own_folder = diagnosis_get_text (diagnosis, "loader-folder");
  const char *vendors = diagnosis_get_variable (diagnosis, "OCL_ICD_VENDORS");
  gboolean is_ocl_icd = diagnosis_get_flag (diagnosis, "loader-is-ocl-icd"),
           has_icd = g_str_has_suffix (test->origin, ".icd");
  g_autofree char *folder = g_path_get_dirname (test->origin);
  g_autofree char *with_slash = g_strconcat (folder, "/", NULL);

  SetupProblem *problem;
  if (g_str_equal (test->origin, "OCL_ICD_FILENAMES") && !diagnosis_get_flag (diagnosis, "loader-reads-filenames"))
    {
      g_autofree char *icd_name = g_strconcat (driver_get_name (test->driver), ".icd", NULL);
      g_autofree char *icd = g_build_filename (*vendors ? vendors : own_folder, icd_name, NULL);
      problem = diagnosis_report (
          diagnosis, "filenames-ignored",
          _ ("Ordinary programs miss %s: only OCL_ICD_FILENAMES names its driver, and the loader %s ignores that variable."),
          device, loader);
      problem_set_fix (problem, _ ("Name the driver in an .icd file."));
      problem_set_command (problem, "echo %s | sudo tee %s", test->library, icd);
      return;
    }

  if (has_icd && *vendors && !is_ocl_icd && !g_str_has_suffix (vendors, "/"))
    problem = diagnosis_report (
        diagnosis, "vendors-slash",
        _ ("Ordinary programs miss %s: the loader %s needs a slash at the end of OCL_ICD_VENDORS."), device, loader);
  else if (has_icd && *vendors == '\0' && !g_str_has_prefix (own_folder, folder))
    problem = diagnosis_report (
        diagnosis, "loader-looks-elsewhere",
        _ ("Ordinary programs miss %s: the loader %s comes first on the library path and looks only in %s, so it does not read %s."),
        device, loader, own_folder, test->origin);
  else
    {
      problem = diagnosis_report (
          diagnosis, "device-unreachable",
          _ ("%s works when the driver that %s names is loaded alone, but ordinary programs do not get it from the loader %s."),
          device, test->origin, loader);
      problem_set_fix (problem,
                       _ ("Make sure that the library's name is all that is written there. If so, another driver is "
                          "in its way: disable the others one by one."));
      return;
    }
  problem_set_fix (problem, _ ("Set OCL_ICD_VENDORS to %s."), with_slash);
  problem_set_command (problem, "export OCL_ICD_VENDORS=%s", with_slash, NULL);
  diagnosis->loader_blamed = TRUE;
}

void
check_reach (Diagnosis *diagnosis)
{
  gboolean all_listed = diagnosis->together && diagnosis_has_device (diagnosis);
  for (guint t = 0; diagnosis->together && t < diagnosis->tests->len; t++)
    {
      DriverTest *test = diagnosis->tests->pdata[t];
      for (guint i = 0; test_is_registered (test) && i < test->results->len; i++)
        if (!is_listed (diagnosis, get_device (test, i)))
          {
            if (diagnosis_is_for_conda (diagnosis, test))
              diagnosis_note (diagnosis, _ ("Only the programs of the conda environment find %s, through %s."),
                              get_device (test, i)->name, test->origin);
            else if (!test->blamed && !diagnosis->loader_blamed)
              explain_unreachable (diagnosis, test, get_device (test, i)->name);
            test->blamed = TRUE;
            all_listed = FALSE;
          }
    }
  if (all_listed)
    diagnosis_pass (diagnosis,
                    _ ("With all drivers loaded together, as in an ordinary program, no device goes missing."));
}

static void
report_twins (Diagnosis *diagnosis, const char *platform)
{
  const DriverTest *last = NULL;
  guint count = 0;
  g_autoptr (GString) origins = g_string_new (NULL);
  for (guint t = 0; t < diagnosis->tests->len; t++)
    {
      const DriverTest *test = diagnosis->tests->pdata[t];
      if (test->results->len > 0 && g_str_equal (get_device (test, 0)->platform, platform))
        g_string_append_printf (origins, "%s%s", count++ ? ", " : "", (last = test)->origin);
    }

  SetupProblem *problem = diagnosis_report (
      diagnosis, "platform-twice",
      count > 1 ? _ ("The platform \"%s\" is listed twice, so programs count its devices twice. These name it: %s.")
                : _ ("The platform \"%s\" is listed twice, so programs count its devices twice. "
                     "%s names it, and so does another .icd file or OCL_ICD_FILENAMES."),
      platform, origins->str);
  problem_set_fix (problem,
                   _ ("Keep one and disable the other, which is often left from an older version of the driver."));
  if (count > 1)
    problem_offer_to_disable (problem, last);
}

void
check_twins (Diagnosis *diagnosis)
{
  for (gsize i = 0; diagnosis->together && i < g_variant_n_children (diagnosis->together); i++)
    {
      g_autoptr (GVariant) platform = g_variant_get_child_value (diagnosis->together, i);
      guint earlier_twins = 0;
      for (gsize j = 0; j < i; j++)
        {
          g_autoptr (GVariant) earlier = g_variant_get_child_value (diagnosis->together, j);
          earlier_twins += g_variant_equal (platform, earlier);
        }

      const char *name;
      g_autofree const char **devices = NULL;
      g_variant_get (platform, "(&s^a&s)", &name, &devices);
      if (earlier_twins == 1 && devices[0])
        report_twins (diagnosis, name);
    }
}
