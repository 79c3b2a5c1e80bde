#include "worker/simulator-log.h"

#define N_PLACES 12

/* The quoted source looks like a field, as a comment could. */
static void
append_write (GString *text, guint line, guint work_item)
{
  g_string_append_printf (text,
                          "\nInvalid write of size 4 at global memory address 0x1%012x\n\tKernel: k\n"
                          "\tEntity: Global(%u,0,0) Local(0,0,0) Group(0,0,0)\n\t  store i32 1, i32* %%p\n"
                          "\tAt line %u (column 7) of input.cl:\n\t  At line 999 (column 1) of other.cl:\n\t\n",
                          work_item * 4, work_item, line);
}

static GVariant *
feed_in_pieces (const GString *text, GRand *random, gboolean *is_cut)
{
  g_autoptr (SimulatorLog) log = simulator_log_new ();
  for (gsize at = 0, length; at < text->len; at += length)
    {
      length = g_rand_int_range (random, 1, 300);
      length = MIN (length, text->len - at);
      simulator_log_feed (log, text->str + at, length);
    }
  simulator_log_end_message (log);
  *is_cut = simulator_log_is_cut (log);
  return g_variant_ref_sink (simulator_log_list_reports (log));
}

static void
test_each_place_is_counted_wherever_the_stream_is_cut (void)
{
  for (guint seed = 0; seed < 50; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      guint64 counts[N_PLACES] = { 0 }, lowest[N_PLACES];
      for (guint i = 0; i < 200; i++)
        {
          guint line = g_rand_int_range (random, 1, N_PLACES), work_item = g_rand_int_range (random, 0, 1 << 24);
          lowest[line] = counts[line]++ ? MIN (lowest[line], work_item) : work_item;
          append_write (text, line, work_item);
        }

      gboolean is_cut;
      g_autoptr (GVariant) reports = feed_in_pieces (text, random, &is_cut);
      for (gsize i = 0; i < g_variant_n_children (reports); i++)
        {
          const char *file;
          guint64 count, work_item;
          guint line;
          g_autoptr (GVariant) ids = NULL;
          g_variant_get_child (reports, i, "(&s&s&st(^&ayuu@at&s)*)", NULL, NULL, NULL, &count, &file, &line, NULL,
                               &ids, NULL, NULL);
          g_variant_get_child (ids, 0, "t", &work_item);
          g_assert_cmpstr (file, ==, "input.cl");
          g_assert_cmpuint (line, <, N_PLACES);
          g_assert_cmpuint (count, ==, counts[line]);
          g_assert_cmpuint (work_item, ==, lowest[line]);
          counts[line] = 0;
        }
      g_assert_cmpmem (counts, sizeof counts, (guint64[N_PLACES]){ 0 }, sizeof counts);
      g_assert_false (is_cut);
    }
}

static void
test_garbage_hides_no_later_message (void)
{
  static const char *const pieces[] = { "\n",   "\t",   "Global(", "At line ", " of ", "Second entity:",
                                        "9",    "\xff", ",",       "Kernel:",  " ",    "OCLGRIND FATAL ERROR",
                                        "Only " };
  for (guint seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      for (guint i = 0; i < 2000; i++)
        if (g_rand_int_range (random, 0, 20) == 0)
          g_string_append_c (text, (char) g_rand_int (random));
        else
          g_string_append (text, pieces[g_rand_int_range (random, seed % 2, G_N_ELEMENTS (pieces))]);
      g_string_append (text, "\nEnd\n\tKernel: k\n");
      append_write (text, 3, 5);

      gboolean is_cut;
      const char *heading;
      g_autoptr (GVariant) reports = feed_in_pieces (text, random, &is_cut);
      g_variant_get_child (reports, g_variant_n_children (reports) - 1, "(&s&s&st**)", &heading, NULL, NULL, NULL, NULL,
                           NULL);
      g_assert_cmpstr (heading, ==, "Invalid write of size 4 at global memory address 0x1000000000014");
    }
}

static void
test_places_past_the_limit_are_dropped_and_told_of (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint line = 1; line <= SIMULATOR_LOG_MAX_REPORTS + 1; line++)
    append_write (text, line, 0);

  gboolean is_cut;
  g_autoptr (GVariant) reports = feed_in_pieces (text, random, &is_cut);
  g_assert_cmpuint (g_variant_n_children (reports), ==, SIMULATOR_LOG_MAX_REPORTS);
  g_assert_true (is_cut);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/simulator-log/counts", test_each_place_is_counted_wherever_the_stream_is_cut);
  g_test_add_func ("/simulator-log/garbage", test_garbage_hides_no_later_message);
  g_test_add_func ("/simulator-log/limit", test_places_past_the_limit_are_dropped_and_told_of);
  return g_test_run ();
}
