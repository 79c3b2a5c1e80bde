/* Why hardware that is there has no device. An idle driver alone is never a problem. */

#include <glib/gi18n.h>

#include "engine/doctor/gpus.h"

void
check_permissions (Exam *exam)
{
  gboolean may_be_unknown = !exam_has_pci_gpu (exam) && !exam_has_gpu_device (exam, "");
  if (!exam_has_unserved_gpu (exam) && !may_be_unknown)
    return;

  g_autoptr (GVariantIter) denied = exam_iterate (exam, "denied", "a(ss)");
  for (const char *path, *group; g_variant_iter_next (denied, "(&s&s)", &path, &group);)
    {
      SetupProblem *problem = exam_report (
          exam, "no-permission", _ ("You have no permission to use %s, through which drivers reach the GPU."), path);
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
      exam->gpu_blamed = TRUE;
    }
}

/* The installed file that is named like @library, or NULL. @real is set to the file that it leads to. */
static const char *
find_installed (const Exam *exam, const char *library, const char **real)
{
  g_autoptr (GVariantIter) installed = exam_iterate (exam, "installed", "a(ss)");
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
check_nvidia_versions (Exam *exam)
{
  const GpuFamily *nvidia = &gpu_families[GPU_NVIDIA];
  const char *real;
  if (exam_has_gpu_device (exam, nvidia->marks) || find_installed (exam, nvidia->library, &real) == NULL)
    return;

  g_autofree char *of_library = find_version (basename (real));
  g_autofree char *of_module = find_version (exam_get_text (exam, "nvidia-module"));
  if (of_library == NULL || of_module == NULL || g_str_equal (of_library, of_module))
    return;

  SetupProblem *problem = exam_report (
      exam, "nvidia-versions", _ ("NVIDIA's library %s is version %s, but the running kernel module is version %s."),
      real, of_library, of_module);
  problem_set_fix (
      problem,
      _ ("Restart the machine, which loads the module of the last update. If they still differ, reinstall NVIDIA's driver."));
  exam->gpu_blamed = TRUE;
}

static gboolean
report_if_unregistered (Exam *exam, const char *library, const char *icd)
{
  const char *path = find_installed (exam, library, NULL);
  if (path == NULL || exam_find_trial (exam, library) || !exam_has_icd_loader (exam))
    return FALSE;

  g_autoptr (GVariantIter) icds = exam_iterate (exam, "system-icds", "a{s(bbs)}");
  for (const char *named; g_variant_iter_next (icds, "{&s(bb&s)}", NULL, NULL, NULL, &named);)
    if (libraries_are_alike (library, named))
      return FALSE;

  SetupProblem *problem =
      exam_report (exam, "driver-unregistered", _ ("The driver %s is installed, but no .icd file names it."), path);
  g_autofree char *file = g_build_filename (exam_get_text (exam, "loader-folder"), icd, NULL);
  problem_set_fix (problem, _ ("Write its path into %s."), file);
  problem_set_command (problem, "echo %s | sudo install -D -m 644 /dev/stdin %s", path, file);
  return TRUE;
}

void
check_unregistered (Exam *exam)
{
  gboolean has_device = exam_has_device (exam);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    if (family->icd && (gpu_is_unserved (exam, family) || (!has_device && !exam_has_unserved_gpu (exam)))
        && !gpu_find_driver (exam, family) && g_hash_table_add (seen, (char *) family->icd))
      exam->gpu_blamed |= report_if_unregistered (exam, family->library, family->icd);
  if (!has_device)
    report_if_unregistered (exam, "libpocl.so", "pocl.icd");
}

void
check_mali_node (Exam *exam)
{
  const GpuFamily *mali = &gpu_families[GPU_MALI], *panfrost = &gpu_families[GPU_PANFROST];
  const DriverTrial *trial = gpu_find_driver (exam, mali);
  if (trial == NULL || trial->blamed || exam->gpu_blamed || exam_get_flag (exam, "has-mali-node")
      || exam_has_gpu_device (exam, mali->marks)
      || (exam_has_device (exam) && !gpu_find (exam, mali) && !gpu_find (exam, panfrost)))
    return;

  SetupProblem *problem = exam_report (exam, "mali-node-missing",
                                       _ ("Arm's driver (%s) needs /dev/mali0, which is not there."), trial->origin);
  if (gpu_find (exam, panfrost))
    {
      problem_set_fix (problem, _ ("This kernel drives the GPU with Mesa's module instead of Arm's. Use Mesa's OpenCL "
                                   "driver, in a version that supports this GPU, with RUSTICL_ENABLE=panfrost."));
      if (!gpu_find_driver (exam, panfrost))
        problem_set_command (problem, "sudo apt install %s", panfrost->package, NULL);
    }
  else if (gpu_find (exam, mali))
    problem_set_fix (problem, _ ("Arm's kernel module is loaded. Start the container with access to /dev/mali0."));
  else
    problem_set_fix (problem, _ ("Start a kernel that has Arm's module, such as the one from the board's maker."));
  exam->gpu_blamed = TRUE;
}

static void
report_unserved (Exam *exam, const GpuFamily *family, const char *place, const DriverTrial *own)
{
  SetupProblem *problem =
      exam_report (exam, "gpu-unserved",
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
check_gpus (Exam *exam)
{
  g_autoptr (GHashTable) passed = g_hash_table_new (g_str_hash, g_str_equal);
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    {
      const char *place = gpu_find (exam, family);
      if (place == NULL)
        continue;

      const DriverTrial *own = gpu_find_driver (exam, family);
      gboolean is_served = exam_has_gpu_device (exam, family->marks);
      if (family->library == NULL)
        exam_note (exam, _ ("The %s GPU at PCI address %s is too old for today's OpenCL drivers."), family->name,
                   place);
      else if (is_served && g_hash_table_add (passed, (char *) family->name))
        exam_pass (exam, _ ("A driver serves the %s GPU."), family->name);
      else if (!is_served && !exam->gpu_blamed && !(own && own->blamed))
        report_unserved (exam, family, place, own);
    }
}

void
check_any_device (Exam *exam)
{
  if (exam_has_device (exam) || exam->checkup->problems->len > 0)
    return;

  const char *folder = exam_get_variable (exam, "OCL_ICD_VENDORS");
  if (*folder == '\0')
    folder = exam_get_variable (exam, "OPENCL_VENDOR_PATH");

  const char *own_folder = exam_get_text (exam, "loader-folder");
  SetupProblem *problem;
  if (!exam_has_icd_loader (exam))
    {
      problem = exam_report (exam, "no-device", _ ("%s is one vendor's library, and has no device on this machine."),
                             exam_get_text (exam, "loader"));
      problem_set_fix (problem, _ ("Remove that file, so that the system's loader is found."));
      return;
    }

  if (exam->trials->len > 0 && trial_is_registered (exam->trials->pdata[0]))
    problem =
        exam_report (exam, "no-device", _ ("The drivers in %s load, but none of them has a device on this machine."),
                     *folder ? folder : own_folder);
  else if (*folder)
    problem = exam_report (exam, "no-driver",
                           _ ("No driver is registered: there is no .icd file in %s, where OCL_ICD_VENDORS or "
                              "OPENCL_VENDOR_PATH sends the loader."),
                           folder);
  else
    problem = exam_report (exam, "no-driver", _ ("No driver is registered: there is no .icd file in %s."), own_folder);
  problem_set_fix (problem, _ ("Install your GPU's OpenCL driver, or PoCL to run on the processor."));
  problem_set_command (problem, "sudo apt install pocl-opencl-icd", NULL, NULL);
}
