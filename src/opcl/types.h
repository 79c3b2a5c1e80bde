#pragma once

#ifndef __GI_SCANNER__
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#endif

#include <CL/cl.h>
#include <glib-object.h>

G_BEGIN_DECLS

typedef struct _OpclContext OpclContext;
typedef struct _OpclDevice OpclDevice;
typedef struct _OpclPlatform OpclPlatform;

/**
 * OPCL_ALL:
 *
 * As a count: every element from the first one asked for to the last.
 */
#define OPCL_ALL ((gsize) -1)

G_END_DECLS
