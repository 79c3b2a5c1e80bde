#include "engine/lesson/requirements.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/source/lexer.h"

#define MAX_ANSWER_SIZE (256 * 1024)

#define VECTOR_TYPE "^(u?(char|short|int|long)|half|float|double)(2|3|4|8|16)$"

/* In a mangled name, AS3 marks a pointer to local memory, and Dv a vector. */
#define LOCAL_READ " - (load local|call .*AS3)"
#define LOCAL_WRITE " - (store local|call .*AS3)"
#define VECTOR_WORK " - (call .*(Dv\\d|vload|vstore|\\.v\\d)|extractelement|insertelement|shufflevector)"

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

/* Whether a name matches, other than in declaring something that is never mentioned again. */
static gboolean
mentions (GBytes *text, const char *pattern)
{
  g_autoptr (GPtrArray) words = list_words (text);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) repeated = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < words->len; i++)
    if (words->pdata[i] && !g_hash_table_add (seen, words->pdata[i]))
      g_hash_table_add (repeated, words->pdata[i]);

  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  for (guint i = 0; i < words->len; i++)
    if (words->pdata[i] && g_regex_match (regex, words->pdata[i], 0, NULL)
        && (words->pdata[i + 1] == NULL || g_hash_table_contains (repeated, words->pdata[i + 1])))
      return TRUE;
  return FALSE;
}

static gboolean
uses_local (const Evidence *evidence)
{
  return run_counts_match (evidence->counts, LOCAL_READ) && run_counts_match (evidence->counts, LOCAL_WRITE);
}

static gboolean
uses_barrier (const Evidence *evidence)
{
  return evidence->needs_barriers && run_counts_match (evidence->counts, " - call _Z\\d+(work_group_)?barrier");
}

static gboolean
uses_atomic (const Evidence *evidence)
{
  return run_counts_match (evidence->counts, " - call _Z\\d+atom(ic)?_");
}

static gboolean
uses_image (const Evidence *evidence)
{
  return run_counts_match (evidence->counts, " - call _Z\\d+(read|write)_image");
}

/* Plain arithmetic on vectors shows only in the width of the accesses. */
static gboolean
uses_vector (const Evidence *evidence)
{
  g_autoptr (GRegex) regex = g_regex_new ("^(\\d+) - (?:load|store) global \\((\\d+) ", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean is_wide = FALSE;
  for (g_regex_match (regex, evidence->counts->instructions->str, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) numbers = g_match_info_fetch_all (match);
      is_wide |= g_ascii_strtoull (numbers[2], NULL, 10) > sizeof (float) * g_ascii_strtoull (numbers[1], NULL, 10);
    }
  return run_counts_match (evidence->counts, VECTOR_WORK) || (is_wide && mentions (evidence->text, VECTOR_TYPE));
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
  { "atomic", uses_atomic, N_ ("The answer must use an atomic function, such as atomic_add().") },
  { "vector", uses_vector, N_ ("The answer must use a vector type, such as float4, for its work.") },
  { "image", uses_image, N_ ("The answer must use an image, through a function such as read_imagef().") },
};

/* The solution sets the scale, since some steps are rightly left to one work-item. */
static gboolean
is_serial (const LaunchCounts *launch, guint64 model)
{
  gboolean others_idle = launch->busiest * launch->work_items >= 4 * launch->passes;
  gboolean walks_range = launch->busiest >= launch->work_items / 2;
  return (others_idle && launch->busiest > 2 * model + 4) || (walks_range && launch->busiest > 4 * model + 16);
}

static char *
judge_sharing (const Evidence *evidence)
{
  const GArray *launches = evidence->counts->launches, *models = evidence->model->launches;
  for (guint i = 0; i < launches->len && models->len > 0; i++)
    {
      const LaunchCounts *launch = &g_array_index (launches, LaunchCounts, i);
      guint64 model = g_array_index (models, LaunchCounts, MIN (i, models->len - 1)).busiest;
      if (is_serial (launch, model))
        return g_strdup_printf (_ ("The answer leaves the work to one work-item, which goes round its loops %zu times; "
                                   "the solution's busiest needs %zu. Share the work among all of them."),
                                (gsize) launch->busiest, (gsize) model);
    }
  return NULL;
}

/* What the solution calls is a function, and has to run. Anything else is a type, a macro or a keyword. */
static gboolean
uses_name (const char *name, const Evidence *evidence)
{
  g_autofree char *call = g_strdup_printf (" - call (_Z%zu%s|%s\\()", strlen (name), name, name);
  g_autofree char *word = g_strdup_printf ("^%s$", name);
  if (run_counts_match (evidence->model, call))
    return run_counts_match (evidence->counts, call);
  return mentions (evidence->text, word);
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
  if (g_regex_match_simple (DIRECTIVE "(include|import|embed|/\\*)|__has_include", joined, G_REGEX_RAW, 0))
    return refuse (error, _ ("An answer cannot #include other files. Put all of its code in the one file."));
  if (g_regex_match_simple (DIRECTIVE "(undef|define)" BLANKS "(for|while|goto|printf|opcl_pass)\\b", joined,
                            G_REGEX_RAW, 0))
    return refuse (error, _ ("An answer cannot redefine for, while, goto or printf. Remove that directive."));
  return TRUE;
}
