/* Replays the corpus. A file whose name starts with "refused" must be refused, and any other must be read. */

#include "targets.h"

static void
test_corpus_is_read_or_refused (gconstpointer target)
{
  g_auto (GStrv) paths = target_list_corpus (target);
  g_assert_nonnull (paths[0]);

  for (char **path = paths; *path; path++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GMappedFile) file = g_mapped_file_new (*path, FALSE, NULL);
      g_autoptr (GBytes) input = g_mapped_file_get_bytes (file);
      g_test_message ("%s", *path);
      if (target_run (target, input, &error) == g_str_has_prefix (strrchr (*path, '/'), "/refused"))
        g_test_fail_printf ("%s: %s", *path, error ? error->message : "It was read.");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Target *target = targets; target->name; target++)
    {
      g_autofree char *path = g_strconcat ("/corpus/is-read-or-refused/", target->name, NULL);
      g_test_add_data_func (path, target, test_corpus_is_read_or_refused);
    }
  return g_test_run ();
}
