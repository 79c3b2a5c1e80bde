/* The families of GPU that the Doctor knows, and which of them a machine has. Private to the Doctor. */

#pragma once

#include "engine/doctor/diagnosis.h"

#define RUSTICL_LIBRARY "libRusticlOpenCL.so"

/* A GPU belongs to the first family that it fits. */
enum
{
  GPU_NVIDIA,
  GPU_AMD,
  GPU_AMD_ACCELERATOR,
  GPU_INTEL_LEGACY,
  GPU_INTEL_OBSOLETE,
  GPU_INTEL,
  GPU_MALI,
  GPU_PANFROST,
  GPU_ADRENO,
  GPU_APPLE,
  GPU_VIDEOCORE,
  GPU_N_FAMILIES,
};

typedef struct
{
  const char *name;
  const char *marks;   /* a pattern for the names of its devices or their platforms */
  guint vendor, class; /* on PCI; 0 for a GPU that is part of a system on a chip */
  const char *ids;     /* a pattern for its PCI device ids, as four hex digits; NULL for any */
  const char *modules; /* a pattern for its kernel modules; NULL for any */
  const char *library; /* its own driver; NULL if it has none */
  const char *icd;
  const char *rusticl; /* its name in RUSTICL_ENABLE, or NULL */
  const char *package, *fix;
} GpuFamily;

extern const GpuFamily gpu_families[GPU_N_FAMILIES];

/* The PCI address or the path of a GPU of @family, or NULL. One that is set aside for a virtual machine does not count.
 */
const char *gpu_find (const Diagnosis *diagnosis, const GpuFamily *family);

/* Whether the machine has such a GPU, a driver for it exists, and none offers it. */
gboolean gpu_is_unserved (const Diagnosis *diagnosis, const GpuFamily *family);

/* The family's own driver, or NULL. */
const DriverTest *gpu_find_driver (const Diagnosis *diagnosis, const GpuFamily *family);

gboolean diagnosis_has_pci_gpu (const Diagnosis *self);

/* Whether a GPU device has one of @marks. */
gboolean diagnosis_has_gpu_device (const Diagnosis *self, const char *marks);
