#include "engine/experiment/slider.h"
#include "fixture.h"

static Slider
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  Slider slider;

  slider_parse (text, &slider, &error);
  g_assert_no_error (error);
  return slider;
}

static void
test_position_gives_a_tidy_value (void)
{
  static const struct
  {
    const char *slider;
    double position;
    const char *value;
  } cases[] = {
    { "0 to 10", 0.44, "4" },         { "1 TO 9 Step 2", 0.4, "5" },     { "0 to 1.0", 1.0 / 3, "0.333" },
    { "0 to 1.0", 1, "1.0" },         { "0 to 1 step 0.1", 0.3, "0.3" }, { "-0.3 to 0.3 step 0.1", 0.5, "0.0" },
    { "1 to 10000 log", 0.5, "100" }, { "1e-6 to 1 log", 0.5, "0.001" }, { "0 to 1000000000000", 0.5, "500000000000" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Slider slider = parse (cases[i].slider);
      double value = slider_get_value (&slider, cases[i].position);
      g_autofree char *text = slider_format (&slider, value);
      g_assert_cmpstr (text, ==, cases[i].value);
      g_assert_cmpfloat_with_epsilon (slider_get_position (&slider, value), cases[i].position, 1e-9);
    }
}

static void
test_play_shows_each_frame_and_goes_round (void)
{
  Slider slider = parse ("1 to 3 play 2");
  g_autoptr (GString) shown = g_string_new (NULL);
  double value = 1.1;

  for (guint i = 0; i < 9; i++)
    {
      g_autofree char *text = slider_format (&slider, value = slider_advance (&slider, value, 0.25));
      g_string_append (shown, text);
    }
  g_assert_cmpstr (shown->str, ==, "223311223");
}

static void
test_wrong_slider_is_refused_at_its_line (void)
{
  static const char *const cases[][2] = {
    { "n=0..5", "*is not a slider*" },        { "n=0 to 5 step 0", "*above zero*" },
    { "n=5 to 5", "*smaller number first*" }, { "n=0 to 5 log", "*cannot reach zero*" },
    { "n=0 to 5 step 6", "*longer than*" },   { "n=0 to 1e30", "*at most 1e15*" },
    { "m=0 to 5", "*has no \"m\"*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *text = g_strconcat ("[sliders]\n", cases[i][0], "\n[params]\nn=1\n", NULL);
      g_autofree char *pattern = g_strconcat ("x.opcl:2: ", cases[i][1], NULL);
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
      g_assert_null (experiment_parse (bytes, "x.opcl", &error));
      assert_refused (&error, pattern);
    }
}

static void
test_slider_goes_with_its_param (void)
{
  static const char text[] = "[sliders]\nn=0 to 5\n[params]\nn=1\n";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (Experiment) experiment = experiment_parse (bytes, "x.opcl", NULL);

  g_assert_nonnull (experiment);
  g_assert_true (experiment_set (experiment, param_field ("n"), NULL, NULL));
  g_assert_null (experiment_get (experiment, slider_field ("n")));
}

static void
test_any_accepted_slider_stays_between_its_ends (void)
{
  static const char *const numbers[] = { "0", "1", "7", "-3", "0.25", "1e-9", "1e12", "-", NULL };
  static const char *const words[] = { " log", " step 1", " step 0.3", " play 2", " step", "x", NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  guint accepted = 0;

  for (guint i = 0; i < 5000; i++)
    {
      g_autofree char *min = fixture_jumble (random, numbers, 2), *max = fixture_jumble (random, numbers, 2);
      g_autofree char *rest = fixture_jumble (random, words, 2);
      g_autofree char *text = g_strconcat (min, " to ", max, rest, NULL);
      Slider slider;
      if (!slider_parse (text, &slider, NULL))
        continue;

      g_autofree char *value = slider_format (&slider, slider_get_value (&slider, g_rand_double (random)));
      g_assert_cmpfloat (g_ascii_strtod (value, NULL), >=, slider.min);
      g_assert_cmpfloat (g_ascii_strtod (value, NULL), <=, slider.max);
      accepted++;
    }
  g_assert_cmpuint (accepted, >, 50);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/slider/position-gives-a-tidy-value", test_position_gives_a_tidy_value);
  g_test_add_func ("/slider/play-shows-each-frame-and-goes-round", test_play_shows_each_frame_and_goes_round);
  g_test_add_func ("/slider/wrong-slider-is-refused-at-its-line", test_wrong_slider_is_refused_at_its_line);
  g_test_add_func ("/slider/any-accepted-slider-stays-between-its-ends",
                   test_any_accepted_slider_stays_between_its_ends);
  g_test_add_func ("/slider/slider-goes-with-its-param", test_slider_goes_with_its_param);
  return fixture_run ();
}
