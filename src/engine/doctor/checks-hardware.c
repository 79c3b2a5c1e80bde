/* Why hardware that is there has no device. An idle driver alone is never a problem. */

#include <glib/gi18n.h>

#include "engine/doctor/gpus.h"

void
check_permissions (Diagnosis *diagnosis)
{
  gboolean may_be_unknown = !diagnosis_has_pci_gpu (diagnosis) && !diagnosis_has_gpu_device (diagnosis, "");
  if (!diagnosis_has_unserved_gpu (diagnosis) && !may_be_unknown)
    return;

  g_autoptr (GVariantIter) denied = diagnosis_iterate (diagnosis, "denied", "a(ss)");
  for (const char *path, *group; g_variant_iter_next (denied, "(&s&s)", &path, &group);)
    {
      SetupProblem *problem =
          diagnosis_report (diagnosis, "no-permission",
                            _ ("You have no permission to use %s, through which drivers reach the GPU."), path);
      if (*group)
        {
          problem_set_fix (problem, _ ("Join the group \"%s\", then log out and in again."), group);
          problem_set_command (problem, "sudo usermod -aG %s \"$USER\"", group, NULL);
        }
      else
        {
          problem_set_fix (problem, _ ("Give yourself access. To outlast a restart, that takes a udev rule."));
          problem_set_command (problem, "sudo setfacl -m \"u:$USER:rw\" %s", path, NULL);
        }
      diagnosis->gpu_blamed = TRUE;
    }
}

/* The installed file that is named like @library, or NULL. @real is set to the file that it leads to. */
static const char *
find_installed (const Diagnosis *diagnosis, const char *library, const char **real)
{
  g_autoptr (GVariantIter) installed = diagnosis_iterate (diagnosis, "installed", "a(ss)");
  for (const char *path; g_variant_iter_next (installed, "(&s&s)", &path, real);)
    if (libraries_are_alike (library, path))
      return path;
  return NULL;
}

static char *
find_version (const char *text)
{
  g_autoptr (GRegex) pattern = g_regex_new ("\\b\\d{3,}(\\.\\d+)+", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  return g_regex_match (pattern, text, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
}

void
check_nvidia_versions (Diagnosis *diagnosis)
{
  const GpuFamily *nvidia = &gpu_families[GPU_NVIDIA];
  const char *real;
  if (diagnosis_has_gpu_device (diagnosis, nvidia->marks) || find_installed (diagnosis, nvidia->library, &real) == NULL)
    return;

  g_autofree char *of_library = find_version (basename (real));
  g_autofree char *of_module = find_version (diagnosis_get_text (diagnosis, "nvidia-module"));
  if (of_library == NULL || of_module == NULL || g_str_equal (of_library, of_module))
    return;

  SetupProblem *problem =
      diagnosis_report (diagnosis, "nvidia-versions",
                        _ ("NVIDIA's library %s is version %s, but the running kernel module is version %s."), real,
                        of_library, of_module);
  problem_set_fix (
      problem,
      _ ("Restart the machine, which loads the module of the last update. If they still differ, reinstall NVIDIA's driver."));
  diagnosis->gpu_blamed = TRUE;
}

static gboolean
report_if_unregistered (Diagnosis *diagnosis, const char *library, const char *icd)
{
  const char *path = find_installed (diagnosis, library, NULL);
  if (path == NULL || diagnosis_find_test (diagnosis, library) || !diagnosis_has_icd_loader (diagnosis))
    return FALSE;

  g_autoptr (GVariantIter) icds = diagnosis_iterate (diagnosis, "system-icds", "a{s(bbs)}");
  for (const char *named; g_variant_iter_next (icds, "{&s(bb&s)}", NULL, NULL, NULL, &named);)
    if (libraries_are_alike (library, named))
      return FALSE;

  SetupProblem *problem = diagnosis_report (diagnosis, "driver-unregistered",
                                            _ ("The driver %s is installed, but no .icd file names it."), path);
  g_autofree char *file = g_build_filename (diagnosis_get_text (diagnosis, "loader-folder"), icd, NULL);
  problem_set_fix (problem, _ ("Write its path into %s."), file);
  problem_set_command (problem, "echo %s | sudo install -D -m 644 /dev/stdin %s", path, file);
  return TRUE;
}

void
check_unregistered (Diagnosis *diagnosis)
{
  gboolean has_device = diagnosis_has_device (diagnosis);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    if (family->icd && (gpu_is_unserved (diagnosis, family) || (!has_device && !diagnosis_has_unserved_gpu (diagnosis)))
        && !gpu_find_driver (diagnosis, family) && g_hash_table_add (seen, (char *) family->icd))
      diagnosis->gpu_blamed |= report_if_unregistered (diagnosis, family->library, family->icd);
  if (!has_device)
    report_if_unregistered (diagnosis, "libpocl.so", "pocl.icd");
}

void
check_mali_node (Diagnosis *diagnosis)
{
  const GpuFamily *mali = &gpu_families[GPU_MALI], *panfrost = &gpu_families[GPU_PANFROST];
  const DriverTest *test = gpu_find_driver (diagnosis, mali);
  if (test == NULL || test->blamed || diagnosis->gpu_blamed || diagnosis_get_flag (diagnosis, "has-mali-node")
      || diagnosis_has_gpu_device (diagnosis, mali->marks)
      || (diagnosis_has_device (diagnosis) && !gpu_find (diagnosis, mali) && !gpu_find (diagnosis, panfrost)))
    return;

  SetupProblem *problem = diagnosis_report (
      diagnosis, "mali-node-missing", _ ("Arm's driver (%s) needs /dev/mali0, which is not there."), test->origin);
  if (gpu_find (diagnosis, panfrost))
    {
      problem_set_fix (problem, _ ("This kernel drives the GPU with Mesa's module instead of Arm's. Use Mesa's OpenCL "
                                   "driver, in a version that supports this GPU, with RUSTICL_ENABLE=panfrost."));
      if (!gpu_find_driver (diagnosis, panfrost))
        problem_set_command (problem, "sudo apt install %s", panfrost->package, NULL);
    }
  else if (gpu_find (diagnosis, mali))
    problem_set_fix (problem, _ ("Arm's kernel module is loaded. Start the container with access to /dev/mali0."));
  else
    problem_set_fix (problem, _ ("Start a kernel that has Arm's module, such as the one from the board's maker."));
  diagnosis->gpu_blamed = TRUE;
}

static void
report_unserved (Diagnosis *diagnosis, const GpuFamily *family, const char *place, const DriverTest *own)
{
  SetupProblem *problem =
      diagnosis_report (diagnosis, "gpu-unserved",
                        family->vendor ? _ ("There is an %s GPU at PCI address %s, but no OpenCL driver offers it.")
                                       : _ ("The chip has a GPU from %s (%s), but no OpenCL driver offers it."),
                        family->name, place);
  if (own == NULL)
    {
      problem_set_fix (problem, "%s", _ (family->fix));
      if (family->package)
        problem_set_command (problem, "sudo apt install %s", family->package, NULL);
      return;
    }

  problem_set_fix (problem,
                   _ ("The driver that %s names does not find it. Check that its version supports this GPU, that its "
                      "kernel module is loaded, and that a container was given the GPU."),
                   own->origin);
  if (family->vendor)
    problem_set_command (problem, "lspci -k -s %s", place, NULL);
}

void
check_gpus (Diagnosis *diagnosis)
{
  g_autoptr (GHashTable) passed = g_hash_table_new (g_str_hash, g_str_equal);
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    {
      const char *place = gpu_find (diagnosis, family);
      if (place == NULL)
        continue;

      const DriverTest *own = gpu_find_driver (diagnosis, family);
      gboolean is_served = diagnosis_has_gpu_device (diagnosis, family->marks);
      if (family->library == NULL)
        diagnosis_note (diagnosis, _ ("The %s GPU at PCI address %s is too old for today's OpenCL drivers."),
                        family->name, place);
      else if (is_served && g_hash_table_add (passed, (char *) family->name))
        diagnosis_pass (diagnosis, _ ("A driver serves the %s GPU."), family->name);
      else if (!is_served && !diagnosis->gpu_blamed && !(own && own->blamed))
        report_unserved (diagnosis, family, place, own);
    }
}

void
check_any_device (Diagnosis *diagnosis)
{
  if (diagnosis_has_device (diagnosis) || diagnosis->checkup->problems->len > 0)
    return;

  const char *folder = diagnosis_get_variable (diagnosis, "OCL_ICD_VENDORS");
  if (*folder == '\0')
    folder = diagnosis_get_variable (diagnosis, "OPENCL_VENDOR_PATH");

  const char *own_folder = diagnosis_get_text (diagnosis, "loader-folder");
  SetupProblem *problem;
  if (!diagnosis_has_icd_loader (diagnosis))
    {
      problem = diagnosis_report (diagnosis, "no-device",
                                  _ ("%s is one vendor's library, and has no device on this machine."),
                                  diagnosis_get_text (diagnosis, "loader"));
      problem_set_fix (problem, _ ("Remove that file, so that the system's loader is found."));
      return;
    }

  if (diagnosis->tests->len > 0 && test_is_registered (diagnosis->tests->pdata[0]))
    problem = diagnosis_report (diagnosis, "no-device",
                                _ ("The drivers in %s load, but none of them has a device on this machine."),
                                *folder ? folder : own_folder);
  else if (*folder)
    problem = diagnosis_report (diagnosis, "no-driver",
                                _ ("No driver is registered: there is no .icd file in %s, where OCL_ICD_VENDORS or "
                                   "OPENCL_VENDOR_PATH sends the loader."),
                                folder);
  else
    problem = diagnosis_report (diagnosis, "no-driver", _ ("No driver is registered: there is no .icd file in %s."),
                                own_folder);
  problem_set_fix (problem, _ ("Install your GPU's OpenCL driver, or PoCL to run on the processor."));
  problem_set_command (problem, "sudo apt install pocl-opencl-icd", NULL, NULL);
}
