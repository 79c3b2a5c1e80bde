/* What a SPIR-V module says of its kernels' parameters, which drivers do not pass on. */

#pragma once

#include <glib.h>

gboolean spirv_is_module (GBytes *bytes);

/* Maps each kernel's name to its parameters as OpenCL C would declare them: "global float *data, int n". A name may be
 * missing, and a type that is neither scalar nor vector is "opaque". A damaged module gives what could be read. */
GHashTable *spirv_read_signatures (GBytes *module);
