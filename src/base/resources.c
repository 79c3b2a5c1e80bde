#include "base/resources.h"

/* Naming the getter is what links the bundle in. Its answer is of no use: GLib gives NULL while another thread is
 * registering the bundles, whereas the search of them all waits for that. */
GBytes *
resources_read (GResource *(*bundle) (void), const char *path)
{
  bundle ();
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}
