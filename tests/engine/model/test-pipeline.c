#include "fixture.h"

#include "engine/experiment/pipeline.h"

static Experiment *
parse (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  return experiment_parse (bytes, "/lab/x.opcl", NULL);
}

static void
assert_order (const Experiment *experiment, const char *expected)
{
  g_auto (GStrv) steps = pipeline_list (experiment, GROUP_STEP);
  g_autofree char *order = g_strjoinv ("", steps);
  g_assert_cmpstr (order, ==, expected);
}

static void
test_renaming_keeps_comments_places_and_references (void)
{
  g_autoptr (Experiment) experiment = parse ("[params]\n# Size.\nn=4\nnn={n*n}\n[check]\nn=2\n# Data.\n[buffer a]\n"
                                             "data=expr:{n+nn}:n{{n}}\n# First.\n[step a]\n# Why.\narg.a=a\n"
                                             "[loop l]\nsteps=a\nswap=b; a\n");

  g_assert_true (pipeline_rename (experiment, GROUP_PARAMS, "n", "size", NULL));
  g_assert_true (pipeline_rename (experiment, GROUP_BUFFER, "a", "in", NULL));
  g_assert_true (pipeline_rename (experiment, GROUP_STEP, "a", "go", NULL));
  g_assert_false (pipeline_rename (experiment, GROUP_PARAMS, "size", "nn", NULL));
  g_assert_false (pipeline_rename (experiment, GROUP_STEP, "go", "a;b", NULL));

  g_autofree char *text = experiment_to_text (experiment);
  g_assert_cmpstr (text, ==,
                   "[params]\n# Size.\nsize=4\nnn={size*size}\n[check]\nsize=2\n# Data.\n[buffer in]\n"
                   "data=expr:{size+nn}:n{{n}}\n# First.\n[step go]\n# Why.\narg.a=in\n"
                   "[loop l]\nsteps=go\nswap=b;in\n");
}

static void
test_steps_move_within_and_around_loops (void)
{
  g_autoptr (Experiment) experiment = parse ("[step a]\n[step b]\n[step d]\n[step c]\n[loop l]\nsteps=b;c\n");

  assert_order (experiment, "abcd");
  g_assert_false (pipeline_move_step (experiment, "a", FALSE));
  g_assert_false (pipeline_move_step (experiment, "d", TRUE));
  pipeline_move_step (experiment, "a", TRUE);
  assert_order (experiment, "bcad");
  pipeline_move_step (experiment, "b", TRUE);
  assert_order (experiment, "cbad");
  pipeline_move_step (experiment, "b", TRUE);
  assert_order (experiment, "acbd");
  pipeline_set_loop (experiment, "d", "l");
  pipeline_set_loop (experiment, "b", NULL);
  assert_order (experiment, "acdb");

  pipeline_remove (experiment, GROUP_STEP, "c");
  g_assert_true (pipeline_contains (experiment, GROUP_LOOP, "l"));
  pipeline_remove (experiment, GROUP_STEP, "d");
  g_assert_false (pipeline_contains (experiment, GROUP_LOOP, "l"));
  assert_order (experiment, "ab");
}

static void
test_data_files_stay_the_same_when_the_experiment_moves (void)
{
  g_autoptr (Experiment) experiment = parse ("[step a]\narg.a=@a.npy\narg.b=@new/b.npy\n");
  g_autofree char *spec = pipeline_make_file_spec (experiment, "/lab/in/{x}.npy");

  g_autoptr (Experiment) moved = pipeline_move_beside (experiment, "/lab/new/y.cl", NULL);
  g_autofree char *text = experiment_to_text (moved);
  g_assert_cmpstr (text, ==, "[step a]\narg.a=@/lab/a.npy\narg.b=@b.npy\n\n[experiment]\nsource=y.cl\n");
  g_assert_cmpstr (spec, ==, "@in/{{x}}.npy");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pipeline/renaming-keeps-comments-places-and-references",
                   test_renaming_keeps_comments_places_and_references);
  g_test_add_func ("/pipeline/steps-move-within-and-around-loops", test_steps_move_within_and_around_loops);
  g_test_add_func ("/pipeline/data-files-stay-the-same-when-the-experiment-moves",
                   test_data_files_stay_the_same_when_the_experiment_moves);
  return fixture_run ();
}
