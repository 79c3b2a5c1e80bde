#include <math.h>

#include "engine/result/measurement.h"

/* Skewed like real times, with a median of @median, and a level that changes every @stretch runs. */
static Spread
draw (GRand *random, double median, double noise, guint count, guint stretch)
{
  g_autofree double *times = g_new (double, count);
  for (guint i = 0; i < count; i++)
    times[i] = i % stretch ? times[i - 1] : median * (1 + noise * (-log (1 - g_rand_double (random)) - G_LN2));
  return spread_compute (times, count);
}

static void
test_quartiles_ignore_an_outlier (void)
{
  Spread spread = spread_compute ((double[]){ 4, 1000, 2, 1, 3 }, 5);
  g_assert_cmpfloat (spread.median, ==, 3);
  g_assert_cmpfloat (spread.lower_quartile, ==, 2);
  g_assert_cmpfloat (spread.upper_quartile, ==, 4);
  g_assert_cmpfloat (spread.min, ==, 1);
  g_assert_cmpfloat (spread.max, ==, 1000);
}

static const struct
{
  guint count, stretch;
} series[] = { { 5, 1 }, { 9, 1 }, { 30, 1 }, { 200, 1 }, { 200, 20 } };

static void
test_interval_holds_the_true_median (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (guint i = 0; i < G_N_ELEMENTS (series); i++)
    {
      guint held = 0;
      for (guint trial = 0; trial < 1000; trial++)
        {
          Spread spread = draw (random, 10, 0.2, series[i].count, series[i].stretch);
          held += spread.low <= 10 && 10 <= spread.high;
        }
      g_assert_cmpuint (held, >=, 915);
    }
}

static void
test_noise_is_no_change_and_a_change_is_seen (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  for (guint i = 0; i < G_N_ELEMENTS (series); i++)
    {
      guint false_alarms = 0, seen = 0;
      for (guint trial = 0; trial < 1000; trial++)
        {
          Spread before = draw (random, 10, 0.05, series[i].count, series[i].stretch);
          Spread same = draw (random, 10, 0.05, series[i].count, series[i].stretch);
          Spread better = draw (random, 7, 0.05, series[i].count, series[i].stretch);
          false_alarms += change_judge (&before, &same) != CHANGE_UNCLEAR;
          seen += change_judge (&before, &better) == CHANGE_FASTER && change_judge (&better, &before) == CHANGE_SLOWER;
        }
      g_assert_cmpuint (false_alarms, <=, 15);
      g_assert_cmpuint (seen, >=, 980);
    }
}

static void
test_too_few_runs_give_no_verdict (void)
{
  Spread slow = spread_compute ((double[]){ 9, 9, 9, 9 }, 4), fast = spread_compute ((double[]){ 1, 1, 1, 1, 1 }, 5);
  g_assert_cmpint (change_judge (&slow, &fast), ==, CHANGE_UNCLEAR);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/spread/quartiles-ignore-an-outlier", test_quartiles_ignore_an_outlier);
  g_test_add_func ("/spread/interval-holds-the-true-median", test_interval_holds_the_true_median);
  g_test_add_func ("/change/noise-is-no-change-and-a-change-is-seen", test_noise_is_no_change_and_a_change_is_seen);
  g_test_add_func ("/change/too-few-runs-give-no-verdict", test_too_few_runs_give_no_verdict);
  return g_test_run ();
}
