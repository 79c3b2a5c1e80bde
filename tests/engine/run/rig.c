#include "rig.h"

#include <glib/gstdio.h>

#include "base/fault.h"

#define SOURCE_PATH "/nowhere/test.cl"

static void
set_up (Rig *rig, gconstpointer unused)
{
  rig->folder = g_dir_make_tmp ("opcl-test-XXXXXX", NULL);
  g_autofree char *cache = g_test_build_filename (G_TEST_BUILT, "pocl-cache", NULL);
  g_setenv ("TMPDIR", rig->folder, TRUE);
  g_setenv ("POCL_CACHE_DIR", cache, TRUE);
  rig->engine = engine_new ();
}

static void
tear_down (Rig *rig, gconstpointer unused)
{
  engine_shut_down (rig->engine);
  g_object_unref (rig->engine);
  g_assert_no_errno (g_rmdir (rig->folder));
  g_free (rig->folder);
}

void
rig_add (const char *path, void (*test) (Rig *rig, gconstpointer unused))
{
  g_test_add (path, Rig, NULL, set_up, test, tear_down);
}

Request *
rig_request (const char *source, const char *settings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = g_bytes_new (settings, strlen (settings));
  g_autoptr (Experiment) experiment = experiment_parse (text, "/nowhere/test.opcl", &error);
  g_assert_no_error (error);

  g_autoptr (GHashTable) unsaved = unsaved_new ();
  g_hash_table_insert (unsaved, g_strdup (SOURCE_PATH), g_bytes_new (source, strlen (source)));
  return request_new (GOAL_RUN, &(Context){ NULL, "pocl", unsaved, REQUEST_DEFAULT_TIMEOUT }, experiment);
}

Result *
rig_run (Rig *rig, const char *source, const char *settings)
{
  g_autoptr (Request) request = rig_request (source, settings);
  return request_perform (request, rig->engine, NULL);
}

double
result_value (const Result *result, const char *buffer, gsize index)
{
  g_assert_no_error (result->error);
  int place = plan_lookup_buffer (result->plan, buffer);
  g_assert_cmpint (place, >=, 0);
  return array_get_double (g_array_index (result->buffers, ResultBuffer, place).data, index, 0);
}

void
assert_fault (const Result *result, int code, const char *pattern)
{
  g_assert_error (result->error, FAULT, code);
  if (!g_pattern_match_simple (pattern, result->error->message))
    g_error ("\"%s\" does not match \"%s\"", result->error->message, pattern);
}

guint
count_entries (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;
  while (g_dir_read_name (dir))
    count++;
  return count;
}
