/* The ICD loader, and the variables that steer it. */

#include <glib/gi18n.h>

#include "engine/doctor/diagnosis.h"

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
check_worker (Diagnosis *diagnosis)
{
  if (diagnosis->failure == NULL)
    return;

  diagnosis->stop_checking = TRUE;
  if (strstr (diagnosis->failure, "libOpenCL.so.1: cannot open"))
    {
      SetupProblem *problem =
          diagnosis_report (diagnosis, "loader-missing",
                            _ ("The OpenCL loader, libOpenCL.so.1, is not installed, so no OpenCL program can start."));
      problem_set_fix (problem,
                       _ ("Install the package ocl-icd-libopencl1 (Debian, Ubuntu) or ocl-icd (Fedora, Arch)."));
      problem_set_command (problem, "sudo apt install ocl-icd-libopencl1", NULL, NULL);
    }
  else if (strstr (diagnosis->failure, "libOpenCL.so"))
    advise_system_loader (diagnosis_report (
        diagnosis, "loader-shadowed", _ ("The libOpenCL.so.1 that comes first on the library path is unusable.\n%s"),
        diagnosis->failure));
  else
    problem_set_fix (diagnosis_report (diagnosis, "worker-fails", "%s", diagnosis->failure),
                     _ ("If that does not name the cause, reinstall OPCL Studio."));
}

void
check_loader (Diagnosis *diagnosis)
{
  const char *loader = diagnosis_get_text (diagnosis, "loader");

  /* A vendor's library in the loader's place is listed as a driver too. */
  for (guint i = 0; !diagnosis_has_icd_loader (diagnosis) && i < diagnosis->tests->len; i++)
    {
      const DriverTest *test = diagnosis->tests->pdata[i];
      diagnosis->stop_checking |= test_is_registered (test) && !g_str_equal (test->origin, loader);
    }
  if (diagnosis->stop_checking)
    advise_system_loader (diagnosis_report (
        diagnosis, "loader-shadowed",
        _ ("%s comes first on the library path, but it is not an ICD loader: it finds none of the installed drivers."),
        loader));
  else if (diagnosis_has_icd_loader (diagnosis))
    diagnosis_pass (diagnosis,
                    diagnosis_get_flag (diagnosis, "loader-is-ocl-icd") ? _ ("The loader is ocl-icd, %s.")
                                                                        : _ ("The loader is the Khronos one, %s."),
                    loader);
  else
    diagnosis_note (diagnosis, _ ("%s is one vendor's library rather than an ICD loader, so it shows no other driver."),
                    loader);
}

void
check_vendors_variable (Diagnosis *diagnosis)
{
  const char *value = diagnosis_get_variable (diagnosis, "OCL_ICD_VENDORS");
  if (!diagnosis_has_icd_loader (diagnosis))
    return;

  SetupProblem *problem = NULL;
  if (strchr (value, ':'))
    problem =
        diagnosis_report (diagnosis, "vendors-list",
                          _ ("OCL_ICD_VENDORS is \"%s\", but it takes one folder and not a list, so ordinary programs "
                             "find no driver there."),
                          value);
  else if (!diagnosis_get_flag (diagnosis, "loader-is-ocl-icd")
           && (g_str_has_suffix (value, ".icd") || strstr (basename (value), ".so")))
    problem = diagnosis_report (diagnosis, "vendors-file",
                                _ ("OCL_ICD_VENDORS names the file %s, but the loader %s takes only a folder there."),
                                value, diagnosis_get_text (diagnosis, "loader"));
  if (problem == NULL)
    return;

  problem_set_fix (problem,
                   _ ("Set it to one folder that holds all the .icd files, or unset it to use /etc/OpenCL/vendors."));
  problem_set_command (problem, "unset OCL_ICD_VENDORS", NULL, NULL);
  diagnosis->loader_blamed = TRUE;
}

/* conda and NixOS build their loaders for a folder of their own. That is a problem only where something is missed. */
static void
report_other_folder (Diagnosis *diagnosis, const char *folder, const char *hidden)
{
  g_autofree char *message = g_strdup_printf (_ ("The loader %s looks only in %s, which hides these drivers: %s."),
                                              diagnosis_get_text (diagnosis, "loader"), folder, hidden);
  if (diagnosis_has_device (diagnosis) && !diagnosis_has_unserved_gpu (diagnosis))
    {
      diagnosis_note (diagnosis, "%s", message);
      return;
    }

  SetupProblem *problem = diagnosis_report (diagnosis, "loader-looks-elsewhere", "%s", message);
  if (diagnosis_has_device (diagnosis))
    {
      problem_set_fix (problem, _ ("Copy those files into that folder."));
      problem_set_command (problem, "cp -n /etc/OpenCL/vendors/*.icd %s", folder, NULL);
    }
  else
    {
      problem_set_fix (problem, _ ("Set OCL_ICD_VENDORS to %s."), "/etc/OpenCL/vendors/");
      problem_set_command (problem, "export OCL_ICD_VENDORS=/etc/OpenCL/vendors/", NULL, NULL);
    }
  diagnosis->gpu_blamed = TRUE;
}

/* Choosing drivers is what the variables are for, so this is a problem only where something is missed, or conda chose.
 */
void
check_hidden_folder (Diagnosis *diagnosis)
{
  const char *name = *diagnosis_get_variable (diagnosis, "OCL_ICD_VENDORS") ? "OCL_ICD_VENDORS" : "OPENCL_VENDOR_PATH";
  const char *value = diagnosis_get_variable (diagnosis, name);
  const char *own_folder = diagnosis_get_text (diagnosis, "loader-folder");
  if (diagnosis->loader_blamed || !diagnosis_has_icd_loader (diagnosis)
      || (*value == '\0' && g_str_equal (own_folder, "/etc/OpenCL/vendors")))
    return;

  g_autoptr (GString) hidden = g_string_new (NULL);
  g_autoptr (GVariantIter) icds = diagnosis_iterate (diagnosis, "system-icds", "a{s(bbs)}");
  for (const char *path, *library; g_variant_iter_next (icds, "{&s(bb&s)}", &path, NULL, NULL, &library);)
    if (diagnosis_find_test (diagnosis, library) == NULL)
      g_string_append_printf (hidden, "%s%s", hidden->len ? ", " : "", path);
  if (hidden->len == 0)
    return;
  if (*value == '\0')
    {
      report_other_folder (diagnosis, own_folder, hidden->str);
      return;
    }

  const char *conda = diagnosis_get_variable (diagnosis, "CONDA_PREFIX");
  gboolean by_conda = *conda && g_str_has_prefix (value, conda);
  g_autofree char *message = g_strdup_printf (by_conda ? _ ("conda has set %s to %s, which hides these drivers: %s.")
                                                       : _ ("%s is set to %s, which hides these drivers: %s."),
                                              name, value, hidden->str);
  if (!by_conda && diagnosis_has_device (diagnosis) && !diagnosis_has_unserved_gpu (diagnosis))
    {
      diagnosis_note (diagnosis, "%s", message);
      return;
    }

  SetupProblem *problem = diagnosis_report (diagnosis, by_conda ? "vendors-conda" : "vendors-hidden", "%s", message);
  problem_set_fix (problem, _ ("Unset %s, or copy those files into that folder."), name);
  problem_set_command (problem, "unset %s", name, NULL);
}

/* Only someone who compiles OpenCL programs needs it, and the headers are the sign of that. */
void
check_link_library (Diagnosis *diagnosis)
{
  const char *message =
      _ ("libOpenCL.so.1 is installed but libOpenCL.so is not, so programs run but do not link with -lOpenCL.");
  if (diagnosis_get_flag (diagnosis, "can-link"))
    diagnosis_pass (diagnosis, _ ("Programs can link with -lOpenCL."));
  else if (!diagnosis_get_flag (diagnosis, "has-headers"))
    diagnosis_note (diagnosis, "%s", message);
  else
    {
      SetupProblem *problem = diagnosis_report (diagnosis, "link-library-missing", "%s", message);
      problem_set_fix (problem,
                       _ ("Install the package ocl-icd-opencl-dev (Debian, Ubuntu) or ocl-icd-devel (Fedora)."));
      problem_set_command (problem, "sudo apt install ocl-icd-opencl-dev", NULL, NULL);
    }
}
