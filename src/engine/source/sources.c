#include "engine/source/sources.h"

GBytes *
source_file_dup_copy (const SourceFile *self)
{
  return self->marked ? g_bytes_new (self->marked, g_bytes_get_size (self->text)) : g_bytes_ref (self->text);
}

/* Each of several texts is reached by an #include. The driver then names it in messages, and looks beside it first. */
GBytes *
sources_dup_unit (const Sources *self, guint place)
{
  const SourceFile *file = self->files->pdata[place];
  if (file->form != SOURCE_TEXT || self->n_units == 1)
    return file->form == SOURCE_TEXT ? source_file_dup_copy (file) : g_bytes_ref (file->data);

  g_autofree char *folder = g_path_get_dirname (file->path);
  guint number = 0;
  while (self->folders[number + 1] != NULL && !g_str_equal (self->folders[number], folder))
    number++;

  const char *name = strrchr (file->path, '/');
  char *text = strchr (name, '"') ? g_strdup_printf ("#include <" SOURCES_FOLDER_LINK "%u%s>\n", number, name)
                                  : g_strdup_printf ("#include \"" SOURCES_FOLDER_LINK "%u%s\"\n", number, name);
  return g_bytes_new_take (text, strlen (text));
}

const SourceFile *
sources_find_form (const Sources *self, SourceForm form)
{
  for (guint i = 0; i < self->n_units; i++)
    if (((const SourceFile *) self->files->pdata[i])->form == form)
      return self->files->pdata[i];
  return NULL;
}

Sources *
sources_ref (Sources *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
sources_clear (Sources *self)
{
  g_ptr_array_unref (self->files);
  g_strfreev (self->folders);
  g_ptr_array_unref (self->traversed_folders);
  g_strfreev (self->options);
  g_free (self->driver_options);
  g_free (self->hash);
  g_strfreev (self->watched);
}

void
sources_unref (Sources *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) sources_clear);
}
