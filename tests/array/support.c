#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>

#include "base/fault.h"

static const ElementType *
get_particle_type (void)
{
  const Component components[] = {
    { "id", SCALAR_INT, 0 },
    { "position.x", SCALAR_FLOAT, 16 },
    { "position.y", SCALAR_FLOAT, 20 },
    { "position.z", SCALAR_FLOAT, 24 },
    { "mass", SCALAR_DOUBLE, 32 },
  };
  return element_type_get_struct ("Particle", sizeof (Particle), components, G_N_ELEMENTS (components));
}

const ElementType *
get_type (const char *name)
{
  return g_str_equal (name, "Particle") ? get_particle_type () : element_type_from_name (name);
}

Array *
make_array (const char *type, gconstpointer data, gsize count)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, count * get_type (type)->size);
  return array_new (get_type (type), &(Shape){ 1, { count } }, bytes);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return g_remove (path);
}

static void
remove_folder (gpointer path)
{
  g_assert_no_errno (g_chdir (g_get_tmp_dir ()));
  g_assert_no_errno (nftw (path, remove_entry, 8, FTW_DEPTH | FTW_PHYS));
  g_free (path);
}

void
enter_empty_folder (void)
{
  char *path = g_dir_make_tmp ("opcl-test-XXXXXX", NULL);
  g_assert_nonnull (path);
  g_assert_no_errno (g_chdir (path));
  g_test_queue_destroy (remove_folder, path);
}

void
assert_refused (GError **error, const char *words)
{
  g_assert_error (*error, FAULT, FAULT_REQUEST);
  if (strstr ((*error)->message, words) == NULL)
    g_error ("Expected \"%s\" in: %s", words, (*error)->message);
  g_clear_error (error);
}
