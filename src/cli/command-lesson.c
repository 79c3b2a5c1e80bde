#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/experiment/words.h"
#include "engine/lesson/batch.h"
#include "engine/lesson/starter.h"

#define MAX_JOBS 256
#define MAX_TIMEOUT 3600

typedef struct
{
  const Invocation *invocation;
  json_object *document;
  gboolean csv;
  BatchOptions options;
} Call;

static gboolean
prints_text (const Call *call)
{
  return !call->csv && !call->invocation->json;
}

static void
print_indented (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line; line++)
    terminal_line (stdout, STYLE_PLAIN, "    %s", *line);
}

static gboolean
list (Call *call, char **operands, GError **error)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) lessons = lesson_list (problems);
  json_object *entries = json_ensure_array (call->document, "lessons");
  int width = 0;
  for (guint i = 0; i < lessons->len; i++)
    width = terminal_widen (width, ((Lesson *) lessons->pdata[i])->id);

  for (guint i = 0; i < lessons->len; i++)
    {
      const Lesson *lesson = lessons->pdata[i];
      json_object *entry = json_append_object (entries);
      json_set_text (entry, "id", lesson->id);
      json_set_text (entry, "title", lesson->title);
      json_set_text (entry, "folder", lesson->folder);
      if (!prints_text (call))
        continue;
      terminal_print (stdout, STYLE_DIM, "%2u  ", i + 1);
      terminal_cell (stdout, STYLE_STRONG, lesson->id, width);
      terminal_line (stdout, STYLE_PLAIN, "  %s", lesson->title);
    }
  for (guint i = 0; i < problems->len; i++)
    terminal_line (stderr, STYLE_WARNING, "%s", (const char *) problems->pdata[i]);
  return TRUE;
}

static gboolean
start (Call *call, char **operands, GError **error)
{
  gboolean resumed;
  g_autoptr (Lesson) lesson = lesson_find (operands[0], error);
  g_autofree char *path = lesson ? lesson_start (lesson, operands[1], &resumed, error) : NULL;
  if (path == NULL)
    return FALSE;

  json_set_text (call->document, "file", path);
  json_object_object_add (call->document, "resumed", json_object_new_boolean (resumed));
  if (!prints_text (call))
    return TRUE;

  g_autofree char *word = g_shell_quote (path);
  terminal_line (stdout, STYLE_STRONG, "%s\n", lesson->title);
  terminal_line (stdout, STYLE_PLAIN, "%s\n", lesson->text);
  terminal_line (stdout, STYLE_STRONG,
                 resumed ? _ ("%s was there already, and is unchanged.") : _ ("Write your answer in %s."), path);
  terminal_line (stdout, STYLE_PLAIN, _ ("Try it:   opcl run %s"), word);
  terminal_line (stdout, STYLE_PLAIN, _ ("Grade it: opcl lesson grade %s %s"), lesson->id, word);
  return TRUE;
}

static gboolean
add (Call *call, char **operands, GError **error)
{
  g_auto (GStrv) ids = lesson_folders_add (operands[0], error);
  for (char **id = ids; id && *id; id++)
    {
      json_set_text (json_append_object (json_ensure_array (call->document, "lessons")), "id", *id);
      if (prints_text (call))
        terminal_line (stdout, STYLE_PLAIN, _ ("Added the lesson \"%s\". Leave its folder where it is."), *id);
    }
  return ids != NULL;
}

static gboolean
remove_added (Call *call, char **operands, GError **error)
{
  return lesson_folders_remove (operands[0], error);
}

/* A teacher's lesson need not be listed: a word with a slash is its folder. */
static Lesson *
open_lesson (const char *word, GError **error)
{
  return strchr (word, G_DIR_SEPARATOR) ? lesson_open (word, error) : lesson_find (word, error);
}

static gboolean
hand_out (Call *call, char **operands, GError **error)
{
  g_autoptr (Lesson) lesson = open_lesson (operands[0], error);
  if (lesson == NULL || !lesson_hand_out (lesson, operands[1], error))
    return FALSE;

  json_set_text (call->document, "folder", operands[1]);
  if (prints_text (call))
    terminal_line (stdout, STYLE_PLAIN,
                   _ ("%s now holds the text, the starter and an experiment, without the solution."), operands[1]);
  return TRUE;
}

static void
show_grade (Call *call, const char *path, const Grade *grade)
{
  json_object *entry = json_append_object (json_ensure_array (call->document, "results"));
  json_set_text (entry, "file", path);
  json_object_object_add (entry, "passed", json_object_new_boolean (grade->passed));
  json_set_text (entry, "message", grade->message);
  if (grade->line > 0)
    json_object_object_add (entry, "line", json_object_new_int64 (grade->line));
  if (!prints_text (call))
    return;

  /* A name with a line break in it must not pass for another row. */
  g_autofree char *name = g_strdelimit (g_filename_display_name (path), "\r\n", ' ');
  int width = terminal_widen (terminal_widen (7, _ ("passed")), _ ("FAILED"));
  terminal_cell (stdout, grade->passed ? STYLE_PLAIN : STYLE_ERROR, grade->passed ? _ ("passed") : _ ("FAILED"), width);
  terminal_line (stdout, STYLE_PLAIN, " %s", name);
  if (!grade->passed)
    print_indented (grade->message);
}

static gboolean
grade (Call *call, char **operands, GError **error)
{
  const Invocation *invocation = call->invocation;
  g_auto (GStrv) answers = batch_find_answers ((const char *const *) operands + 1);
  const char *const *paths = (const char *const *) answers;
  json_ensure_array (call->document, "results");
  json_object_object_add (call->document, "seed", json_object_new_int64 (call->options.grading.seed));

  guint n_unread, n_passed = 0;
  g_autoptr (Lesson) lesson = open_lesson (operands[0], error);
  call->options.lesson = lesson;
  g_autoptr (GPtrArray) grades =
      lesson ? batch_grade (&call->options, paths, invocation->engine, &n_unread, invocation->cancellable, error)
             : NULL;
  if (grades == NULL)
    return FALSE;

  for (guint i = 0; i < grades->len; i++)
    {
      show_grade (call, paths[i], grades->pdata[i]);
      n_passed += ((Grade *) grades->pdata[i])->passed;
    }
  g_autofree char *table = call->csv ? batch_to_csv (&call->options, paths, grades) : NULL;
  if (table)
    terminal_print (stdout, STYLE_PLAIN, "%s", table);
  else if (prints_text (call))
    terminal_line (stdout, STYLE_STRONG, _ ("\n%u of %u passed. To repeat this grading, add --seed %u."), n_passed,
                   grades->len, call->options.grading.seed);

  guint n_failed = grades->len - n_passed;
  if (n_unread > 0)
    return refuse (error, ngettext ("%u file could not be read.", "%u files could not be read.", n_unread), n_unread);
  if (n_failed > 0)
    g_set_error (error, FAULT, FAULT_KERNEL, ngettext ("%u answer failed.", "%u answers failed.", n_failed), n_failed);
  return n_failed == 0;
}

static gboolean
verify (Call *call, char **operands, GError **error)
{
  json_object_object_add (call->document, "seed", json_object_new_int64 (call->options.grading.seed));
  g_autoptr (Lesson) lesson =
      (g_file_test (operands[0], G_FILE_TEST_IS_DIR) ? lesson_open : open_lesson) (operands[0], error);
  call->options.lesson = lesson;
  g_autofree char *feedback =
      lesson ? batch_verify (&call->options, call->invocation->engine, call->invocation->cancellable, error) : NULL;
  if (feedback == NULL)
    return FALSE;

  json_set_text (call->document, "id", lesson->id);
  json_set_text (call->document, "starter", feedback);
  if (prints_text (call))
    {
      terminal_line (stdout, STYLE_PLAIN, _ ("Lesson \"%s\" is sound. Its solution passes, and its starter is told:"),
                     lesson->id);
      print_indented (feedback);
    }
  return TRUE;
}

static const struct
{
  const char *name;
  gboolean (*run) (Call *call, char **operands, GError **error);
  guint min_operands, max_operands;
  const char *usage;
} actions[] = {
  { "list", list, 0, 0, "list" },
  { "start", start, 2, 2, N_ ("start ID DIR") },
  { "grade", grade, 2, G_MAXUINT, N_ ("grade ID FILE…") },
  { "verify", verify, 1, 1, N_ ("verify DIR") },
  { "handout", hand_out, 2, 2, N_ ("handout ID DIR") },
  { "add", add, 1, 1, N_ ("add DIR") },
  { "remove", remove_added, 1, 1, N_ ("remove ID") },
};

static gboolean
dispatch (Call *call, GError **error)
{
  char **words = call->invocation->operands ? call->invocation->operands : (char *[]){ "list", NULL };
  const char *names[G_N_ELEMENTS (actions) + 1] = { NULL };
  guint count = g_strv_length (words) - 1;
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      names[i] = actions[i].name;
      if (!g_str_equal (words[0], names[i]))
        continue;
      if (count < actions[i].min_operands || count > actions[i].max_operands)
        return refuse (error, _ ("Write it as \"opcl lesson %s\"."), _ (actions[i].usage));
      if (call->csv && (actions[i].run != grade || call->invocation->json))
        return refuse (error, _ ("--csv is for \"opcl lesson grade\", and does not go with --json."));
      return actions[i].run (call, words + 1, error);
    }

  g_autofree char *hint = word_suggest (words[0], names);
  return refuse (error, _ ("There is no \"opcl lesson %s\". %s"), words[0], hint);
}

static gboolean
read_options (BatchOptions *options, const char *seed, int jobs, const char *timeout, GError **error)
{
  guint64 number = options->grading.seed;
  if (seed && !g_ascii_string_to_unsigned (seed, 10, 0, G_MAXUINT32, &number, NULL))
    return refuse (error, _ ("--seed takes a whole number from 0 to %u."), G_MAXUINT32);
  if (jobs < 1 || jobs > MAX_JOBS)
    return refuse (error, _ ("--jobs takes a number from 1 to %d."), MAX_JOBS);

  char *end = NULL;
  double seconds = timeout ? g_ascii_strtod (timeout, &end) : options->grading.timeout;
  options->jobs = jobs;
  options->grading.seed = (guint32) number;
  options->grading.timeout = seconds;
  return ((end == NULL || *end == '\0') && seconds > 0 && seconds <= MAX_TIMEOUT)
         || refuse (error, _ ("For grading, --timeout takes a number of seconds above 0, up to %d."), MAX_TIMEOUT);
}

int
command_lesson (Invocation *invocation)
{
  g_autoptr (json_object) document = json_object_new_object ();
  g_autofree char *seed = NULL;
  g_autofree char *timeout = NULL;
  Call call = { invocation, document, .options = batch_default_options (NULL) };
  int jobs = (int) call.options.jobs;
  const GOptionEntry entries[] = {
    { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_ ("Grade with the inputs of an earlier grading"), "N" },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &call.csv, N_ ("Write the grades as CSV") },
    { "jobs", 'j', 0, G_OPTION_ARG_INT, &jobs, N_ ("Grade so many answers at a time"), "N" },
    { "timeout", 0, 0, G_OPTION_ARG_STRING, &timeout, N_ ("Fail a case that takes longer (default 5)"),
      N_ ("SECONDS") },
    { "unconfined", 0, 0, G_OPTION_ARG_NONE, &call.options.grading.may_go_unconfined,
      N_ ("Grade even where answers cannot be confined") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  g_autoptr (GError) error = NULL;
  if (read_options (&call.options, seed, jobs, timeout, &error))
    dispatch (&call, &error);
  if (g_error_matches (error, FAULT, FAULT_UNCONFINED))
    {
      g_autofree char *cause = error->message;
      error->message = g_strdup_printf (
          _ ("%s\nIf you trust these files with all that your account can do, add --unconfined."), cause);
    }
  return invocation_finish (invocation, document, error);
}
