/* A buffer as the viewer shows it: the slice that the user chose, the same slice of the buffer that it is compared
 * with, and perhaps their difference. It owns its fields. */

#pragma once

#include <gio/gio.h>

#include "array/slice.h"
#include "engine/result/result.h"

typedef struct
{
  ResultBuffer buffer; /* what is shown */
  Array *data, *other; /* the slices that were compared; @other is NULL where none were */
  gsize n_different;
  GError *error; /* why the slice or the difference is not shown, or NULL */
} ShownBuffer;

/* Starts as the slice of @buffer. @other, which may be NULL, has the buffer's type and count. */
ShownBuffer *shown_buffer_new (const ResultBuffer *buffer, const Slice *slice, Array *other);
void shown_buffer_free (ShownBuffer *self);

char *shown_buffer_describe_statistics (const ShownBuffer *self);

/* Takes @self, and works out on a thread what needs a pass over the data: the statistics, the count and, if wanted, the
 * difference. The finished ShownBuffer is handed back. */
void shown_buffer_complete_async (ShownBuffer *self, gboolean as_difference, gpointer source,
                                  GAsyncReadyCallback callback);
ShownBuffer *shown_buffer_complete_finish (GAsyncResult *result);

/* Looks on a thread for the next difference, or else for the next value shown that is not finite. */
void shown_buffer_search_async (const ShownBuffer *self, gboolean for_difference, gboolean backwards, gsize position,
                                gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback);

/* The position, as array_search() counts it. Negative where there is none, or after cancelling. */
gssize shown_buffer_search_finish (GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ShownBuffer, shown_buffer_free)
