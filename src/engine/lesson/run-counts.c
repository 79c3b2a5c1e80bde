#include "engine/lesson/run-counts.h"

#define HEADING "Instructions executed for kernel '"
#define PASS_MARK '@'

static guint64
count_work_items (const Plan *plan, const char *heading)
{
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (plan->steps, PlanStep, i);
      g_autofree char *own = g_strconcat (HEADING, step->kernel->name, "':", NULL);
      if (g_str_equal (heading, own))
        return range_get_count (&step->global);
    }
  return 1;
}

/* A launch's passes are printed as it runs, and its instructions at its end. */
RunCounts *
run_counts_read (const Result *result)
{
  RunCounts *self = g_new (RunCounts, 1);
  *self = (RunCounts){ g_string_new (NULL), g_array_new (FALSE, FALSE, sizeof (LaunchCounts)) };

  g_autofree char *output = g_strdup (result->output);
  g_autoptr (GHashTable) passes = g_hash_table_new (g_str_hash, g_str_equal);
  LaunchCounts launch = { 0 };
  for (char *rest = output, *line; (line = strsep (&rest, "\n"));)
    if (*line == PASS_MARK)
      {
        guint count = GPOINTER_TO_UINT (g_hash_table_lookup (passes, line)) + 1;
        g_hash_table_insert (passes, line, GUINT_TO_POINTER (count));
        launch.passes++;
        launch.busiest = MAX (launch.busiest, count);
      }
    else if (g_str_has_prefix (line, HEADING))
      {
        launch.work_items = count_work_items (result->plan, line);
        g_array_append_val (self->launches, launch);
        launch = (LaunchCounts){ 0 };
        g_hash_table_remove_all (passes);
      }
    else if (*line)
      g_string_append_printf (self->instructions, "%s\n", g_strchug (line));
  return self;
}

void
run_counts_free (RunCounts *self)
{
  g_string_free (self->instructions, TRUE);
  g_array_unref (self->launches);
  g_free (self);
}

gboolean
run_counts_match (const RunCounts *self, const char *pattern)
{
  return g_regex_match_simple (pattern, self->instructions->str, G_REGEX_MULTILINE, 0);
}
