#include "engine/export/export.h"

#include <glib/gi18n.h>

#include "base/resources.h"
#include "engine/export/folder.h"
#include "engine/export/literal.h"
#include "engine/export/source-tree.h"
#include "engine/export/template-data.h"
#include "engine/export/template-resources.h"
#include "engine/export/template.h"
#include "engine/goals/goals.h"

const HostLanguage host_languages[N_HOST_LANGUAGES] = {
  { "c", "c", "main.c", "cc main.c -o main -lOpenCL && ./main" },
  { "opcl", "c", "main.c", "cc main.c -o main $(pkg-config --cflags --libs opcl) && ./main" },
  { "cpp", "cpp", "main.cpp", "c++ -std=c++17 main.cpp -o main -lOpenCL && ./main" },
  { "python", "python3", "main.py", "python3 main.py" },
};

static GHashTable *
new_file_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
}

static json_object *
describe (Export *self, const Request *request, const Result *result, GError **error)
{
  g_autoptr (json_object) description = json_object_new_object ();
  g_hash_table_remove_all (self->files);
  if (!source_tree_describe (result->build->sources, description, self->files, error))
    return NULL;

  template_data_add_plan (result->plan, request->experiment, description, self->files);
  json_set_text (description, "platform", result->device->platform);
  json_set_text (description, "device", result->device->name);
  return g_steal_pointer (&description);
}

static gboolean
has_short_table (json_object *description)
{
  json_object *stages = json_object_object_get (description, "stages");
  for (gsize i = 0; i < json_object_array_length (stages); i++)
    if (json_object_object_get (json_object_object_get (json_object_array_get_idx (stages, i), "loop"), "planned"))
      return TRUE;
  return FALSE;
}

static json_object *
perform (Export *self, Request *request, Goal goal, Engine *engine, Result **result, GCancellable *cancellable,
         GError **error)
{
  request->goal = goal;
  g_clear_pointer (result, result_unref);
  *result = request_perform (request, engine, cancellable);

  /* A run that reached its end has told what is needed, even if its values were not the expected ones. */
  if ((*result)->error == NULL || (*result)->passes->len > 0)
    return describe (self, request, *result, error);
  g_propagate_error (error, g_error_copy ((*result)->error));
  return NULL;
}

static char *
write_code (const HostLanguage *language, json_object *description)
{
  g_autofree char *path = g_strdup_printf ("/org/opcl/templates/%s.template", language->id);
  g_autoptr (GBytes) text = resources_read (templates_get_resource, path);
  json_set_text (description, "command", language->command);

  char *code = template_expand (g_bytes_get_data (text, NULL), description);
  g_assert (code != NULL);
  return code;
}

Export *
export_new (Request *request, Engine *engine, Result **result, GCancellable *cancellable, GError **error)
{
  g_autoptr (Export) self = g_atomic_rc_box_new0 (Export);
  self->files = new_file_table ();
  g_clear_pointer (&request->plan.until, g_free);

  g_autoptr (json_object) description = perform (self, request, GOAL_PLAN, engine, result, cancellable, error);
  if (description && has_short_table (description))
    {
      json_object_put (description);
      description = perform (self, request, GOAL_RUN, engine, result, cancellable, error);
    }
  if (description == NULL)
    return NULL;

  const Sources *sources = (*result)->build->sources;
  g_autofree char *file = g_path_get_basename (((SourceFile *) sources->files->pdata[0])->path);
  self->name = literal_make_plain (file, ".-");
  json_set_text (description, "title", self->name);
  if (g_str_has_suffix (self->name, ".cl") || g_str_has_suffix (self->name, ".clcpp"))
    *strrchr (self->name, '.') = '\0';

  self->originals = g_ptr_array_ref ((*result)->watched);
  if (sources->incomplete)
    self->note = g_strdup (_ ("A header is named by a macro. If the folder \"source\" lacks it, copy it there."));
  for (guint i = 0; i < N_HOST_LANGUAGES; i++)
    self->code[i] = write_code (&host_languages[i], description);
  return g_steal_pointer (&self);
}

Export *
export_ref (Export *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
export_clear (Export *self)
{
  for (guint i = 0; i < N_HOST_LANGUAGES; i++)
    g_free (self->code[i]);
  g_hash_table_unref (self->files);
  g_clear_pointer (&self->originals, g_ptr_array_unref);
  g_free (self->name);
  g_free (self->note);
}

void
export_unref (Export *self)
{
  g_atomic_rc_box_release_full (self, (GDestroyNotify) export_clear);
}

char *
export_suggest_folder (const Export *self, guint language)
{
  return g_strdup_printf ("%s-%s", self->name, host_languages[language].id);
}

gboolean
export_write (const Export *self, guint language, const char *folder, GError **error)
{
  g_autoptr (GHashTable) files = new_file_table ();
  GHashTableIter iter;
  gpointer path, bytes;
  for (g_hash_table_iter_init (&iter, self->files); g_hash_table_iter_next (&iter, &path, &bytes);)
    g_hash_table_insert (files, g_strdup (path), g_bytes_ref (bytes));

  const char *code = self->code[language];
  g_hash_table_insert (files, g_strdup (host_languages[language].file), g_bytes_new (code, strlen (code)));
  return folder_write (folder, files, self->originals, error);
}
