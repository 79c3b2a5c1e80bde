/* The writing half of a channel that cannot pass descriptors. It sends shared memory without copying it. */

#pragma once

#include <gio/gio.h>

#define OPCL_TYPE_OUTLET (outlet_get_type ())
G_DECLARE_FINAL_TYPE (Outlet, outlet, OPCL, OUTLET, GOutputStream)

/* Takes @fd. */
GOutputStream *outlet_new (int fd);

/* The next write must be one whole D-Bus message that ends with an empty "ay". It leaves with @bytes in that array.
 * They must lie in a sealed memfd. */
void outlet_fill_next (Outlet *self, GBytes *bytes);
