#include "engine/experiment/options-edit.h"
#include "engine/source/options.h"
#include "engine/source/sources.h"
#include "engine/source/spirv.h"

static void
assert_text (char *made, const char *expected)
{
  g_assert_cmpstr (made, ==, expected);
  g_free (made);
}

static void
test_one_option_changes_and_the_rest_stays (void)
{
  const char *text = "-D N={n * 2}  -I 'my inc' -cl-std=CL1.2 -DNN -U N -w";

  g_auto (GStrv) defines = options_list (text, OPTION_DEFINE);
  g_assert_cmpstrv (defines, ((const char *[]){ "N={n * 2}", "NN", NULL }));
  g_assert_true (options_have (text, OPTION_FOLDER, "my inc"));
  assert_text (options_set (text, OPTION_DEFINE, "N=3"), "-DN=3  -I 'my inc' -cl-std=CL1.2 -DNN -U N -w");
  assert_text (options_set (text, OPTION_LANGUAGE, "CL3.0"), "-D N={n * 2}  -I 'my inc' -cl-std=CL3.0 -DNN -U N -w");
  assert_text (options_unset (text, OPTION_FOLDER, "my inc"), "-D N={n * 2} -cl-std=CL1.2 -DNN -U N -w");
  assert_text (options_set (NULL, OPTION_FLAG, "-cl-mad-enable"), "-cl-mad-enable");
}

static void
test_any_folder_reaches_the_compiler_as_it_was_set (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int round = 0; round < 2000; round++)
    {
      char folder[8] = "";
      for (int i = g_rand_int_range (random, 0, 7); i >= 0; i--)
        folder[i] = "a '\"\\$#-I"[g_rand_int_range (random, 0, 9)];

      g_autofree char *text = options_set ("-w", OPTION_FOLDER, folder);
      g_auto (GStrv) words = NULL;
      g_auto (GStrv) folders = NULL;
      g_assert_true (options_split (text, FALSE, &words, &folders, NULL));
      g_assert_cmpstr (folders[0], ==, folder);
      assert_text (options_unset (text, OPTION_FOLDER, folder), "-w");
    }
}

static void
test_list_of_sources_keeps_odd_names (void)
{
  const char *paths[] = { "/a;b.cl", "/{c} d.cl", NULL };
  g_autoptr (Experiment) experiment = experiment_new ("/x.cl");
  g_assert_true (experiment_set_sources (experiment, paths, NULL));
  g_auto (GStrv) read = experiment_get_source_paths (experiment, NULL);
  g_assert_cmpstrv (read, paths);
}

static void
test_spirv_gives_its_types_and_survives_damage (void)
{
  g_autofree char *module = NULL;
  gsize size;
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "opcl", "scale.spv", NULL);
  g_assert_true (g_file_get_contents (path, &module, &size, NULL));

  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int round = 0; round < 3000; round++)
    {
      char *copy = g_memdup2 (module, size);
      for (int i = 0; i < round % 8; i++)
        copy[g_rand_int_range (random, 0, (int) size)] = (char) g_rand_int_range (random, 0, 64);

      g_autoptr (GBytes) bytes = g_bytes_new_take (copy, size - round % 8);
      g_autoptr (GHashTable) signatures = spirv_read_signatures (bytes);
      if (round % 8 == 0)
        g_assert_true (g_pattern_match_simple ("global float *, float *", g_hash_table_lookup (signatures, "scale")));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/options/one-changes", test_one_option_changes_and_the_rest_stays);
  g_test_add_func ("/options/any-folder", test_any_folder_reaches_the_compiler_as_it_was_set);
  g_test_add_func ("/sources/list", test_list_of_sources_keeps_odd_names);
  g_test_add_func ("/spirv/types", test_spirv_gives_its_types_and_survives_damage);
  return g_test_run ();
}
