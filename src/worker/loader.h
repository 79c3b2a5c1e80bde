/* The libOpenCL.so.1 that the dynamic linker gave this process, and so gives ordinary programs. */

#pragma once

#include <glib.h>

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"

typedef struct
{
  const char *path;
  const char *folder; /* where it looks for .icd files by default; NULL for a vendor's own library, which reads none */
  gboolean is_ocl_icd;
  gboolean reads_filenames; /* OCL_ICD_FILENAMES */
} Loader;

const Loader *loader_get (void);
