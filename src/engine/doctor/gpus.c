#include "engine/doctor/gpus.h"

#include <glib/gi18n.h>

#define DISPLAY 0x03
#define ACCELERATOR 0x12

#define INSTALL_MESA N_ ("Install Mesa's OpenCL driver (mesa-opencl-icd on Debian and Ubuntu).")

/* clang-format off */
const GpuFamily gpu_families[GPU_N_FAMILIES] = {
  [GPU_NVIDIA] = { "NVIDIA", "NVIDIA|GeForce|^NV", 0x10de, DISPLAY,
    .library = "libnvidia-opencl.so", "nvidia.icd", NULL, "nvidia-opencl-icd",
    N_ ("Install NVIDIA's driver with its OpenCL part (nvidia-opencl-icd on Debian), and restart. A container must be "
        "started with access to the GPU.") },
  [GPU_AMD] = { "AMD", "AMD|Radeon|gfx", 0x1002, DISPLAY,
    .library = "libamdocl64.so", "amdocl64.icd", "radeonsi", "mesa-opencl-icd",
    N_ ("Install ROCm's OpenCL runtime, or Mesa's (mesa-opencl-icd on Debian and Ubuntu).") },
  /* Instinct. Other vendors' devices of this class are neural processors, which have no OpenCL. */
  [GPU_AMD_ACCELERATOR] = { "AMD", "AMD|Radeon|gfx", 0x1002, ACCELERATOR,
    .library = "libamdocl64.so", "amdocl64.icd", NULL, "rocm-opencl-icd",
    N_ ("Install ROCm's OpenCL runtime (rocm-opencl-icd on Debian and Ubuntu, rocm-opencl-runtime from AMD).") },
  /* From Broadwell to Comet Lake, Ice Lake and Jasper Lake. */
  [GPU_INTEL_LEGACY] = { "Intel", "Intel", 0x8086, DISPLAY, "^(16|22b|19|[015]a8|318|59|87c|3e|9b|8a|45[4-7]|4e)",
    .library = "libigdrcl_legacy1.so", "intel_legacy1.icd", "iris", "intel-opencl-icd-legacy1",
    N_ ("This GPU is of Gen8, Gen9 or Gen11, which intel-opencl-icd leaves out from version 24.35 on. Install "
        "intel-opencl-icd-legacy1, from Intel's compute-runtime releases if your system lacks it.") },
  /* Up to Haswell and Bay Trail. */
  [GPU_INTEL_OBSOLETE] = { "Intel", "Intel", 0x8086, DISPLAY, "^(004|0[14acdf]|2[579ae]|a0[01]1)" },
  [GPU_INTEL] = { "Intel", "Intel", 0x8086, DISPLAY,
    .library = "libigdrcl.so", "intel.icd", "iris", "intel-opencl-icd",
    N_ ("Install Intel's compute runtime (intel-opencl-icd on Debian and Ubuntu).") },
  [GPU_MALI] = { "Arm", "Mali|Immortalis", .modules = "^mali(_kbase)?$",
    "libmali.so", "mali.icd", NULL, NULL,
    N_ ("This kernel drives it with Arm's module, which Mesa cannot use. Install Arm's driver for this Mali GPU, "
        "libmali, from the board's maker.") },
  [GPU_PANFROST] = { "Arm", "Mali|Immortalis", .modules = "^(panfrost|panthor)$",
    RUSTICL_LIBRARY, NULL, "panfrost", "mesa-opencl-icd", INSTALL_MESA },
  [GPU_ADRENO] = { "Qualcomm", "Adreno|QUALCOMM|^FD\\d", .modules = "^(adreno|msm)$",
    RUSTICL_LIBRARY, NULL, "freedreno", "mesa-opencl-icd", INSTALL_MESA },
  [GPU_APPLE] = { "Apple", "Apple", .modules = "^asahi$",
    RUSTICL_LIBRARY, NULL, "asahi", "mesa-opencl-icd", INSTALL_MESA },
  [GPU_VIDEOCORE] = { "Broadcom", "V3D", .modules = "^v3d$",
    RUSTICL_LIBRARY, NULL, "v3d", "mesa-opencl-icd", INSTALL_MESA },
};
/* clang-format on */

static gboolean
matches (const char *pattern, const char *text)
{
  return pattern == NULL || g_regex_match_simple (pattern, text, 0, 0);
}

static const GpuFamily *
classify (guint class, guint vendor, guint id, const char *module)
{
  g_autofree char *digits = g_strdup_printf ("%04x", id);
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    if (family->class == class && family->vendor == vendor && matches (family->ids, digits)
        && matches (family->modules, module))
      return family;
  return NULL;
}

const char *
gpu_find (const Diagnosis *diagnosis, const GpuFamily *family)
{
  guint class, vendor, id;
  g_autoptr (GVariantIter) gpus = diagnosis_iterate (diagnosis, "gpus", "a(suuus)");
  for (const char *place, *module; g_variant_iter_next (gpus, "(&suuu&s)", &place, &class, &vendor, &id, &module);)
    if (!g_str_equal (module, "vfio-pci") && classify (class, vendor, id, module) == family)
      return place;
  return NULL;
}

gboolean
diagnosis_has_pci_gpu (const Diagnosis *self)
{
  guint class;
  g_autoptr (GVariantIter) gpus = diagnosis_iterate (self, "gpus", "a(suuus)");
  while (g_variant_iter_next (gpus, "(&suuu&s)", NULL, &class, NULL, NULL, NULL))
    if (class == DISPLAY)
      return TRUE;
  return FALSE;
}

gboolean
diagnosis_has_gpu_device (const Diagnosis *self, const char *marks)
{
  for (guint t = 0; t < self->tests->len; t++)
    {
      const DriverTest *test = self->tests->pdata[t];
      for (guint i = 0; i < test->results->len; i++)
        {
          const Device *device = ((Result *) test->results->pdata[i])->device;
          if (g_str_equal (device->type, "gpu") && (matches (marks, device->name) || matches (marks, device->platform)))
            return TRUE;
        }
    }
  return FALSE;
}

/* By family rather than by card, since a container sees all of a server's cards on the bus but is given only some. */
gboolean
gpu_is_unserved (const Diagnosis *diagnosis, const GpuFamily *family)
{
  return family->library && gpu_find (diagnosis, family) && !diagnosis_has_gpu_device (diagnosis, family->marks);
}

gboolean
diagnosis_has_unserved_gpu (const Diagnosis *self)
{
  for (const GpuFamily *family = gpu_families; family < gpu_families + GPU_N_FAMILIES; family++)
    if (gpu_is_unserved (self, family))
      return TRUE;
  return FALSE;
}

const DriverTest *
gpu_find_driver (const Diagnosis *diagnosis, const GpuFamily *family)
{
  /* Boards have their own names for Arm's library, such as libMaliOpenCL.so.1 and libmali-valhall-g610.so. */
  for (guint i = 0; family == &gpu_families[GPU_MALI] && i < diagnosis->tests->len; i++)
    if (matches ("lib(GLES_)?[Mm]ali[^/]*$", ((DriverTest *) diagnosis->tests->pdata[i])->library))
      return diagnosis->tests->pdata[i];
  return family->library ? diagnosis_find_test (diagnosis, family->library) : NULL;
}
