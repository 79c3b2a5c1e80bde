/* A table of a build's kernels, with what each needs and allows on the device. */

#pragma once

#include <adwaita.h>

#include "engine/result/build.h"

#define STUDIO_TYPE_KERNEL_PAGE (studio_kernel_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioKernelPage, studio_kernel_page, STUDIO, KERNEL_PAGE, AdwBin)

/* @build may be NULL. */
void studio_kernel_page_show (StudioKernelPage *self, Build *build);
