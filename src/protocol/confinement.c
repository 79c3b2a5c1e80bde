#include "protocol/confinement.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/paths.h"

/* A driver's compiler writes a few megabytes for each build. */
#define TMP_BYTES "1073741824"

/* Those that do not exist are left out. */
static const char *const system_paths[] = {
  "/usr",
  "/bin",
  "/lib",
  "/lib64",
  "/nix/store",
  "/etc/ld.so.cache",
  "/etc/alternatives",
  "/etc/OpenCL",
  "/sys/devices/system/cpu",
  "/sys/devices/system/node",
};

/* What a driver in PREFIX/lib needs besides its libraries: a linker, and PoCL's headers and built-in functions. */
static const char *const driver_parts[] = { "bin", "share/pocl" };

/* The language, and what decides which libraries load and which devices a driver offers. */
static const char *const kept_variables[] = {
  "LANG",         "LANGUAGE",       "LC_ALL", "LC_CTYPE",     "LC_MESSAGES",   "LD_LIBRARY_PATH",
  "POCL_DEVICES", "RUSTICL_ENABLE", "LP_CL",  "ASAN_OPTIONS", "UBSAN_OPTIONS",
};

typedef struct
{
  GStrvBuilder *command;
  GPtrArray *shown; /* the paths that the worker sees so far */
} Mounts;

static gboolean
lies_within (const char *path, const char *folder)
{
  gsize length = g_str_equal (folder, "/") ? 0 : strlen (folder);
  return strncmp (path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

static gboolean
is_shown (const Mounts *self, const char *path)
{
  for (guint i = 0; i < self->shown->len; i++)
    if (lies_within (path, self->shown->pdata[i]))
      return TRUE;
  return FALSE;
}

/* A link such as /lib stays one, since PoCL finds its files by ".." from its library. */
static void
show (Mounts *self, const char *path)
{
  g_autofree char *real = is_shown (self, path) ? NULL : realpath (path, NULL);
  if (real == NULL)
    return;
  g_strv_builder_add_many (self->command, is_shown (self, real) ? "--symlink" : "--ro-bind", real, path, NULL);
  g_ptr_array_add (self->shown, g_strdup (path));
}

static gboolean
holds_private_files (const char *folder)
{
  g_autofree char *real = realpath (folder, NULL);
  const char *const places[] = { g_get_home_dir (), g_get_tmp_dir (), "/tmp" };
  for (gsize i = 0; real && i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *place = realpath (places[i], NULL);
      if (place && lies_within (place, real))
        return TRUE;
    }
  return FALSE;
}

/* With its folder, since a driver loads more from there when it builds. */
static void
show_library (Mounts *self, const char *name)
{
  g_autofree char *path = paths_make_absolute (name, NULL);
  g_autofree char *real = realpath (name, NULL);
  const char *const paths[] = { path, real };
  for (gsize i = 0; real && i < G_N_ELEMENTS (paths); i++)
    {
      g_autofree char *folder = g_path_get_dirname (paths[i]);
      show (self, holds_private_files (folder) ? paths[i] : folder);
    }
}

static void
show_driver_parts (Mounts *self, const char *driver)
{
  g_autoptr (GRegex) regex = g_regex_new ("^(/.*)/lib(64)?/", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *prefix = g_regex_match (regex, driver, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
  for (gsize i = 0; prefix && i < G_N_ELEMENTS (driver_parts); i++)
    {
      g_autofree char *path = paths_make_absolute (driver_parts[i], prefix);
      show (self, path);
    }
}

/* A folder can be seen under more than one name, where a link leads to it. */
static void
hide (Mounts *self, const char *folder)
{
  g_autofree char *real = realpath (folder, NULL);
  for (guint i = 0; real && i < self->shown->len; i++)
    {
      g_autofree char *shown = realpath (self->shown->pdata[i], NULL);
      if (shown == NULL || !lies_within (real, shown))
        continue;
      g_autofree char *seen = g_strconcat (self->shown->pdata[i], real + strlen (shown), NULL);
      g_strv_builder_add_many (self->command, "--tmpfs", seen, "--remount-ro", seen, NULL);
    }
}

static GStrv
make_environment (void)
{
  GStrv environment = g_environ_setenv (NULL, "PATH", "/usr/bin:/bin", TRUE);
  environment = g_environ_setenv (environment, "HOME", "/tmp", TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (kept_variables); i++)
    if (g_getenv (kept_variables[i]))
      environment = g_environ_setenv (environment, kept_variables[i], g_getenv (kept_variables[i]), TRUE);
  return environment;
}

Confinement *
confinement_new (const char *driver, const char *const *libraries, const char *const *hidden, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("bwrap");
  if (program == NULL)
    {
      refuse (error, _ ("The program bwrap was not found. Install the package bubblewrap."));
      return NULL;
    }

  /* As process 1, the worker's parent half cannot be stopped by the other, and takes all with it when we hang up.
   * --die-with-parent would end it with the thread that started it. */
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_strv_builder_add_many (command, program, "--unshare-all", "--as-pid-1", "--new-session", "--cap-drop", "ALL", NULL);
  g_strv_builder_add_many (command, "--proc", "/proc", "--dev", "/dev", "--size", TMP_BYTES, "--tmpfs", "/tmp", NULL);

  g_autoptr (GPtrArray) shown = g_ptr_array_new_with_free_func (g_free);
  Mounts mounts = { command, shown };
  g_autofree char *found = paths_find_helper ("opcl-worker");
  g_autofree char *worker = paths_make_absolute (found, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (system_paths); i++)
    show (&mounts, system_paths[i]);
  for (; *libraries; libraries++)
    show_library (&mounts, *libraries);
  show_driver_parts (&mounts, driver);
  show (&mounts, worker);
  for (; *hidden; hidden++)
    hide (&mounts, *hidden);
  g_strv_builder_add_many (command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--", worker, NULL);

  return g_memdup2 (&(Confinement){ g_strv_builder_end (command), make_environment () }, sizeof (Confinement));
}

void
confinement_free (Confinement *self)
{
  g_strfreev (self->command);
  g_strfreev (self->environment);
  g_free (self);
}
