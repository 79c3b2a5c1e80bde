#include "fixture.h"

#include <ftw.h>
#include <glib/gstdio.h>

#include "base/fault.h"

static char *root;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

int
fixture_run (void)
{
  root = g_dir_make_tmp ("opcl-model-XXXXXX", NULL);
  int status = g_test_run ();
  g_assert_no_errno (nftw (root, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
  g_free (root);
  return status;
}

const char *
fixture_path (const char *name)
{
  g_autofree char *folder = g_build_filename (root, g_test_get_path (), NULL);
  g_autofree char *path = g_canonicalize_filename (name, folder);
  return g_intern_string (path);
}

void
fixture_write (const char *name, const char *text)
{
  g_autofree char *folder = g_path_get_dirname (fixture_path (name));
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_unlink (fixture_path (name));
  g_assert_true (g_file_set_contents_full (fixture_path (name), text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

Sources *
fixture_collect (const char *name, const char *options, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_new (fixture_path (name));
  g_assert_true (experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), options, NULL));
  return sources_collect (experiment, NULL, FALSE, error);
}

char *
fixture_jumble (GRand *random, const char *const *pieces, guint count)
{
  GString *text = g_string_new (NULL);
  for (int i = g_rand_int_range (random, 0, count + 1); i > 0; i--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, g_strv_length ((char **) pieces))]);
  return g_string_free (text, FALSE);
}

void
assert_refused (GError **error, const char *pattern)
{
  if (*error == NULL || !g_pattern_match_simple (pattern, (*error)->message))
    g_error ("Expected the error \"%s\", got \"%s\"", pattern, *error != NULL ? (*error)->message : "none");
  g_assert_error (*error, FAULT, FAULT_REQUEST);
  g_clear_error (error);
}
