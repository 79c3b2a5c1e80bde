/* Finds the next changed or non-finite value in an array. A position is index × n_components + component. */

#pragma once

#include <gio/gio.h>

#include "array/array.h"

/* Moves @position to the next value that differs from @other's or, where that is NULL, that is NaN or infinite. It
 * wraps around at the ends. FALSE if there is none, or once cancelled. */
gboolean array_search (const Array *array, const Array *other, gboolean backwards, gsize *position,
                       GCancellable *cancellable);
