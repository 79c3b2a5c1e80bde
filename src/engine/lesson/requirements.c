#include "engine/lesson/requirements.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/source/lexer.h"

#define MAX_ANSWER_SIZE (256 * 1024)

/* The names in the text, without comments. */
static GPtrArray *
list_words (GBytes *text)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (Lexer) lexer = lexer_new (text);
  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    g_ptr_array_add (words, token.kind == TOKEN_NAME ? g_strndup (token.text, token.length) : NULL);
  g_ptr_array_add (words, NULL);
  return words;
}

/* Whether @name stands in the text, other than in declaring something that is never mentioned again. */
static gboolean
mentions (GBytes *text, const char *name)
{
  g_autoptr (GPtrArray) words = list_words (text);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) repeated = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < words->len; i++)
    if (words->pdata[i] && !g_hash_table_add (seen, words->pdata[i]))
      g_hash_table_add (repeated, words->pdata[i]);

  for (guint i = 0; i < words->len; i++)
    if (g_strcmp0 (words->pdata[i], name) == 0
        && (words->pdata[i + 1] == NULL || g_hash_table_contains (repeated, words->pdata[i + 1])))
      return TRUE;
  return FALSE;
}

typedef gboolean (*SiteTest) (const Site *site, const char *name);

static gboolean
has_run (const Result *result, SiteTest test, const char *name)
{
  for (guint i = 0; i < result->counts->sites->len; i++)
    if (test (g_array_index (result->counts->sites, SiteCount, i).site, name))
      return TRUE;
  return FALSE;
}

static gboolean
reads_local (const Site *site, const char *unused)
{
  return site->space == OPCL_LOCAL
         && (site->kind == SITE_READ || site->kind == SITE_UPDATE || site->kind == SITE_ATOMIC);
}

static gboolean
writes_local (const Site *site, const char *unused)
{
  return site->space == OPCL_LOCAL
         && (site->kind == SITE_WRITE || site->kind == SITE_UPDATE || site->kind == SITE_ATOMIC);
}

static gboolean
is_atomic (const Site *site, const char *unused)
{
  return site->kind == SITE_ATOMIC;
}

static gboolean
is_vector (const Site *site, const char *unused)
{
  return site->is_vector;
}

static gboolean
is_image (const Site *site, const char *unused)
{
  return site->is_image;
}

static gboolean
calls (const Site *site, const char *name)
{
  return site->kind == SITE_CALL && g_str_equal (site->name, name);
}

static gboolean
uses_local (const Evidence *evidence)
{
  return has_run (evidence->answer, reads_local, NULL) && has_run (evidence->answer, writes_local, NULL);
}

/* A barrier that can be left out shares nothing among the work-items. */
static gboolean
uses_barrier (const Evidence *evidence)
{
  return evidence->races (CHECK_WITHOUT_BARRIERS, evidence->data);
}

static gboolean
uses_guard (const Evidence *evidence)
{
  return !evidence->races (CHECK_WITHOUT_EQUAL_WRITES, evidence->data);
}

static gboolean
uses_atomic (const Evidence *evidence)
{
  return has_run (evidence->answer, is_atomic, NULL);
}

static gboolean
uses_vector (const Evidence *evidence)
{
  return has_run (evidence->answer, is_vector, NULL);
}

static gboolean
uses_image (const Evidence *evidence)
{
  return has_run (evidence->answer, is_image, NULL);
}

static const struct
{
  const char *name;
  gboolean (*is_met) (const Evidence *evidence);
  const char *complaint;
} requirements[] = {
  { "local", uses_local, N_ ("The answer must use local memory: write to it, and read from it.") },
  { "barrier", uses_barrier,
    N_ ("The answer must use a barrier, between one work-item's write and another's read of what it wrote.") },
  { "guard", uses_guard,
    N_ ("The answer must use a guard, so that a spare work-item does nothing. Here several write the same element.") },
  { "atomic", uses_atomic, N_ ("The answer must use an atomic function, such as atomic_add().") },
  { "vector", uses_vector, N_ ("The answer must use a vector type, such as float4, for its work.") },
  { "image", uses_image, N_ ("The answer must use an image, through a function such as read_imagef().") },
};

/* The solution sets the scale, since some steps are rightly left to one work-item. */
static gboolean
is_serial (const StepCount *step, guint64 work_items, guint64 model)
{
  gboolean others_idle = step->busiest * work_items >= 4 * step->passes;
  gboolean walks_range = step->busiest >= work_items / 2;
  return (others_idle && step->busiest > 2 * model + 4) || (walks_range && step->busiest > 4 * model + 16);
}

/* Both plans have the experiment's steps. */
static char *
judge_sharing (const Evidence *evidence)
{
  const GArray *steps = evidence->answer->counts->steps, *models = evidence->model->counts->steps;
  for (guint i = 0; i < MIN (steps->len, models->len); i++)
    {
      const StepCount *step = &g_array_index (steps, StepCount, i);
      guint64 model = g_array_index (models, StepCount, i).busiest;
      if (is_serial (step, range_get_count (&g_array_index (evidence->answer->plan->steps, PlanStep, i).global), model))
        return g_strdup_printf (_ ("The answer leaves the work to one work-item, which goes round its loops %zu times; "
                                   "the solution's busiest needs %zu. Share the work among all of them."),
                                (gsize) step->busiest, (gsize) model);
    }
  return NULL;
}

/* What the solution calls is a function, and has to run. Anything else is a type, a macro or a keyword. */
static gboolean
uses_name (const char *name, const Evidence *evidence)
{
  return has_run (evidence->model, calls, name) ? has_run (evidence->answer, calls, name)
                                                : mentions (evidence->text, name);
}

char *
requirements_judge (const char *use, const Evidence *evidence)
{
  if (g_str_equal (use, "parallel"))
    return judge_sharing (evidence);
  for (gsize i = 0; i < G_N_ELEMENTS (requirements); i++)
    if (g_str_equal (use, requirements[i].name))
      return requirements[i].is_met (evidence) ? NULL : g_strdup (_ (requirements[i].complaint));
  return uses_name (use, evidence) ? NULL : g_strdup_printf (_ ("The answer must use %s."), use);
}

/* Not through the lexer: where it and a compiler differ on what is a comment, a directive would get by. A comment
 * before a directive's name is refused with it. */
#define BLANKS "[^!-~\\r\\n]*+"
#define DIRECTIVE "(^|[\\r\\n]|\\*/)" BLANKS "(#|%:|\\?\\?=)" BLANKS

gboolean
requirements_check_text (GBytes *text, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size);
  if (size > MAX_ANSWER_SIZE)
    return refuse (error, _ ("An answer can have %d KiB at most. Is this the right file?"), MAX_ANSWER_SIZE / 1024);

  g_autoptr (GRegex) splice =
      g_regex_new ("(\\\\|\\?\\?/)[ \\t\\f\\x0b]*+(\\r\\n|\\n\\r|\\r|\\n)", G_REGEX_RAW, 0, NULL);
  g_autofree char *joined = g_regex_replace_literal (splice, size > 0 ? data : "", (gssize) size, 0, "", 0, error);
  if (joined == NULL)
    return FALSE;
  if (g_regex_match_simple (DIRECTIVE "(include|import|embed|/\\*)|__has_(include|embed)", joined, G_REGEX_RAW, 0))
    return refuse (error, _ ("An answer cannot #include other files. Put all of its code in the one file."));
  return TRUE;
}
