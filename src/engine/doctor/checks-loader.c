/* The ICD loader, and the variables that steer it. */

#include <glib/gi18n.h>

#include "engine/doctor/exam.h"

static void
advise_system_loader (SetupProblem *problem)
{
  problem_set_fix (problem,
                   _ ("Take its folder out of LD_LIBRARY_PATH or /etc/ld.so.conf.d, or remove that file, so that "
                      "the system's loader is found. This command lists the loaders that the system knows."));
  problem_set_command (problem, "/sbin/ldconfig -p | grep libOpenCL", NULL, NULL);
}

/* The worker links the loader, so the dynamic linker's complaint about it is the worker's last word. */
void
check_worker (Exam *exam)
{
  if (exam->failure == NULL)
    return;

  exam->hopeless = TRUE;
  if (strstr (exam->failure, "libOpenCL.so.1: cannot open"))
    {
      SetupProblem *problem =
          exam_report (exam, "loader-missing",
                       _ ("The OpenCL loader, libOpenCL.so.1, is not installed, so no OpenCL program can start."));
      problem_set_fix (problem,
                       _ ("Install the package ocl-icd-libopencl1 (Debian, Ubuntu) or ocl-icd (Fedora, Arch)."));
      problem_set_command (problem, "sudo apt install ocl-icd-libopencl1", NULL, NULL);
    }
  else if (strstr (exam->failure, "libOpenCL.so"))
    advise_system_loader (exam_report (exam, "loader-shadowed",
                                       _ ("The libOpenCL.so.1 that comes first on the library path is unusable.\n%s"),
                                       exam->failure));
  else
    problem_set_fix (exam_report (exam, "worker-fails", "%s", exam->failure),
                     _ ("If that does not name the cause, reinstall OPCL Studio."));
}

void
check_loader (Exam *exam)
{
  const char *loader = exam_get_text (exam, "loader");

  /* A vendor's library in the loader's place is listed as a driver too. */
  for (guint i = 0; !exam_has_icd_loader (exam) && i < exam->trials->len; i++)
    {
      const DriverTrial *trial = exam->trials->pdata[i];
      exam->hopeless |= trial_is_registered (trial) && !g_str_equal (trial->origin, loader);
    }
  if (exam->hopeless)
    advise_system_loader (exam_report (
        exam, "loader-shadowed",
        _ ("%s comes first on the library path, but it is not an ICD loader: it finds none of the installed drivers."),
        loader));
  else if (exam_has_icd_loader (exam))
    exam_pass (exam,
               exam_get_flag (exam, "loader-is-ocl-icd") ? _ ("The loader is ocl-icd, %s.")
                                                         : _ ("The loader is the Khronos one, %s."),
               loader);
  else
    exam_note (exam, _ ("%s is one vendor's library rather than an ICD loader, so it shows no other driver."), loader);
}

void
check_vendors_variable (Exam *exam)
{
  const char *value = exam_get_variable (exam, "OCL_ICD_VENDORS");
  if (!exam_has_icd_loader (exam))
    return;

  SetupProblem *problem = NULL;
  if (strchr (value, ':'))
    problem = exam_report (exam, "vendors-list",
                           _ ("OCL_ICD_VENDORS is \"%s\", but it takes one folder and not a list, so ordinary programs "
                              "find no driver there."),
                           value);
  else if (!exam_get_flag (exam, "loader-is-ocl-icd")
           && (g_str_has_suffix (value, ".icd") || strstr (basename (value), ".so")))
    problem = exam_report (exam, "vendors-file",
                           _ ("OCL_ICD_VENDORS names the file %s, but the loader %s takes only a folder there."), value,
                           exam_get_text (exam, "loader"));
  if (problem == NULL)
    return;

  problem_set_fix (problem,
                   _ ("Set it to one folder that holds all the .icd files, or unset it to use /etc/OpenCL/vendors."));
  problem_set_command (problem, "unset OCL_ICD_VENDORS", NULL, NULL);
  exam->loader_blamed = TRUE;
}

/* conda and NixOS build their loaders for a folder of their own. That is a problem only where something is missed. */
static void
report_other_folder (Exam *exam, const char *folder, const char *hidden)
{
  g_autofree char *message = g_strdup_printf (_ ("The loader %s looks only in %s, which hides these drivers: %s."),
                                              exam_get_text (exam, "loader"), folder, hidden);
  if (exam_has_device (exam) && !exam_has_unserved_gpu (exam))
    {
      exam_note (exam, "%s", message);
      return;
    }

  SetupProblem *problem = exam_report (exam, "loader-looks-elsewhere", "%s", message);
  if (exam_has_device (exam))
    {
      problem_set_fix (problem, _ ("Copy those files into that folder."));
      problem_set_command (problem, "cp -n /etc/OpenCL/vendors/*.icd %s", folder, NULL);
    }
  else
    {
      problem_set_fix (problem, _ ("Set OCL_ICD_VENDORS to %s."), "/etc/OpenCL/vendors/");
      problem_set_command (problem, "export OCL_ICD_VENDORS=/etc/OpenCL/vendors/", NULL, NULL);
    }
  exam->gpu_blamed = TRUE;
}

/* Choosing drivers is what the variables are for, so this is a problem only where something is missed, or conda chose.
 */
void
check_hidden_folder (Exam *exam)
{
  const char *name = *exam_get_variable (exam, "OCL_ICD_VENDORS") ? "OCL_ICD_VENDORS" : "OPENCL_VENDOR_PATH";
  const char *value = exam_get_variable (exam, name);
  const char *own_folder = exam_get_text (exam, "loader-folder");
  if (exam->loader_blamed || !exam_has_icd_loader (exam)
      || (*value == '\0' && g_str_equal (own_folder, "/etc/OpenCL/vendors")))
    return;

  g_autoptr (GString) hidden = g_string_new (NULL);
  g_autoptr (GVariantIter) icds = exam_iterate (exam, "system-icds", "a{s(bbs)}");
  for (const char *path, *library; g_variant_iter_next (icds, "{&s(bb&s)}", &path, NULL, NULL, &library);)
    if (exam_find_trial (exam, library) == NULL)
      g_string_append_printf (hidden, "%s%s", hidden->len ? ", " : "", path);
  if (hidden->len == 0)
    return;
  if (*value == '\0')
    {
      report_other_folder (exam, own_folder, hidden->str);
      return;
    }

  const char *conda = exam_get_variable (exam, "CONDA_PREFIX");
  gboolean by_conda = *conda && g_str_has_prefix (value, conda);
  g_autofree char *message = g_strdup_printf (by_conda ? _ ("conda has set %s to %s, which hides these drivers: %s.")
                                                       : _ ("%s is set to %s, which hides these drivers: %s."),
                                              name, value, hidden->str);
  if (!by_conda && exam_has_device (exam) && !exam_has_unserved_gpu (exam))
    {
      exam_note (exam, "%s", message);
      return;
    }

  SetupProblem *problem = exam_report (exam, by_conda ? "vendors-conda" : "vendors-hidden", "%s", message);
  problem_set_fix (problem, _ ("Unset %s, or copy those files into that folder."), name);
  problem_set_command (problem, "unset %s", name, NULL);
}

/* Only someone who compiles OpenCL programs needs it, and the headers are the sign of that. */
void
check_link_library (Exam *exam)
{
  const char *message =
      _ ("libOpenCL.so.1 is installed but libOpenCL.so is not, so programs run but do not link with -lOpenCL.");
  if (exam_get_flag (exam, "can-link"))
    exam_pass (exam, _ ("Programs can link with -lOpenCL."));
  else if (!exam_get_flag (exam, "has-headers"))
    exam_note (exam, "%s", message);
  else
    {
      SetupProblem *problem = exam_report (exam, "link-library-missing", "%s", message);
      problem_set_fix (problem,
                       _ ("Install the package ocl-icd-opencl-dev (Debian, Ubuntu) or ocl-icd-devel (Fedora)."));
      problem_set_command (problem, "sudo apt install ocl-icd-opencl-dev", NULL, NULL);
    }
}
