/* Reads the build log of any driver. */

#include "engine/build-log/diagnostic.h"

#include <glib/gi18n-lib.h>

#include "engine/experiment/text-file.h"

/* The rest of a longer line is not read. */
#define MAX_LINE 4096
#define MAX_EXCERPT 160

#define SEVERITY "(?<severity>(?:fatal |catastrophic |internal )?error|fatal|warning|note|remark)"
#define PLACE "(?<file>\\S.*?):(?<line>\\d+)(?::(?<column>\\d+))?"
#define SPELLING "(?: <Spelling=(?<macro_file>.+?):(?<macro_line>\\d+):(?<macro_column>\\d+)>)?"
#define MESSAGE "(?<message>.+)"

/* The first that matches a line counts. One without a severity is an error. */
static const char *const dialects[] = {
  /* Clang, before a message about a header */
  "^(?<includer>In file included from) " PLACE ":$",
  /* PoCL */
  "^" SEVERITY ": " PLACE SPELLING ": " MESSAGE,
  /* NVIDIA's assembler, whose lines are those of the PTX */
  "^ptxas (?:.*?; )?" SEVERITY " *: " MESSAGE,
  /* Clang as it is: NVIDIA, Intel, Mesa, Oclgrind, ROCm, AMD, Apple, Mali, Qualcomm */
  "^" PLACE ": " SEVERITY ": " MESSAGE,
  /* AMD before Clang */
  "^\"(?<file>.+?)\", line (?<line>\\d+): " SEVERITY "(?: #[\\w-]+)?: " MESSAGE,
  /* Mesa's SPIR-V linker, in rusticl and in Clover */
  "^(?:\\(file=.*?\\): |\\[Error\\] At word No\\.\\d+: \")(?<message>.+?)\"?$",
  /* Linkers and option parsers, with or without their name */
  "^(?:\\(?[\\w.<> -]*\\)?: ?)?\\(?" SEVERITY "\\)? *: " MESSAGE,
  /* Intel's linker on a CPU */
  "^JIT session error: (?<message>.+)",
  /* PoCL's linker and options, and NVIDIA's options */
  "^(?<message>(?:Cannot find symbol|Invalid build option|Error in processing command line).*)",
};

/* NVIDIA says this of every kernel. */
#define NOISE "is a kernel, so overriding noinline attribute"

#define PROGRESS                                                                                                       \
  "^(?:(?:(?:Compilation|Linking|Device build) (?:started|done|failed)|Options used by|Failed to build device|remark: ).*\\n)++"

/* A path that means nothing to the user, inside a message. */
#define PRIVATE_PATH                                                                                                   \
  "(?<![^\\s'\"(])(?:[^\\s'\"(]*/)?(?:(?:" SOURCES_FOLDER_LINK "|" SOURCES_REAL_FOLDER_LINK ")\\d+/[^:'\"]+"           \
  "|" SOURCES_ROOT_MARK "[^:'\"]+(?=[:'\"])|tempfile_[\\w-]+\\.cl|(?:input\\.cl|CompileSource|<kernel>)(?=:\\d))"

typedef struct
{
  const Sources *sources;
  GPtrArray *diagnostics;
  GHashTable *seen;
  GHashTable *line_starts; /* SourceFile → GPtrArray of pointers into its text */
  const SourceFile *includer;
  guint includer_line;
  guint n_parents;      /* errors and warnings so far */
  gboolean drops_notes; /* the message that they belong to was a repeat */
  gboolean has_error;
} LogReader;

/* The dialects, and then PRIVATE_PATH. */
static GRegex *
get_regex (guint index)
{
  static GRegex *compiled[G_N_ELEMENTS (dialects) + 1];

  if (g_once_init_enter (&compiled[index]))
    g_once_init_leave (&compiled[index], g_regex_new (index < G_N_ELEMENTS (dialects) ? dialects[index] : PRIVATE_PATH,
                                                      G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
  return compiled[index];
}

static char *
fetch (const GMatchInfo *match, const char *prefix, const char *name)
{
  g_autofree char *full_name = g_strconcat (prefix, name, NULL);
  g_autofree char *text = g_match_info_fetch_named (match, full_name);
  return text != NULL && *text != '\0' ? g_steal_pointer (&text) : NULL;
}

static guint
fetch_number (const GMatchInfo *match, const char *prefix, const char *name)
{
  g_autofree char *text = fetch (match, prefix, name);
  guint64 number = 0;
  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT, &number, NULL) ? number : 0;
}

static GPtrArray *
get_line_starts (LogReader *self, const SourceFile *file)
{
  GPtrArray *starts = g_hash_table_lookup (self->line_starts, file);
  if (starts != NULL)
    return starts;

  const char *at = g_bytes_get_data (file->text, NULL), *end = at + g_bytes_get_size (file->text);
  starts = g_ptr_array_new ();
  for (; at < end; at = text_skip_line (at, end))
    g_ptr_array_add (starts, (gpointer) at);
  g_ptr_array_add (starts, (gpointer) end);
  g_hash_table_insert (self->line_starts, (gpointer) file, starts);
  return starts;
}

/* A byte that is not UTF-8 counts as one character, as it is in Latin-1. */
static guint
count_characters (LogReader *self, const SourceFile *file, guint line, guint byte_column)
{
  GPtrArray *starts = get_line_starts (self, file);
  if (line == 0 || line >= starts->len || byte_column == 0)
    return byte_column;

  const char *at = starts->pdata[line - 1], *end = starts->pdata[line];
  const char *stop = at + MIN (byte_column - 1, (gsize) (end - at));
  guint column = 1;
  for (; at < stop; column++)
    at += g_unichar_validate (g_utf8_get_char_validated (at, end - at)) ? g_utf8_skip[(guchar) *at] : 1;
  return column;
}

static char *
dup_excerpt (LogReader *self, const SourceFile *file, guint line)
{
  GPtrArray *starts = get_line_starts (self, file);
  if (line == 0 || line >= starts->len)
    return NULL;

  const char *at = starts->pdata[line - 1], *end = starts->pdata[line];
  return g_utf8_make_valid (at, MIN (end - at, MAX_EXCERPT));
}

/* The result has no place where the driver's file is none of the user's. */
static Diagnostic *
place (LogReader *self, const GMatchInfo *match, const char *prefix, Severity severity, const char *message)
{
  g_autofree char *driver_path = fetch (match, prefix, "file");
  guint line = fetch_number (match, prefix, "line"), column = fetch_number (match, prefix, "column");
  if (driver_path == NULL)
    return diagnostic_new (severity, NULL, 0, 0, message);

  const SourceFile *file = sources_find_file (self->sources, driver_path);
  if (file != NULL)
    {
      Diagnostic *placed = diagnostic_new (severity, file, line, count_characters (self, file, line, column), message);
      placed->excerpt = dup_excerpt (self, file, line);
      return placed;
    }

  /* A log must not choose a file to open, so a header that was not foreseen is only named. */
  g_autofree char *path = sources_follow_link (self->sources, driver_path);
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;
  g_autofree char *text = path != NULL ? g_strdup_printf ("%s:%u: %s", name, line, message) : g_strdup (message);
  return diagnostic_new (severity, severity != SEVERITY_NOTE ? self->includer : NULL, self->includer_line, 0, text);
}

static gboolean
append_user_path (const GMatchInfo *match, GString *result, gpointer sources)
{
  g_autofree char *driver_path = g_match_info_fetch (match, 0);
  g_autofree char *path = sources_follow_link (sources, driver_path);
  const SourceFile *file = sources_find_file (sources, driver_path);
  g_string_append (result, file != NULL ? file->name : path != NULL ? path : driver_path);
  return FALSE;
}

static char *
clean_message (LogReader *self, const char *message)
{
  /* PoCL renames the built-in functions. */
  g_autoptr (GString) text = g_string_new (message);
  g_string_replace (text, "'_cl_", "'", 0);

  char *clean = g_regex_replace_eval (get_regex (G_N_ELEMENTS (dialects)), text->str, -1, 0, 0, append_user_path,
                                      (gpointer) self->sources, NULL);
  return clean != NULL ? clean : g_strdup (message);
}

static void
add (LogReader *self, Diagnostic *diagnostic)
{
  gboolean is_note = diagnostic->severity == SEVERITY_NOTE;
  g_autofree char *text = diagnostic_to_string (diagnostic);
  gboolean is_new = g_hash_table_add (self->seen, g_strdup_printf ("%u %s", is_note ? self->n_parents : 0, text));

  if (!is_note)
    {
      self->n_parents++;
      self->drops_notes = !is_new;
    }
  self->has_error |= diagnostic->severity == SEVERITY_ERROR;
  if (is_new && !self->drops_notes)
    g_ptr_array_add (self->diagnostics, diagnostic);
  else
    diagnostic_free (diagnostic);
}

static Severity
fetch_severity (const GMatchInfo *match)
{
  g_autofree char *word = fetch (match, "", "severity");
  if (word == NULL)
    return SEVERITY_ERROR;
  if (g_ascii_strcasecmp (word, "note") == 0 || g_ascii_strcasecmp (word, "remark") == 0)
    return SEVERITY_NOTE;
  return g_ascii_strcasecmp (word, "warning") == 0 ? SEVERITY_WARNING : SEVERITY_ERROR;
}

static void
read_match (LogReader *self, const GMatchInfo *match)
{
  g_autofree char *driver_path = fetch (match, "", "file");
  g_autofree char *includer = fetch (match, "", "includer");
  if (includer != NULL)
    {
      const SourceFile *file = sources_find_file (self->sources, driver_path);
      if (file != NULL)
        {
          self->includer = file;
          self->includer_line = fetch_number (match, "", "line");
        }
      return;
    }

  g_autofree char *raw_message = fetch (match, "", "message");
  g_autofree char *message = clean_message (self, raw_message);
  g_autoptr (Diagnostic) diagnostic = place (self, match, "", fetch_severity (match), message);
  self->includer = NULL;

  /* Such as each of a built-in function's overloads, in the driver's header. */
  if (diagnostic->severity == SEVERITY_NOTE && driver_path != NULL && diagnostic->path == NULL)
    return;

  g_autoptr (Diagnostic) macro = place (self, match, "macro_", SEVERITY_NOTE, _ ("expanded from this macro"));
  gboolean macro_is_elsewhere =
      macro->path != NULL && (macro->line != diagnostic->line || g_strcmp0 (macro->path, diagnostic->path) != 0);
  add (self, g_steal_pointer (&diagnostic));
  if (macro_is_elsewhere)
    add (self, g_steal_pointer (&macro));
}

static void
read_line (LogReader *self, const char *line)
{
  for (guint i = 0; i < G_N_ELEMENTS (dialects); i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      if (g_regex_match (get_regex (i), line, 0, &match))
        {
          read_match (self, match);
          return;
        }
    }
}

/* The line of carets under a quoted line of source. */
static gboolean
is_marker (const char *line)
{
  gsize length = strspn (line, " \t|~^");
  return memchr (line, '^', length) != NULL && strchr ("\r\n", line[length]) != NULL;
}

static void
add_general_error (LogReader *self, const char *log)
{
  /* Intel's log starts with its progress, which says nothing of the cause. */
  g_autoptr (GRegex) progress = g_regex_new (PROGRESS, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int length = 0;
  if (g_regex_match (progress, log, 0, &match) && g_match_info_fetch_pos (match, 0, NULL, &length))
    log += length;

  g_autofree char *start = g_strstrip (g_strndup (log, MAX_LINE));
  start[strcspn (start, "\r\n")] = '\0';
  g_autofree char *first_line = clean_message (self, start);
  g_autofree char *message =
      *first_line != '\0' && self->diagnostics->len == 0
          ? g_strdup_printf (_ ("The build failed with \"%s\". Check the build options, and read the log."), first_line)
          : g_strdup (_ ("The build failed, and the driver names no error. Check the build options, and that each "
                         "function that is called is defined."));
  add (self, diagnostic_new (SEVERITY_ERROR, NULL, 0, 0, message));
}

GPtrArray *
diagnostics_parse_log (const char *log, gboolean failed, const Sources *sources)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) line_starts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  LogReader reader = { sources, g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free), seen, line_starts };

  if (log == NULL)
    log = "";
  for (const char *at = log, *end = log + strlen (log), *next; at < end; at = next)
    {
      next = text_skip_line (at, end);
      g_autofree char *line = g_strchomp (g_strndup (at, MIN (next - at, MAX_LINE)));
      if (*line != '\0' && !is_marker (next) && strstr (line, NOISE) == NULL)
        read_line (&reader, line);
    }

  if (failed && !reader.has_error)
    add_general_error (&reader, log);
  return reader.diagnostics;
}
