/* What an ordinary program sees, which has all drivers in one process. */

#include <glib/gi18n.h>

#include "engine/doctor/exam.h"
#include "engine/experiment/text-file.h"

static const Device *
get_device (const DriverTrial *trial, guint number)
{
  return ((Result *) trial->results->pdata[number])->device;
}

void
check_together (Exam *exam)
{
  const GError *failure = exam->together_failure;
  if (failure == NULL)
    return;

  g_autoptr (GString) origins = g_string_new (NULL);
  for (guint i = 0; i < exam->trials->len; i++)
    {
      const DriverTrial *trial = exam->trials->pdata[i];
      if (trial->failure && trial->failure->code == failure->code)
        return;
      if (trial_is_registered (trial))
        g_string_append_printf (origins, "%s%s", origins->len ? ", " : "", trial->origin);
    }

  SetupProblem *problem;
  if (exam->rivals[0])
    {
      problem = exam_report (exam, "drivers-clash",
                             _ ("The drivers that %s and %s name work alone but crash together, so ordinary programs "
                                "crash. Often each brings its own version of LLVM."),
                             exam->rivals[0]->origin, exam->rivals[1]->origin);
      problem_offer_to_disable (problem, exam->rivals[exam->rivals[1]->results->len == 0]);
    }
  else
    problem = exam_report (exam, "drivers-clash",
                           _ ("Ordinary programs fail (%s) when they load these drivers together: %s."),
                           failure->message, origins->str);
  problem_set_fix (problem, _ ("Disable the driver that you need least, or give each program only one, by setting "
                               "OCL_ICD_VENDORS to a folder with a copy of its .icd file."));
}

static gboolean
is_listed (const Exam *exam, const Device *device)
{
  GVariantIter platforms;
  g_variant_iter_init (&platforms, exam->together);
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
explain_unreachable (Exam *exam, const DriverTrial *trial, const char *device)
{
  const char *loader = exam_get_text (exam, "loader"), *own_folder = exam_get_text (exam, "loader-folder");
  const char *vendors = exam_get_variable (exam, "OCL_ICD_VENDORS");
  gboolean is_ocl_icd = exam_get_flag (exam, "loader-is-ocl-icd"), has_icd = g_str_has_suffix (trial->origin, ".icd");
  g_autofree char *folder = g_path_get_dirname (trial->origin);
  g_autofree char *with_slash = g_strconcat (folder, "/", NULL);

  SetupProblem *problem;
  if (g_str_equal (trial->origin, "OCL_ICD_FILENAMES") && !exam_get_flag (exam, "loader-reads-filenames"))
    {
      g_autofree char *icd_name = g_strconcat (driver_get_name (trial->driver), ".icd", NULL);
      g_autofree char *icd = g_build_filename (*vendors ? vendors : own_folder, icd_name, NULL);
      problem = exam_report (
          exam, "filenames-ignored",
          _ ("Ordinary programs miss %s: only OCL_ICD_FILENAMES names its driver, and the loader %s ignores that variable."),
          device, loader);
      problem_set_fix (problem, _ ("Name the driver in an .icd file."));
      problem_set_command (problem, "echo %s | sudo tee %s", trial->library, icd);
      return;
    }

  if (has_icd && *vendors && !is_ocl_icd && !g_str_has_suffix (vendors, "/"))
    problem = exam_report (exam, "vendors-slash",
                           _ ("Ordinary programs miss %s: the loader %s needs a slash at the end of OCL_ICD_VENDORS."),
                           device, loader);
  else if (has_icd && *vendors == '\0' && !g_str_has_prefix (own_folder, folder))
    problem = exam_report (
        exam, "loader-looks-elsewhere",
        _ ("Ordinary programs miss %s: the loader %s comes first on the library path and looks only in %s, so it does not read %s."),
        device, loader, own_folder, trial->origin);
  else
    {
      problem = exam_report (
          exam, "device-unreachable",
          _ ("%s works when the driver that %s names is loaded alone, but ordinary programs do not get it from the loader %s."),
          device, trial->origin, loader);
      problem_set_fix (problem,
                       _ ("Make sure that the library's name is all that is written there. If so, another driver is "
                          "in its way: disable the others one by one."));
      return;
    }
  problem_set_fix (problem, _ ("Set OCL_ICD_VENDORS to %s."), with_slash);
  problem_set_command (problem, "export OCL_ICD_VENDORS=%s", with_slash, NULL);
  exam->loader_blamed = TRUE;
}

void
check_reach (Exam *exam)
{
  gboolean all_listed = exam->together && exam_has_device (exam);
  for (guint t = 0; exam->together && t < exam->trials->len; t++)
    {
      DriverTrial *trial = exam->trials->pdata[t];
      for (guint i = 0; trial_is_registered (trial) && i < trial->results->len; i++)
        if (!is_listed (exam, get_device (trial, i)))
          {
            if (exam_is_for_conda (exam, trial))
              exam_note (exam, _ ("Only the programs of the conda environment find %s, through %s."),
                         get_device (trial, i)->name, trial->origin);
            else if (!trial->blamed && !exam->loader_blamed)
              explain_unreachable (exam, trial, get_device (trial, i)->name);
            trial->blamed = TRUE;
            all_listed = FALSE;
          }
    }
  if (all_listed)
    exam_pass (exam, _ ("With all drivers loaded together, as in an ordinary program, no device goes missing."));
}

static void
report_twins (Exam *exam, const char *platform)
{
  const DriverTrial *last = NULL;
  guint count = 0;
  g_autoptr (GString) origins = g_string_new (NULL);
  for (guint t = 0; t < exam->trials->len; t++)
    {
      const DriverTrial *trial = exam->trials->pdata[t];
      if (trial->results->len > 0 && g_str_equal (get_device (trial, 0)->platform, platform))
        g_string_append_printf (origins, "%s%s", count++ ? ", " : "", (last = trial)->origin);
    }

  SetupProblem *problem = exam_report (
      exam, "platform-twice",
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
check_twins (Exam *exam)
{
  for (gsize i = 0; exam->together && i < g_variant_n_children (exam->together); i++)
    {
      g_autoptr (GVariant) platform = g_variant_get_child_value (exam->together, i);
      guint earlier_twins = 0;
      for (gsize j = 0; j < i; j++)
        {
          g_autoptr (GVariant) earlier = g_variant_get_child_value (exam->together, j);
          earlier_twins += g_variant_equal (platform, earlier);
        }

      const char *name;
      g_autofree const char **devices = NULL;
      g_variant_get (platform, "(&s^a&s)", &name, &devices);
      if (earlier_twins == 1 && devices[0])
        report_twins (exam, name);
    }
}
