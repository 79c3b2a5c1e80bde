#include "fixture.h"

static const char clean[] = "# What it is for.\n"
                            "[experiment]\n"
                            "format=1\n"
                            "source=pi.cl\n"
                            "\n"
                            "[params]\n"
                            "# How many.\n"
                            "Items=100\n"
                            "\n"
                            "# A smaller problem.\n"
                            "[check]\n"
                            "Items=4\n"
                            "\n"
                            "[step Sum]\n"
                            "global={roundup(Items, 64)}\n"
                            "arg.N=1\n"
                            "arg.0=@a\\b.npy\n"
                            "\n"
                            "[step empty]\n"
                            "# The end.\n";

static Experiment *
parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  return experiment_parse (bytes, "dir/x.opcl", error);
}

static void
assert_text (const Experiment *experiment, const char *expected)
{
  g_autofree char *text = experiment_to_text (experiment);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_reads_groups_keys_and_formulas (void)
{
  g_autoptr (Experiment) experiment = parse (clean, NULL);
  g_auto (GStrv) steps = experiment_list_names (experiment, GROUP_STEP);
  g_autofree char *source = experiment_get_source_path (experiment, NULL);
  const char *path = experiment_get (experiment, argument_field ("Sum", "0"));
  g_autofree char *global = NULL;

  g_assert_cmpstrv (steps, ((const char *[]){ "Sum", "empty", NULL }));
  g_assert_cmpstr (source, ==, "dir/pi.cl");
  g_assert_cmpstr (path, ==, "@a\\b.npy");
  g_assert_true (experiment_expand (experiment, step_field ("Sum", STEP_GLOBAL), &global, NULL));
  g_assert_cmpstr (global, ==, "128");
}

static void
test_file_as_people_save_it_gives_the_clean_result (void)
{
  static const char *const changes[][2] = {
    { "# What", "\xef\xbb\xbf# What" },
    { "\n", "\r\n" },
    { "\n", "\r" },
    { "\n", " \t\n" },
    { "=", " = " },
    { "[step ", "  [ STEP\t " },
    { "global", "Global" },
    { "arg.", "ARG." },
    { "end.\n", "end." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = g_string_new (clean);
      g_assert_cmpuint (g_string_replace (text, changes[i][0], changes[i][1], 0), >, 0);
      g_autoptr (Experiment) experiment = parse (text->str, NULL);
      g_autoptr (Experiment) copy = experiment_copy (experiment);
      assert_text (copy, strstr (text->str, "\r\n") ? text->str : clean);
    }
}

static void
test_errors_name_the_line_and_the_fix (void)
{
  static const char *const cases[][2] = {
    { "\n[experimnet]", "dir/x.opcl:2: *Did you mean \"experiment\"?" },
    { "[step a]\r\n\r\nglobla=1", "dir/x.opcl:3: *Did you mean \"global\"?" },
    { "[step a]\nargs.n=1", "*:2: *Did you mean \"arg.n\"?" },
    { "[buffer a]\nxyz=1", "*:2: *data, expect, *tolerance*" },
    { "[step a]\n[Step  a]", "*:2: *already on line 1*" },
    { "[step a]\nlocal=1\nLOCAL=2", "*:3: *already set on line 2*" },
    { "[step]", "*:1: *needs a name*" },
    { "[params x]", "*:1: *takes no name*" },
    { "[params]\n2n=1", "*:2: *cannot name a param*" },
    { "[check]\nitem=1\n[params]\nitems=2", "*:2: *Did you mean \"items\"?" },
    { "[experiment]\nformat=2\nnew=1", "*:2: *format 2*Update*" },
    { "[experiment]\nformat=one", "*:2: *format=1*" },
    { "source=a.cl", "*:1: *no group*" },
    { "[params]\n; n=1", "*:2: *comment starts with*" },
    { "[params] # mine", "*:1: *must end with*" },
    { "# caf\xe9", "*:1: *UTF-8*" },
    { "\xff\xfe[", "*UTF-16*" },
  };
  GError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (parse (cases[i][0], &error));
      assert_refused (&error, cases[i][1]);
    }
}

static void
test_formula_error_names_the_line_only_while_the_value_is_the_files (void)
{
  g_autoptr (Experiment) experiment = parse ("[step a]\nlocal={1/0}", NULL);
  GError *error = NULL;
  char *value;

  g_assert_false (experiment_expand (experiment, step_field ("a", STEP_LOCAL), &value, &error));
  assert_refused (&error, "dir/x.opcl:2: {1/0}: *");
  experiment_set (experiment, step_field ("a", STEP_LOCAL), "{2/0}", NULL);
  g_assert_false (experiment_expand (experiment, step_field ("a", STEP_LOCAL), &value, &error));
  assert_refused (&error, "{2/0}: *");
}

static void
test_edits_keep_places_and_comments_but_an_argument_goes_last (void)
{
  g_autoptr (Experiment) experiment = parse (clean, NULL);
  g_autoptr (GString) expected = g_string_new (clean);

  experiment_set (experiment, param_field ("more"), "  2\n", NULL);
  experiment_set (experiment, param_field ("Items"), "7", NULL);
  g_string_replace (expected, "Items=100\n", "Items=7\nmore=2\n", 1);
  experiment_set (experiment, argument_field ("Sum", "N"), "5", NULL);
  g_string_replace (expected, "arg.N=1\narg.0=@a\\b.npy\n", "arg.0=@a\\b.npy\narg.N=5\n", 1);
  experiment_remove (experiment, experiment_field (EXPERIMENT_FORMAT));
  g_string_replace (expected, "format=1\n", "", 1);
  experiment_remove (experiment, group_field (GROUP_STEP, "empty"));
  experiment_set (experiment, buffer_field ("c", BUFFER_DATA), "zeros:1", NULL);
  g_string_replace (expected, "[step empty]\n", "[buffer c]\ndata=zeros:1\n", 1);
  assert_text (experiment, expected->str);
}

static void
test_refuses_to_set_what_a_file_could_not_have (void)
{
  static const char *const cases[][4] = {
    { "step a", "local", "1\n[params]", "*line break*" },
    { "step a]\n[b", "local", "1", "*square brackets*" },
    { "step a", "arg.x=y", "1", "*neither the name nor the position*" },
    { "bufer a", "data", "1", "*Did you mean \"buffer\"?" },
  };
  g_autoptr (Experiment) experiment = parse (clean, NULL);
  GError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree Field *group = field_parse_group (cases[i][0], &error);
      g_autofree Field *field = group ? field_parse_key (*group, cases[i][1], &error) : NULL;
      g_assert_false (field && experiment_set (experiment, *field, cases[i][2], &error));
      assert_refused (&error, cases[i][3]);
    }
  g_assert_false (experiment_set (experiment, step_field ("a]\n[b", STEP_LOCAL), "1", &error));
  assert_refused (&error, "*square brackets*");
  g_assert_false (experiment_set (experiment, argument_field ("a", "x=y"), "1", &error));
  assert_refused (&error, "*neither the name nor the position*");
  assert_text (experiment, clean);
}

static void
test_source_picks_up_only_its_own_experiment (void)
{
  GError *error = NULL;
  fixture_write ("{a}.opcl", "[params]\nn=1\n");
  fixture_write ("copy.opcl", "[experiment]\nsource=other.cl\n");

  g_autoptr (Experiment) with = experiment_open (fixture_path ("{a}.cl"), TRUE, NULL);
  g_autoptr (Experiment) without = experiment_open (fixture_path ("{a}.cl"), FALSE, NULL);
  g_autoptr (Experiment) itself = experiment_open (fixture_path ("{a}.opcl"), TRUE, NULL);
  g_assert_cmpstr (experiment_get_path (with), ==, fixture_path ("{a}.opcl"));
  g_assert_null (experiment_get_path (without));

  const Experiment *all[] = { with, without, itself };
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    {
      g_autofree char *source = experiment_get_source_path (all[i], NULL);
      g_assert_cmpstr (source, ==, fixture_path ("{a}.cl"));
    }

  g_assert_null (experiment_open (fixture_path ("copy.cl"), TRUE, &error));
  assert_refused (&error, "*copy.opcl:2: *is for *other.cl*");
}

static void
test_whatever_is_accepted_is_written_as_a_key_file_that_reads_back (void)
{
  static const char *const pieces[] = {
    "\n[step a]\n", "\n[params]\n", "\nlocal=", "\narg.", "\n#", "\r", "a", "=", " ", "[", "]", "\\", "é", ";", NULL
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint accepted = 0;

  for (guint i = 0; i < 3000; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *tail = fixture_jumble (random, pieces, 6);
      g_autofree char *text = g_strconcat ("[step z]\nkernel=", tail, NULL);
      g_autoptr (Experiment) first = parse (text, &error);
      g_assert_true ((first == NULL) == (error != NULL));
      if (first == NULL)
        continue;

      g_autofree char *written = experiment_to_text (first);
      g_autoptr (Experiment) second = parse (written, NULL);
      g_autoptr (GKeyFile) key_file = g_key_file_new ();
      assert_text (second, written);
      g_assert_true (g_key_file_load_from_data (key_file, written, -1, G_KEY_FILE_NONE, NULL));
      accepted++;
    }
  g_assert_cmpuint (accepted, >, 500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/experiment/reads-groups-keys-and-formulas", test_reads_groups_keys_and_formulas);
  g_test_add_func ("/experiment/file-as-people-save-it-gives-the-clean-result",
                   test_file_as_people_save_it_gives_the_clean_result);
  g_test_add_func ("/experiment/errors-name-the-line-and-the-fix", test_errors_name_the_line_and_the_fix);
  g_test_add_func ("/experiment/formula-error-names-the-line-only-while-the-value-is-the-files",
                   test_formula_error_names_the_line_only_while_the_value_is_the_files);
  g_test_add_func ("/experiment/edits-keep-places-and-comments-but-an-argument-goes-last",
                   test_edits_keep_places_and_comments_but_an_argument_goes_last);
  g_test_add_func ("/experiment/refuses-to-set-what-a-file-could-not-have",
                   test_refuses_to_set_what_a_file_could_not_have);
  g_test_add_func ("/experiment/source-picks-up-only-its-own-experiment", test_source_picks_up_only_its_own_experiment);
  g_test_add_func ("/experiment/whatever-is-accepted-is-written-as-a-key-file-that-reads-back",
                   test_whatever_is_accepted_is_written_as_a_key_file_that_reads_back);
  return fixture_run ();
}
