/* Each driver on its own: its .icd file, its library, and its devices. */

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/doctor/diagnosis.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MAX_LOG_CHARACTERS 600

/* Gives the problem that it has reported, or NULL if it does not apply. */
typedef SetupProblem *(*FailureCheck) (Diagnosis *diagnosis, const DriverTest *test);

/* Each message takes the origin, the library and the linker's words. The first row that fits counts. */
static const struct
{
  const char *words, *kind, *message, *fix, *command;
} linker_errors[] = {
  { "wrong ELF class", "library-wrong-class",
    N_ ("%s names %s, which is built for another word size, such as a 32-bit library on a 64-bit system (%s)."),
    N_ ("Install the driver's build for this system, or disable this one.") },
  { "GLIBCXX_", "library-needs-newer",
    N_ ("%s names %s, which needs a newer libstdc++ than the one that is found (%s)."),
    N_ ("Update that libstdc++. If it is a private copy, such as conda's, take its folder out of LD_LIBRARY_PATH."),
    "ldd %s" },
  { "version `", "library-needs-newer", N_ ("%s names %s, which needs a newer version of a library (%s)."),
    N_ ("Update that library, or install the driver's build for this release of the system."), "ldd %s" },
  { "No such file", "library-needs-missing", N_ ("%s names %s, which needs a library that is missing (%s)."),
    N_ ("Install the package that has that library, or reinstall the driver. This command lists all that it needs."),
    "ldd %s" },
  { ":", "library-unloadable", N_ ("%s names %s, which cannot be loaded (%s)."),
    N_ ("Reinstall the driver, or disable it.") },
};

static SetupProblem *
advise_reinstalling (SetupProblem *problem, const DriverTest *test)
{
  problem_set_fix (problem, _ ("Reinstall the driver, or disable it."));
  problem_offer_to_disable (problem, test);
  return problem;
}

static SetupProblem *
diagnose_icd_file (Diagnosis *diagnosis, const DriverTest *test)
{
  gboolean is_file, is_readable;
  const char *text, *path = test->origin;
  g_autoptr (GVariant) icds = g_variant_lookup_value (diagnosis->facts, "icds", G_VARIANT_TYPE ("a{s(bbs)}"));
  if (icds == NULL || !g_variant_lookup (icds, path, "(bb&s)", &is_file, &is_readable, &text))
    return NULL;

  if (!is_file)
    return advise_reinstalling (
        diagnosis_report (diagnosis, "icd-gone", _ ("%s is not a file, or is a link to one that is gone."), path),
        test);
  if (!is_readable)
    {
      SetupProblem *problem =
          diagnosis_report (diagnosis, "icd-unreadable", _ ("You have no permission to read %s."), path);
      problem_set_fix (problem, _ ("Make it readable for everyone."));
      problem_set_command (problem, "sudo chmod a+r %s", path, NULL);
      return problem;
    }

  g_autofree char *clean = g_strstrip (g_strdup (text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? 3 : 0)));
  if (*clean == '\0')
    return advise_reinstalling (
        diagnosis_report (diagnosis, "icd-empty", _ ("%s is empty; it should name a driver's library."), path), test);

  clean[strcspn (clean, "\r\n")] = '\0';
  if (strlen (g_strchomp (clean)) == strcspn (text, "\n"))
    return NULL;

  SetupProblem *problem = diagnosis_report (
      diagnosis, "icd-stray-characters",
      strchr (text, '\r')
          ? _ ("%s has a Windows line end (CRLF), which the loader takes as part of the library's name, so "
               "ordinary programs miss this driver.")
          : _ ("%s has a space or an invisible character around the library's name, which the loader "
               "takes as part of it, so ordinary programs miss this driver."),
      path);
  problem_set_fix (problem, _ ("Rewrite the file with the name alone."));
  problem_set_command (problem, "printf '%%s\\n' %s | sudo tee %s", clean, path);
  return problem;
}

static SetupProblem *
diagnose_loader_as_driver (Diagnosis *diagnosis, const DriverTest *test)
{
  if (!libraries_are_alike ("libOpenCL.so", test->library) || test->results->len > 0
      || !diagnosis_has_icd_loader (diagnosis))
    return NULL;

  SetupProblem *problem =
      diagnosis_report (diagnosis, "icd-names-loader", _ ("%s names %s, which is the loader itself and not a driver."),
                        test->origin, test->library);
  problem_set_fix (problem, _ ("Name the driver's own library there, or disable it."));
  problem_offer_to_disable (problem, test);
  return problem;
}

static SetupProblem *
diagnose_library (Diagnosis *diagnosis, const DriverTest *test)
{
  const char *words = test->linker_error;
  g_autofree char *about_itself = g_strconcat (test->library, ": cannot open", NULL);
  if (g_str_has_prefix (words, about_itself) && strstr (words, "No such file"))
    return advise_reinstalling (diagnosis_report (diagnosis, "library-gone", _ ("%s names %s, which does not exist."),
                                                  test->origin, test->library),
                                test);

  for (gsize i = 0; i < G_N_ELEMENTS (linker_errors); i++)
    if (strstr (words, linker_errors[i].words))
      {
        SetupProblem *problem = diagnosis_report (diagnosis, linker_errors[i].kind, _ (linker_errors[i].message),
                                                  test->origin, test->library, words);
        problem_set_fix (problem, "%s", _ (linker_errors[i].fix));
        if (linker_errors[i].command == NULL)
          problem_offer_to_disable (problem, test);
        else if (strchr (test->library, '/'))
          problem_set_command (problem, linker_errors[i].command, test->library, NULL);
        else
          problem_set_command (problem, "ldd \"$(/sbin/ldconfig -p | grep -F -m1 %s | sed 's/.*=> //')\"",
                               test->library, NULL);
        return problem;
      }
  return NULL;
}

static SetupProblem *
diagnose_pocl_cache (Diagnosis *diagnosis, const DriverTest *test)
{
  const char *obstacle = diagnosis_get_text (diagnosis, "cache-obstacle");
  if (*obstacle == '\0' || !libraries_are_alike ("libpocl.so", test->library))
    return NULL;

  SetupProblem *problem = diagnosis_report (
      diagnosis, "pocl-cache",
      _ ("PoCL needs a cache folder, and you cannot write in %s. Ordinary programs find no PoCL device, and OPCL Studio builds each kernel anew."),
      obstacle);
  problem_set_fix (problem, _ ("Make that a folder that you can write in, or set POCL_CACHE_DIR to one."));
  problem_set_command (problem, "export POCL_CACHE_DIR=\"$(mktemp -d)\"", NULL, NULL);
  return problem;
}

static SetupProblem *
diagnose_failure (Diagnosis *diagnosis, const DriverTest *test)
{
  if (test->failure == NULL)
    return NULL;

  if (g_error_matches (test->failure, FAULT, FAULT_TIMEOUT))
    {
      SetupProblem *problem =
          diagnosis_report (diagnosis, "driver-hangs",
                            _ ("%s names %s, which hangs when asked for its devices (no answer within %g s). "
                               "Ordinary programs hang with it."),
                            test->origin, test->library, supervisor_get_patience ());
      problem_set_fix (
          problem,
          _ ("Reinstall the driver, or disable it. If it is only slow, set OPCL_DRIVER_TIMEOUT to more seconds."));
      problem_offer_to_disable (problem, test);
      return problem;
    }

  /* The lines after the first are the driver's last words. */
  if (g_error_matches (test->failure, FAULT, FAULT_CRASH))
    return advise_reinstalling (
        diagnosis_report (
            diagnosis, "driver-crashes",
            _ ("%s names %s, which crashes when asked for its devices. Ordinary programs crash with it.%s"),
            test->origin, test->library, strchrnul (test->failure->message, '\n')),
        test);
  return advise_reinstalling (diagnosis_report (diagnosis, "driver-fails", "%s", test->failure->message), test);
}

static const FailureCheck failure_checks[] = {
  diagnose_icd_file, diagnose_loader_as_driver, diagnose_library, diagnose_pocl_cache, diagnose_failure,
};

static void
check_device (Diagnosis *diagnosis, const DriverTest *test, const Result *result)
{
  const char *name = result->device->name;
  if (result->error == NULL)
    {
      diagnosis_pass (diagnosis, _ ("%s (%s) builds and runs a kernel, with the right result."), name,
                      result->device->driver);
      return;
    }

  SetupProblem *problem;
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
      || g_error_matches (result->error, FAULT, FAULT_TIMEOUT))
    problem = diagnosis_report (diagnosis, "device-hangs",
                                _ ("%s, of the driver that %s names, hangs on a small kernel. If it is only slow, "
                                   "set OPCL_DRIVER_TIMEOUT to more seconds."),
                                name, test->origin);
  else if (result->build && result->build->ok)
    problem =
        diagnosis_report (diagnosis, "device-cannot-run",
                          _ ("%s, of the driver that %s names, builds a small kernel but does not run it rightly.\n%s"),
                          name, test->origin, result->error->message);
  else
    {
      const char *reason = result->build && *result->build->log ? result->build->log : result->error->message;
      g_autofree char *start = g_utf8_substring (reason, 0, MIN (g_utf8_strlen (reason, -1), MAX_LOG_CHARACTERS));
      problem = diagnosis_report (diagnosis, "device-cannot-build",
                                  _ ("%s, of the driver that %s names, is listed but cannot build a small kernel.\n%s"),
                                  name, test->origin, g_strstrip (start));
    }
  problem_set_fix (problem,
                   _ ("Reinstall the driver with the packages that it recommends, such as its compiler, linker and "
                      "libclc. Or disable it, so that programs do not pick this device."));
  problem_offer_to_disable (problem, test);
}

void
check_drivers (Diagnosis *diagnosis)
{
  for (guint t = 0; t < diagnosis->tests->len; t++)
    {
      DriverTest *test = diagnosis->tests->pdata[t];
      if (!diagnosis_has_icd_loader (diagnosis) && !test_is_registered (test))
        continue;

      for (gsize i = 0; i < G_N_ELEMENTS (failure_checks) && !test->blamed; i++)
        test->blamed = failure_checks[i](diagnosis, test) != NULL;
      if (test->blamed)
        continue;

      if (test->results->len == 0)
        diagnosis_note (diagnosis, _ ("The driver \"%s\" (%s) loads, and is idle: it offers no device here."),
                        driver_get_name (test->driver), test->origin);
      for (guint i = 0; i < test->results->len; i++)
        check_device (diagnosis, test, test->results->pdata[i]);
    }
}

void
check_cxx_programs (Diagnosis *diagnosis)
{
  for (guint t = 0; t < diagnosis->tests->len; t++)
    {
      const DriverTest *test = diagnosis->tests->pdata[t];
      if (test->cxx_error == NULL)
        continue;

      g_autofree char *message = g_strdup_printf (
          _ ("%s names %s, which works here, but not in programs that load the system's older libstdc++ first, as "
             "PyOpenCL and C++ programs do (%s)."),
          test->origin, test->library, test->cxx_error);

      /* The environment's own programs have its libstdc++. */
      if (diagnosis_is_for_conda (diagnosis, test))
        {
          diagnosis_note (diagnosis, "%s", message);
          continue;
        }

      SetupProblem *problem = diagnosis_report (diagnosis, "libstdcxx-older", "%s", message);
      if (test->own_cxx_library)
        {
          problem_set_fix (problem, _ ("Start those programs with the driver's own libstdc++, %s."),
                           test->own_cxx_library);
          problem_set_command (problem, "export LD_PRELOAD=%s", test->own_cxx_library, NULL);
        }
      else
        problem_set_fix (problem,
                         _ ("Start those programs with LD_PRELOAD set to the libstdc++ that came with the driver."));
    }
}
