/* Why hardware that is there has no device. An idle driver alone is never a problem. */

#include <glib/gi18n.h>

#include "engine/doctor/exam.h"

typedef struct
{
  guint pci_id;
  const char *name;
  const char *marks;   /* a pattern for the names of its devices or their platforms */
  const char *library; /* its own driver */
  const char *icd;
  const char *rusticl; /* its name in RUSTICL_ENABLE, or NULL */
  const char *package, *fix;
} Vendor;

static const Vendor vendors[] = {
  { 0x10de, "NVIDIA", "NVIDIA|GeForce|^NV", "libnvidia-opencl.so", "nvidia.icd", NULL, "nvidia-opencl-icd",
    N_ ("Install NVIDIA's driver with its OpenCL part (nvidia-opencl-icd on Debian), and restart. A container must be "
        "started with access to the GPU.") },
  { 0x1002, "AMD", "AMD|Radeon|gfx", "libamdocl64.so", "amdocl64.icd", "radeonsi", "mesa-opencl-icd",
    N_ ("Install ROCm's OpenCL runtime, or Mesa's (mesa-opencl-icd on Debian and Ubuntu).") },
  { 0x8086, "Intel", "Intel", "libigdrcl.so", "intel.icd", "iris", "intel-opencl-icd",
    N_ ("Install Intel's compute runtime (intel-opencl-icd on Debian and Ubuntu).") },
};

#define RUSTICL_NAMES                                                                                                  \
  "\\b(llvmpipe|lp|swrast|iris|radeonsi|r600|nouveau|panfrost|asahi|zink|freedreno|msm|v3d|etnaviv)\\b"

/* Whether a GPU device has one of @marks. */
static gboolean
is_served (const Exam *exam, const char *marks)
{
  for (guint t = 0; t < exam->trials->len; t++)
    {
      const DriverTrial *trial = exam->trials->pdata[t];
      for (guint i = 0; i < trial->results->len; i++)
        {
          const Device *device = ((Result *) trial->results->pdata[i])->device;
          if (g_str_equal (device->type, "gpu")
              && (g_regex_match_simple (marks, device->name, 0, 0)
                  || g_regex_match_simple (marks, device->platform, 0, 0)))
            return TRUE;
        }
    }
  return FALSE;
}

/* The PCI address of a GPU of @vendor, or NULL. One that is set aside for a virtual machine does not count. */
static const char *
find_gpu (const Exam *exam, const Vendor *vendor)
{
  guint id;
  g_autoptr (GVariantIter) gpus = exam_iterate (exam, "gpus", "a(sus)");
  for (const char *address, *module; g_variant_iter_next (gpus, "(&su&s)", &address, &id, &module);)
    if (id == vendor->pci_id && !g_str_equal (module, "vfio-pci"))
      return address;
  return NULL;
}

/* By vendor rather than by card, since a container sees all of a server's cards on the bus but is given only some. */
static gboolean
is_unserved (const Exam *exam, const Vendor *vendor)
{
  return find_gpu (exam, vendor) && !is_served (exam, vendor->marks);
}

gboolean
exam_has_unserved_gpu (const Exam *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (vendors); i++)
    if (is_unserved (self, &vendors[i]))
      return TRUE;
  return FALSE;
}

void
check_permissions (Exam *exam)
{
  g_autoptr (GVariantIter) gpus = exam_iterate (exam, "gpus", "a(sus)");
  gboolean may_be_off_the_bus = g_variant_iter_n_children (gpus) == 0 && !is_served (exam, "");
  if (!exam_has_unserved_gpu (exam) && !may_be_off_the_bus)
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
  const Vendor *nvidia = &vendors[0];
  const char *real;
  if (is_served (exam, nvidia->marks) || find_installed (exam, nvidia->library, &real) == NULL)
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
  if (path == NULL || exam_find_trial (exam, library))
    return FALSE;

  g_autoptr (GVariantIter) icds = exam_iterate (exam, "system-icds", "a{s(bbs)}");
  for (const char *named; g_variant_iter_next (icds, "{&s(bb&s)}", NULL, NULL, NULL, &named);)
    if (libraries_are_alike (library, named))
      return FALSE;

  SetupProblem *problem =
      exam_report (exam, "driver-unregistered", _ ("The driver %s is installed, but no .icd file names it."), path);
  g_autofree char *file = g_build_filename ("/etc/OpenCL/vendors", icd, NULL);
  problem_set_fix (problem, _ ("Write its path into %s."), file);
  problem_set_command (problem, "sudo mkdir -p /etc/OpenCL/vendors && echo %s | sudo tee %s", path, file);
  return TRUE;
}

void
check_unregistered (Exam *exam)
{
  gboolean has_device = exam_has_device (exam);
  for (const Vendor *vendor = vendors; vendor < vendors + G_N_ELEMENTS (vendors); vendor++)
    if (is_unserved (exam, vendor) || !has_device)
      exam->gpu_blamed |= report_if_unregistered (exam, vendor->library, vendor->icd);
  if (!has_device)
    report_if_unregistered (exam, "libpocl.so", "pocl.icd");
}

void
check_rusticl (Exam *exam)
{
  const DriverTrial *trial = exam_find_trial (exam, "libRusticlOpenCL.so");
  if (trial == NULL || trial->blamed)
    return;

  const char *value = exam_get_variable (exam, "RUSTICL_ENABLE"), *wanted = NULL;
  for (const Vendor *vendor = vendors; vendor < vendors + G_N_ELEMENTS (vendors) && !exam->gpu_blamed; vendor++)
    if (vendor->rusticl && is_unserved (exam, vendor) && !strstr (value, vendor->rusticl))
      wanted = vendor->rusticl;

  SetupProblem *problem;
  if (*value && trial->results->len == 0 && !g_regex_match_simple (RUSTICL_NAMES, value, 0, 0))
    problem = exam_report (
        exam, "rusticl-value",
        _ ("RUSTICL_ENABLE is \"%s\", but it takes the names of Mesa's drivers, such as radeonsi, iris or llvmpipe."),
        value);
  else if (wanted || (*value == '\0' && !exam_has_device (exam)))
    problem =
        exam_report (exam, "rusticl-disabled",
                     _ ("Mesa's driver rusticl (%s) offers a device only if RUSTICL_ENABLE names it."), trial->origin);
  else
    return;

  exam->gpu_blamed |= wanted != NULL;
  problem_set_fix (problem, _ ("Set RUSTICL_ENABLE to %s, in ~/.profile to make it last."), wanted ?: "llvmpipe");
  problem_set_command (problem, "export RUSTICL_ENABLE=%s", wanted ?: "llvmpipe", NULL);
}

void
check_gpus (Exam *exam)
{
  for (const Vendor *vendor = vendors; vendor < vendors + G_N_ELEMENTS (vendors); vendor++)
    {
      const char *address = find_gpu (exam, vendor);
      const DriverTrial *own = exam_find_trial (exam, vendor->library);
      if (address && is_served (exam, vendor->marks))
        exam_pass (exam, _ ("A driver serves the %s GPU."), vendor->name);
      else if (address && !exam->gpu_blamed && !(own && own->blamed))
        {
          SetupProblem *problem = exam_report (
              exam, "gpu-unserved", _ ("There is an %s GPU at PCI address %s, but no OpenCL driver offers it."),
              vendor->name, address);
          if (own)
            problem_set_fix (
                problem,
                _ ("The driver that %s names does not find it. Check that its version supports this GPU, that its "
                   "kernel module is loaded, and that a container was given the GPU."),
                own->origin);
          else
            problem_set_fix (problem, "%s", _ (vendor->fix));
          problem_set_command (problem, own ? "lspci -k -s %s" : "sudo apt install %s", own ? address : vendor->package,
                               NULL);
        }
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

  SetupProblem *problem;
  if (exam->trials->len > 0 && trial_is_registered (exam->trials->pdata[0]))
    problem =
        exam_report (exam, "no-device", _ ("The drivers in %s load, but none of them has a device on this machine."),
                     *folder ? folder : "/etc/OpenCL/vendors");
  else if (*folder)
    problem = exam_report (exam, "no-driver",
                           _ ("No driver is registered: there is no .icd file in %s, where OCL_ICD_VENDORS or "
                              "OPENCL_VENDOR_PATH sends the loader."),
                           folder);
  else
    problem =
        exam_report (exam, "no-driver", _ ("No driver is registered: there is no .icd file in /etc/OpenCL/vendors."));
  problem_set_fix (problem, _ ("Install your GPU's OpenCL driver, or PoCL to run on the processor."));
  problem_set_command (problem, "sudo apt install pocl-opencl-icd", NULL, NULL);
}
