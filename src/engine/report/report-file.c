#include "engine/report/report-file.h"

#include <glib/gi18n.h>

#include "array/file-io.h"
#include "base/fault.h"
#include "engine/report/report-json.h"

typedef char *(*Writer) (GPtrArray *platforms, const Health *health);

static char *
report_to_json (GPtrArray *platforms, const Health *health)
{
  g_autoptr (json_object) document = json_object_new_object ();
  json_object *list = json_ensure_array (document, "platforms");
  for (guint i = 0; i < platforms->len; i++)
    json_object_array_add (list, platform_report_to_json (platforms->pdata[i], REPORT_ALL_DEVICES));
  if (health)
    health_add_to_json (document, health);

  int flags = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
  return g_strconcat (json_object_to_json_string_ext (document, flags), "\n", NULL);
}

static Writer
find_writer (const char *path, GError **error)
{
  static const struct
  {
    const char *ending;
    Writer write;
  } formats[] = { { ".json", report_to_json }, { ".md", report_to_markdown }, { ".markdown", report_to_markdown } };

  const char *ending = strrchr (path, '.');
  for (gsize i = 0; ending && i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (ending, formats[i].ending) == 0)
      return formats[i].write;

  g_autofree char *name = g_filename_display_name (path);
  refuse (error, _ ("The name %s does not say which kind of report to write. End it with .json or .md."), name);
  return NULL;
}

gboolean
report_check_path (const char *path, GError **error)
{
  return find_writer (path, error) && output_check (path, error);
}

gboolean
report_save (GPtrArray *platforms, const Health *health, const char *path, GError **error)
{
  Writer write = find_writer (path, error);
  g_autoptr (Output) output = write ? output_open (path, error) : NULL;
  if (output == NULL)
    return FALSE;

  g_autofree char *text = write (platforms, health);
  return output_write (output, text, strlen (text), error) && output_commit (output, error);
}
