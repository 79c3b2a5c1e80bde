#include "assist/builtins.h"

#include "assist/glossary.h"
#include "engine/experiment/words.h"

/* Shorter words are close to too many built-ins. */
#define SHORTEST_SLIP 4

#define PROBE_PATH "/opcl/builtins.cl"
static const char probe[] = "#include <opencl-c.h>\nvoid __probe (void) {  }";

/* Clang completes the keywords of C only. */
static const char *const keywords[] = {
  "kernel",   "global",   "local",   "constant",   "private",   "read_only",   "write_only",   "read_write",
  "__kernel", "__global", "__local", "__constant", "__private", "__read_only", "__write_only", "__attribute__",
  "restrict", "inline",   "break",   "continue",   "else",      "case",        "default",      "return",
  "if",       "for",      "while",   "do",         "switch",    "goto",        "true",         "false",
};

static const char *const keyword_types[] = {
  "bool", "half", "image1d_t", "image2d_t", "image3d_t", "image1d_array_t", "image2d_array_t", "image1d_buffer_t",
};

static void
add_words (Builtins *self, const char *const *words, guint n_words, CompletionKind kind)
{
  for (guint i = 0; i < n_words; i++)
    if (!g_hash_table_contains (self->by_name, words[i]))
      {
        Suggestion *word = g_new (Suggestion, 1);
        *word = (Suggestion){ g_strdup (words[i]), g_strdup (""), kind };
        g_ptr_array_add (self->suggestions, word);
        g_hash_table_insert (self->by_name, word->name, word);
        g_ptr_array_add (self->offered, word);
      }
}

/* The header leaves most parameters unnamed, and one overload of many would mislead. */
static void
name_parameters (Suggestion *function)
{
  const Term *term = glossary_find (function->name);
  if (term == NULL || term->parameters == NULL || !function->is_overloaded)
    return;
  g_free (function->detail);
  function->detail = g_strdup_printf ("%s (%s)", function->name, term->parameters);
}

static Builtins *
builtins_new (GStrv dialect)
{
  g_autoptr (AssistRequest) request = message_new (AssistRequest);
  *request = (AssistRequest){ .n_sources = 1, g_strdupv (dialect), g_new0 (char *, 1), g_strdup (PROBE_PATH) };
  *LIST_ADD (request->files) = (FileContents){ g_strdup (PROBE_PATH), g_bytes_new_static (probe, strlen (probe) + 1) };
  g_autoptr (Unit) unit = unit_new_for_completion (request, NULL);
  g_autoptr (CXCodeCompleteResults) results =
      unit ? unit_complete (unit, &g_array_index (unit->files, File, 0), strlen (probe) - 2) : NULL;

  Builtins *self = g_new (Builtins, 1);
  *self = (Builtins){ suggestions_read (results), g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new () };
  for (guint i = 0; i < self->suggestions->len; i++)
    {
      Suggestion *builtin = self->suggestions->pdata[i];
      name_parameters (builtin);
      g_hash_table_insert (self->by_name, builtin->name, builtin);
      if (builtin->name[0] != '_' || g_ascii_strncasecmp (builtin->name, "__opencl_", strlen ("__opencl_")) == 0)
        g_ptr_array_add (self->offered, builtin);
    }
  add_words (self, keywords, G_N_ELEMENTS (keywords), COMPLETION_KEYWORD);
  add_words (self, keyword_types, G_N_ELEMENTS (keyword_types), COMPLETION_TYPE);
  return self;
}

const Builtins *
builtins_get (GStrv dialect)
{
  static GMutex lock;
  static GHashTable *lists;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (lists == NULL)
    lists = g_hash_table_new (g_str_hash, g_str_equal);

  g_autofree char *key = g_strjoinv ("\n", dialect);
  Builtins *self = g_hash_table_lookup (lists, key);
  if (self == NULL)
    g_hash_table_insert (lists, g_steal_pointer (&key), self = builtins_new (dialect));
  return self;
}

static gpointer
prepare_on_thread (gpointer dialect)
{
  builtins_get (dialect);
  g_strfreev (dialect);
  return NULL;
}

void
builtins_prepare (GStrv dialect)
{
  static GStrv latest;
  if (latest && g_strv_equal ((const char *const *) latest, (const char *const *) dialect))
    return;

  g_strfreev (latest);
  latest = g_strdupv (dialect);
  g_thread_unref (g_thread_new ("builtins", prepare_on_thread, g_strdupv (dialect)));
}

const char *
builtins_find_nearest (const Builtins *self, const char *word, gboolean is_function)
{
  if (strlen (word) < SHORTEST_SLIP || g_hash_table_contains (self->by_name, word))
    return NULL;

  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (self->suggestions->len + 1, NULL, TRUE);
  for (guint i = 0; i < self->suggestions->len; i++)
    {
      const Suggestion *builtin = self->suggestions->pdata[i];
      if ((builtin->kind == COMPLETION_FUNCTION) == is_function && builtin->name[0] != '_')
        g_ptr_array_add (names, builtin->name);
    }
  return word_find_nearest (word, (const char *const *) names->pdata);
}
