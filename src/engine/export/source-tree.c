#include "engine/export/source-tree.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/export/literal.h"
#include "engine/source/options.h"

#define SOURCE_FOLDER "source"

/* What follows @folder in @path, or NULL if that lies elsewhere. */
static const char *
get_rest (const char *path, const char *folder)
{
  gsize length = g_str_equal (folder, "/") ? 0 : strlen (folder);
  return strncmp (path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0') ? path + length : NULL;
}

static char *
find_root (const Sources *sources)
{
  char *root = g_strdup (sources->folders[0]);
  for (guint i = 0; i < sources->files->len; i++)
    while (get_rest (((SourceFile *) sources->files->pdata[i])->path, root) == NULL)
      {
        g_autofree char *inner = root;
        root = g_path_get_dirname (inner);
      }
  return root;
}

/* Adds the files under @folder as @place, and tells whether there are any. */
static gboolean
copy_folder (const Sources *sources, const char *folder, const char *place, GHashTable *files)
{
  gboolean any = FALSE;
  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      const char *rest = get_rest (file->path, folder);
      if (rest)
        g_hash_table_insert (files, g_strconcat (place, rest, NULL), g_bytes_ref (file->text));
      any |= rest != NULL;
    }
  return any;
}

/* Drivers misread a space or a quote in -I, so a folder that has one gets a copy with a plain name. */
static char *
place_folder (const Sources *sources, guint number, const char *root)
{
  const char *rest = get_rest (sources->folders[number], root);
  g_autofree char *plain = literal_make_plain (rest ? rest : "", "/.-");
  return g_strcmp0 (plain, rest) == 0 ? g_strconcat (SOURCE_FOLDER, plain, NULL)
         : rest                       ? g_strdup_printf (SOURCE_FOLDER "%s-%u", plain, number)
                                      : g_strdup_printf ("include-%u", number);
}

static void
add_include_folders (const Sources *sources, const char *root, GString *options, GHashTable *files)
{
  for (guint i = 0; sources->folders[i]; i++)
    {
      g_autofree char *place = place_folder (sources, i, root);
      if (copy_folder (sources, sources->folders[i], place, files))
        g_string_append_printf (options, "-I%s ", place);
    }
}

/* A text that is handed to a driver lies in no folder, so its headers would come from the first -I that has their
 * names. A source from another folder is therefore reached by an #include. Returns the file with that line, or NULL. */
static char *
add_forwarder (const Sources *sources, guint unit, const char *root, GHashTable *files)
{
  const SourceFile *file = sources->files->pdata[unit];
  g_autofree char *folder = g_path_get_dirname (file->path);
  guint number = 0;
  while (sources->folders[number + 1] && !g_str_equal (sources->folders[number], folder))
    number++;
  if (number == 0 || file->includes->len == 0)
    return NULL;

  g_autofree char *place = place_folder (sources, number, root);
  const char *name = strrchr (file->path, '/');
  char *text = g_strdup_printf (strchr (name, '"') ? "#include <%s%s>\n" : "#include \"%s%s\"\n", place, name);
  char *path = g_strdup_printf ("source-%u.cl", unit + 1);
  g_hash_table_insert (files, g_strdup (path), g_bytes_new_take (text, strlen (text)));
  return path;
}

gboolean
source_tree_describe (const Sources *sources, json_object *description, GHashTable *files, GError **error)
{
  g_autoptr (GString) options = g_string_new (NULL);
  for (char **word = sources->options; *word; word++)
    if (!options_append_for_driver (options, *word, error))
      return FALSE;

  g_autofree char *root = find_root (sources);
  gboolean forwards = FALSE;
  json_object *units = json_object_new_array ();
  json_object_object_add (description, "sources", units);
  for (guint i = 0; i < sources->n_units; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      g_autofree char *path = g_strconcat (SOURCE_FOLDER, get_rest (file->path, root), NULL);
      if (file->form != SOURCE_TEXT)
        return refuse (error, _ ("%s is not OpenCL C, so it cannot be exported. Use its source instead."), file->name);
      if (!g_utf8_validate (path, -1, NULL))
        return refuse (error, _ ("The name of %s is not UTF-8. Rename the file."), file->name);

      json_object *unit = json_object_new_object ();
      g_autofree char *forwarder = add_forwarder (sources, i, root, files);
      forwards |= forwarder != NULL;
      json_set_text (unit, "path", forwarder ?: path);
      json_object_array_add (units, unit);
    }

  copy_folder (sources, root, SOURCE_FOLDER, files);
  if (sources->files->len > sources->n_units || sources->incomplete)
    add_include_folders (sources, root, options, files);
  if (forwards)
    g_string_append (options, "-I.");
  json_set_text (description, "options", g_strchomp (options->str));
  if (sources->n_units > 1)
    json_set_text (description, "linked", "");
  return TRUE;
}
