/* What a kernel's text shows about how it is meant to be launched. It covers the functions and macros that the kernel
 * uses, but not the other kernels in the file, nor comments and strings. */

#pragma once

#include "engine/source/sources.h"

typedef struct
{
  guint dimensions;     /* 1 to 3: as many as it asks ids or sizes for */
  gboolean uses_groups; /* it mentions groups, local ids, local memory or barriers */
  gboolean uses_local_memory, has_barrier;
  gboolean has_variables; /* the program, in any kernel, may have global or static variables, which outlive a launch */
  guint pixel_kinds;      /* a bit for the PixelKind of each of its calls on images */
} Usage;

/* The suffix of the functions that read and write an image: f (or h), i or ui. */
typedef enum
{
  PIXEL_UNKNOWN,
  PIXEL_FLOAT,
  PIXEL_SIGNED,
  PIXEL_UNSIGNED,
} PixelKind;

/* That of a call that names @image; or else, since a function may know it by another name, the one that all calls
 * share. */
PixelKind usage_find_pixel_kind (const Sources *sources, const char *kernel_name, const char *image);

/* Where a macro makes the kernel, so that its name is not in the text, all of the text counts. */
void usage_scan (const Sources *sources, const char *kernel_name, Usage *usage);
