/* What the views are given of a buffer: a slice of it, beside the same slice of another, or their difference. */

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
} Sight;

/* Starts as the slice of @buffer. @other, which may be NULL, has the buffer's type and count. */
Sight *sight_new (const ResultBuffer *buffer, const Slice *slice, Array *other);
void sight_free (Sight *self);

char *sight_describe_statistics (const Sight *self);

/* Takes @self, and works out on a thread what needs a pass over the data: the statistics, the count and, if wanted, the
 * difference. The finished sight is handed back. */
void sight_complete_async (Sight *self, gboolean as_difference, gpointer source, GAsyncReadyCallback callback);
Sight *sight_complete_finish (GAsyncResult *result);

/* Looks on a thread for the next difference, or else for the next value shown that is not finite. */
void sight_search_async (const Sight *self, gboolean for_difference, gboolean backwards, gsize position,
                         gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback);

/* The position, as array_search() counts it. Negative where there is none, or after cancelling. */
gssize sight_search_finish (GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sight, sight_free)
