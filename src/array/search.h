/* Finds the next value worth a look. A position counts components: index × n_components + component. */

#pragma once

#include <gio/gio.h>

#include "array/array.h"

/* Moves @position to the next value that differs from @other's or, where that is NULL, that is NaN or infinite. It goes
 * round at the ends. FALSE if there is none, or once cancelled. */
gboolean array_search (const Array *array, const Array *other, gboolean backwards, gsize *position,
                       GCancellable *cancellable);
