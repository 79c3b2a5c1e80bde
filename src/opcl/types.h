#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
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
#define OPCL_ALL G_MAXSIZE

G_END_DECLS
