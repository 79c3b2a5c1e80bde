/* Two quick ways to learn whether a kernel wrote to a large buffer that it declares const. C lets it, through a cast or
 * with only a warning, and comparing every byte after each run would take longer than most kernels do. */

#pragma once

#include <opcl/opcl.h>

/* A checksum of @buffer that its device computes, or NULL where it cannot. */
GBytes *write_detection_compute_checksum (OpclBuffer *buffer, gsize size, OpclDevice *device);

/* Whether @view, a private mapping of the file that holds @original, differs from it. The system copies a page when it
 * is written, so only such pages are compared. */
gboolean write_detection_view_differs (const guint8 *view, const guint8 *original, gsize size);
