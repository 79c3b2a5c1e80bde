#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/safe-write.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "engine/experiment/file-use.h"
#include "engine/report/suite-report.h"

/* Each job is a driver's process with its own context, and on a GPU they take turns anyway. */
#define MAX_DEFAULT_JOBS 8
#define MAX_JOBS 256

typedef struct
{
  const Invocation *invocation;
  const Flags *flags;
  gboolean check, tap;
  char *junit;
  int jobs;
} Options;

static Request *
open_request (const char *path, gpointer data, GError **error)
{
  const Options *options = data;
  return flags_make_request (options->flags, GOAL_RUN, (char *[]){ (char *) path, NULL }, error);
}

static gboolean
junit_is_stdout (const Options *options)
{
  return g_strcmp0 (options->junit, "-") == 0;
}

static gboolean
prints_text (const Options *options)
{
  return !options->tap && !options->invocation->json && !junit_is_stdout (options);
}

static void
print_and_free (char *text)
{
  terminal_print (stdout, STYLE_PLAIN, "%s", text);
  g_free (text);
}

static void
print_text (const TestResult *test)
{
  gboolean is_doubtful = test->outcome == TEST_UNTESTED || test->outcome == TEST_INCOMPLETE;
  Style style = is_doubtful ? STYLE_WARNING : test->error ? STYLE_ERROR : STYLE_PLAIN;
  g_autofree char *name = test_result_get_name (test);
  int width = 9;
  for (TestOutcome outcome = TEST_PASSED; outcome <= TEST_UNTESTED; outcome++)
    width = terminal_widen (width, test_outcome_get_label (outcome));
  terminal_cell (stdout, style, test_outcome_get_label (test->outcome), width);
  terminal_line (stdout, STYLE_PLAIN, " %s", name);
  print_and_free (test_result_describe (test, "    "));
}

static void
tell (const TestResult *test, guint number, gpointer data)
{
  const Options *options = data;
  if (options->tap)
    print_and_free (test_result_to_tap (test, number));
  else if (prints_text (options))
    print_text (test);
  terminal_flush ();
}

static gboolean
check_options (const Options *options, GError **error)
{
  if (options->tap + options->invocation->json + junit_is_stdout (options) > 1)
    return refuse (error, _ ("Only one of --tap, --json and \"--junit -\" can have the standard output."));
  if (options->jobs < 1 || options->jobs > MAX_JOBS)
    return refuse (error, _ ("--jobs takes a number from 1 to %d."), MAX_JOBS);
  if (options->junit == NULL || junit_is_stdout (options))
    return TRUE;

  /* "opcl test --junit *.opcl" must not write over the first experiment. */
  g_autofree char *name = g_ascii_strdown (options->junit, -1);
  g_autofree char *folder = g_path_get_dirname (options->junit);
  if (!g_str_has_suffix (name, ".xml"))
    return refuse (error, _ ("--junit takes a file whose name ends in .xml, or \"-\"; not \"%s\"."), options->junit);
  return g_file_test (folder, G_FILE_TEST_IS_DIR) || refuse (error, _ ("There is no folder %s for --junit."), folder);
}

static gboolean
write_junit (const Options *options, const GPtrArray *tests, GError **error)
{
  g_autofree char *xml = suite_report_make_junit (tests);
  if (!junit_is_stdout (options))
    return safe_write_text (options->junit, xml, error);
  terminal_write (xml, strlen (xml));
  return TRUE;
}

/* The gravest failure gives the exit status. An incomplete check counts only where nothing else went wrong. */
static gboolean
judge (const GPtrArray *tests, GError **error)
{
  const GError *worst = NULL;
  guint n_bad = 0;
  for (guint i = 0; i < tests->len; i++)
    {
      const TestResult *test = tests->pdata[i];
      if (test->outcome == TEST_INCOMPLETE)
        continue;
      n_bad += test->error != NULL;
      if (fault_exit_status (test->error) > fault_exit_status (worst))
        worst = test->error;
    }

  guint n_incomplete = suite_report_count (tests, TEST_INCOMPLETE);
  if (worst == NULL && n_incomplete > 0)
    {
      g_set_error (error, FAULT, FAULT_INCOMPLETE,
                   ngettext ("%u experiment of %u could not be checked in full.",
                             "%u experiments of %u could not be checked in full.", n_incomplete),
                   n_incomplete, tests->len);
      return FALSE;
    }
  if (worst == NULL)
    return suite_report_count (tests, TEST_PASSED) > 0
           || refuse (error, _ ("Nothing was tested, since no experiment has an expectation."));
  g_set_error (error, worst->domain, worst->code,
               ngettext ("%u experiment of %u went wrong.", "%u experiments of %u went wrong.", n_bad), n_bad,
               tests->len);
  return FALSE;
}

static gboolean
check_junit_target (const Options *options, const GPtrArray *files, GError **error)
{
  for (guint i = 0; options->junit && !junit_is_stdout (options) && i < files->len; i++)
    {
      g_autoptr (Experiment) experiment = experiment_open (files->pdata[i], TRUE, NULL);
      if (experiment
          && !file_use_check (file_use_find (experiment, NULL, options->junit), options->junit, FALSE,
                              _ ("Give --junit another name."), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
run_suite (Options *options, json_object *document, GError **error)
{
  const Invocation *invocation = options->invocation;
  g_autoptr (GPtrArray) files = suite_find_files ((const char *const *) invocation->operands, error);
  if (files == NULL || !check_junit_target (options, files, error))
    return FALSE;

  if (options->tap)
    print_and_free (suite_report_start_tap (files->len));
  Suite suite = { options->flags->device, options->check, options->jobs, open_request, tell, options };
  g_autoptr (GPtrArray) tests = suite_run (&suite, files, invocation->engine, invocation->cancellable, error);
  if (tests == NULL)
    return FALSE;

  g_autofree char *summary = suite_report_summarize (tests);
  if (prints_text (options))
    terminal_line (stdout, STYLE_STRONG, "\n%s", summary);
  suite_report_add_json (document, tests);
  return (options->junit == NULL || write_junit (options, tests, error)) && judge (tests, error);
}

int
command_test (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE | FLAGS_BUILD | FLAGS_LAUNCH);
  g_autofree char *junit = NULL;
  Options options = { invocation, flags, .jobs = (int) MIN (g_get_num_processors (), MAX_DEFAULT_JOBS) };
  const GOptionEntry entries[] = {
    { "check", 0, 0, G_OPTION_ARG_NONE, &options.check, N_ ("Check each experiment for races and bad accesses too") },
    { "tap", 0, 0, G_OPTION_ARG_NONE, &options.tap, N_ ("Write the results as TAP") },
    { "junit", 0, 0, G_OPTION_ARG_FILENAME, &junit, N_ ("Write JUnit XML to this file, or with \"-\" to the output"),
      N_ ("FILE") },
    { "jobs", 'j', 0, G_OPTION_ARG_INT, &options.jobs, N_ ("Run so many experiments at a time"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  options.junit = junit;
  g_autoptr (GError) error = NULL;
  g_autoptr (json_object) document = json_object_new_object ();
  json_ensure_array (document, "results");
  if (check_options (&options, &error))
    run_suite (&options, document, &error);
  return invocation_finish (invocation, document, error);
}
