/* From the paths that a driver prints back to the user's files. */

#include "engine/source/sources.h"

/* What drivers call the text that they were handed, after the last slash. Intel's is a number. */
static const char *const main_file_patterns[] = {
  "*.cl", "<kernel>", "CompileSource", "<program source>", "program_source", "<source>", "BC-src-code", "<stdin>",
};

/* The mark also starts the names of LLVM's functions, so only a path that was looked for counts. */
static char *
follow_root_mark (const Sources *self, const char *driver_path)
{
  const char *mark = g_str_has_prefix (driver_path, SOURCES_ROOT_MARK) ? driver_path : NULL;
  const char *inner = strstr (driver_path, "/" SOURCES_ROOT_MARK);
  if (mark == NULL && inner == NULL)
    return NULL;

  const char *rest = mark != NULL ? mark + 1 : inner + 2;
  g_autofree char *path = g_canonicalize_filename (rest + strspn (rest, "/"), "/");
  return g_strv_contains ((const char *const *) self->watched, path) ? g_steal_pointer (&path) : NULL;
}

char *
sources_follow_link (const Sources *self, const char *driver_path)
{
  static const char *const links[] = { SOURCES_FOLDER_LINK, SOURCES_REAL_FOLDER_LINK };

  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    {
      const char *link = strstr (driver_path, links[i]);
      if (link == NULL)
        continue;

      char *rest;
      guint64 number = g_ascii_strtoull (link + strlen (links[i]), &rest, 10);
      if (*rest == '/' && number < g_strv_length (self->folders))
        return g_canonicalize_filename (rest + strspn (rest, "/"), self->folders[number]);
    }
  return follow_root_mark (self, driver_path);
}

static gboolean
names_main_file (const char *driver_path)
{
  const char *slash = strrchr (driver_path, '/');
  const char *name = slash != NULL ? slash + 1 : driver_path;

  for (guint i = 0; i < G_N_ELEMENTS (main_file_patterns); i++)
    if (g_pattern_match_simple (main_file_patterns[i], name))
      return TRUE;
  return g_ascii_string_to_unsigned (name, 10, 0, G_MAXUINT64, NULL, NULL);
}

const SourceFile *
sources_find_file (const Sources *self, const char *driver_path)
{
  g_autofree char *linked = sources_follow_link (self, driver_path);
  g_autofree char *direct = g_path_is_absolute (driver_path) ? g_canonicalize_filename (driver_path, NULL) : NULL;

  for (guint i = 0; i < self->files->len; i++)
    {
      const SourceFile *file = self->files->pdata[i];
      if (g_strcmp0 (file->path, linked != NULL ? linked : direct) == 0)
        return file;
    }
  return linked == NULL && names_main_file (driver_path) ? self->files->pdata[0] : NULL;
}
