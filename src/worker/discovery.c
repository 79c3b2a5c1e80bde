/* Lists the machine's drivers without loading any. */

#include <dlfcn.h>
#include <glib/gi18n.h>
#include <glob.h>
#include <stdlib.h>

#include "protocol/worker-calls.h"
#include "worker/loader.h"

#define ICD_SUFFIX ".icd"

/* Oclgrind's packages do not register its driver, since every program would then find a very slow device. */
#define SIMULATOR_PATTERN "{/usr/lib{,64}{,/oclgrind,/*-linux-gnu/oclgrind},/usr/local/lib}/liboclgrind-rt-icd.so"

typedef struct
{
  DriverList *found, *simulators;
  GHashTable *libraries, *names;
  const char *obstacle; /* why no further driver can be loaded, or NULL */
} Search;

/* "pocl" for "pocl.icd", and "nvidia-opencl" for "libnvidia-opencl.so.1". */
static char *
name_after_file (const char *path)
{
  g_autofree char *base = g_filename_display_basename (path);
  gboolean is_library = !g_str_has_suffix (base, ICD_SUFFIX);
  char *end = g_strrstr (base, is_library ? ".so" : ICD_SUFFIX);
  if (end && end > base)
    *end = '\0';
  return g_ascii_strdown (is_library && g_str_has_prefix (base, "lib") ? base + strlen ("lib") : base, -1);
}

/* The file behind a library's name or path, so that one driver under two names counts once. Loads nothing, and so gives
 * NULL for a library that only the dynamic linker's cache leads to. */
static char *
find_real_file (const char *library)
{
  if (strchr (library, '/'))
    return realpath (library, NULL);

  Dl_serinfo size;
  void *program = dlopen (NULL, RTLD_LAZY);
  if (dlinfo (program, RTLD_DI_SERINFOSIZE, &size) != 0)
    return NULL;
  g_autofree Dl_serinfo *folders = g_malloc (size.dls_size);
  *folders = size;
  dlinfo (program, RTLD_DI_SERINFO, folders);

  char *real = NULL;
  for (const Dl_serpath *folder = folders->dls_serpath; !real && folder < folders->dls_serpath + size.dls_cnt; folder++)
    {
      g_autofree char *path = g_build_filename (folder->dls_name, library, NULL);
      real = realpath (path, NULL);
    }
  return real;
}

static void
add_driver (Search *search, const char *named_after, const char *given, const char *origin, const char *failure)
{
  /* A name without a slash is for the dynamic linker to find. The worker leaves this folder before it loads any. */
  g_autofree char *library = strchr (given, '/') ? g_canonicalize_filename (given, NULL) : g_strdup (given);
  g_autofree char *real = find_real_file (library);
  if (failure == NULL && !g_hash_table_add (search->libraries, g_strdup (real ? real : library)))
    return;

  gboolean simulator = strstr (library, "liboclgrind") != NULL;
  if (search->obstacle)
    failure = search->obstacle;
  g_autofree char *stem = simulator ? g_strdup ("oclgrind") : name_after_file (named_after);
  char *name = g_strdup (stem);
  for (guint n = 2; g_hash_table_contains (search->names, name); n++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u", stem, n);
    }
  g_hash_table_add (search->names, name);

  DriverList *list = simulator ? search->simulators : search->found;
  *LIST_ADD (list->drivers) =
      (DriverInfo){ g_strdup (name), g_steal_pointer (&library), g_strdup (origin), simulator, g_strdup (failure) };
}

static void
add_icd_file (Search *search, const char *path)
{
  g_autofree char *text = NULL;
  g_autofree char *failure = NULL;
  g_autoptr (GError) error = NULL;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    failure = g_strdup_printf (
        _ ("%s is not a file, or is a link to one that is gone. Reinstall the driver, or delete it."), path);
  else if (!g_file_get_contents (path, &text, NULL, &error))
    failure = g_strdup_printf (_ ("%s. Make that file readable."), error->message);
  else if (*g_strstrip (text) == '\0')
    failure = g_strdup_printf (_ ("%s is empty. Reinstall the driver, or delete that file."), path);
  else
    text[strcspn (text, "\r\n")] = '\0';
  add_driver (search, path, failure ? "" : text, path, failure);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
add_folder (Search *search, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; dir && (name = g_dir_read_name (dir));)
    if (g_str_has_suffix (name, ICD_SUFFIX))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));

  g_ptr_array_sort (paths, compare_names);
  for (guint i = 0; i < paths->len; i++)
    add_icd_file (search, paths->pdata[i]);
}

static const char *
get_variable (const char *name, const char *fallback)
{
  const char *value = g_getenv (name);
  return value && *value ? value : fallback;
}

/* conda's loader also reads the link to the system's folder that the package ocl-icd-system makes. */
static void
add_vendors_folder (Search *search, const char *folder)
{
  g_autofree char *link = g_build_filename (folder, "ocl-icd-system", NULL);
  add_folder (search, folder);
  if (g_strcmp0 (loader_get ()->folder, SYSTEM_VENDORS) != 0)
    add_folder (search, link);
}

/* The programs of an active conda environment are linked to its own loader, whichever this process has. */
static void
add_default_folders (Search *search)
{
  add_vendors_folder (search, loader_get ()->folder ?: SYSTEM_VENDORS);

  const char *conda = get_variable ("CONDA_PREFIX", NULL);
  g_autofree char *folder = conda ? g_build_filename (conda, SYSTEM_VENDORS, NULL) : NULL;
  if (folder && g_strcmp0 (folder, loader_get ()->folder) != 0)
    add_folder (search, folder);
}

/* Follows both loaders: what either of them would find counts. */
static void
add_registered (Search *search)
{
  const char *vendor_path = get_variable ("OPENCL_VENDOR_PATH", "");
  const char *usual_folder = *vendor_path ? vendor_path : loader_get ()->folder ?: SYSTEM_VENDORS;
  g_auto (GStrv) places = g_strsplit (get_variable ("OCL_ICD_VENDORS", vendor_path), ":", -1);
  if (places[0] == NULL)
    add_default_folders (search);
  for (char **place = places; *place; place++)
    if (g_str_has_suffix (*place, ICD_SUFFIX) && !g_file_test (*place, G_FILE_TEST_IS_DIR))
      {
        g_autofree char *in_usual = g_build_filename (usual_folder, *place, NULL);
        add_icd_file (search, !strchr (*place, '/') && g_file_test (in_usual, G_FILE_TEST_EXISTS) ? in_usual : *place);
      }
    else if (strstr (*place, ".so") && !g_file_test (*place, G_FILE_TEST_IS_DIR))
      add_driver (search, *place, *place, "OCL_ICD_VENDORS", NULL);
    else
      add_vendors_folder (search, *place);

  g_auto (GStrv) libraries = g_strsplit (get_variable ("OCL_ICD_FILENAMES", ""), ":", -1);
  for (char **library = libraries; *library; library++)
    if (**library)
      add_driver (search, *library, *library, "OCL_ICD_FILENAMES", NULL);
}

static void
add_simulator (Search *search)
{
  const char *given = g_getenv ("OPCL_SIMULATOR");
  if (given && *given)
    add_driver (search, given, given, "OPCL_SIMULATOR", NULL);
  if (given || g_hash_table_contains (search->names, "oclgrind"))
    return;

  glob_t found;
  if (glob (SIMULATOR_PATTERN, GLOB_BRACE, NULL, &found) == 0)
    add_driver (search, found.gl_pathv[0], found.gl_pathv[0], "", NULL);
  globfree (&found);
}

gboolean
serve_find_drivers (Channel *channel, EmptyMessage *request, DriverList *reply, GError **error)
{
  g_autoptr (GHashTable) libraries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (DriverList) simulators = message_new (DriverList);
  Search search = { reply, simulators, libraries, names };

  /* Some boards have the vendor's library in the loader's place. It answers every call, whatever is registered. */
  const Loader *loader = loader_get ();
  g_autofree char *obstacle = NULL;
  if (loader->folder == NULL)
    {
      g_autofree char *real = realpath (loader->path, NULL);
      add_driver (&search, real ?: loader->path, real ?: loader->path, loader->path, NULL);
      search.obstacle = obstacle = g_strdup_printf (
          _ ("%s is one vendor's library rather than an ICD loader, so it shows no other driver."), loader->path);
    }

  add_registered (&search);
  add_simulator (&search);

  /* The simulator comes last, so that it never takes a real device's index. */
  for (guint i = 0; i < simulators->drivers.len; i++)
    *LIST_ADD (reply->drivers) = simulators->drivers.items[i];
  simulators->drivers.len = 0;
  return TRUE;
}
