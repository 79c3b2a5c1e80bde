/* Hashes a source with its options and headers. It errs towards too much: it follows every #include, even one in a
 * comment or under #if 0, into every folder that a driver might search. */

#include "opcl/program-private.h"

#include <stdlib.h>
#include <string.h>

#define MAX_HEADERS 4096

/* An #include with its name, or with no name anything else that makes the outcome depend on more than the text. */
#define DEPENDENCY                                                                                                     \
  "(?:#|%:)\\h*+(?:(?:include|import)\\w*+\\h*+(?:\"([^\"\\r\\n]++)\"|<([^<>\\r\\n]++)>)?|/\\*)"                       \
  "|__has_include|__DATE__|__TIME|\\?\\?[=/]"
#define LINE_SPLICE "\\\\\\h*+\\r?\\n"

typedef struct
{
  GChecksum *checksum;
  GRegex *dependency;
  GRegex *line_splice;
  GPtrArray *folders; /* to search */
  GPtrArray *files;   /* that were found, in order */
  GHashTable *seen;   /* the same, as a set */
} Scan;

static void
scan_clear (Scan *self)
{
  g_checksum_free (self->checksum);
  g_regex_unref (self->dependency);
  g_regex_unref (self->line_splice);
  g_ptr_array_unref (self->folders);
  g_hash_table_unref (self->seen);
  g_ptr_array_unref (self->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scan, scan_clear)

/* With its nul, so that two strings cannot pass for two others. */
static void
add_string (Scan *self, const char *text)
{
  g_checksum_update (self->checksum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static void
look_in (Scan *self, const char *folder, const char *name)
{
  g_autofree char *path = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *base = g_path_get_basename (path);
  /* Only the folder is resolved: a linked header includes from the folder of the link. */
  g_autofree char *real_parent = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? realpath (parent, NULL) : NULL;
  g_autofree char *file = real_parent != NULL ? g_build_filename (real_parent, base, NULL) : NULL;

  add_string (self, file != NULL ? file : "");
  if (file != NULL && !g_hash_table_contains (self->seen, file))
    {
      g_hash_table_add (self->seen, file);
      g_ptr_array_add (self->files, g_steal_pointer (&file));
    }
}

static gboolean
add_text (Scan *self, const char *text, const char *own_folder)
{
  g_autofree char *joined = g_regex_replace_literal (self->line_splice, text, -1, 0, "", 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GError) error = NULL;

  if (joined == NULL)
    return FALSE;

  add_string (self, text);
  for (gboolean found = g_regex_match_full (self->dependency, joined, -1, 0, 0, &match, &error); found;
       found = g_match_info_next (match, &error))
    {
      int last = g_match_info_get_match_count (match) - 1;
      if (last == 0)
        return FALSE;

      g_autofree char *name = g_match_info_fetch (match, last);
      look_in (self, own_folder, name);
      for (guint i = 0; i < self->folders->len; i++)
        look_in (self, self->folders->pdata[i], name);
    }
  return error == NULL;
}

static gboolean
add_file (Scan *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = NULL;
  gsize size;

  return g_file_get_contents (path, &text, &size, NULL) && strlen (text) == size && add_text (self, text, folder);
}

/* Any other option might name a file, as -include does. */
static gboolean
names_no_file (const char *option)
{
  static const char *const prefixes[] = { "-D", "-U", "-cl-", "-w", "-Werror", "-g", "-O" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (option, prefixes[i]))
      return TRUE;
  return FALSE;
}

static gboolean
add_options (Scan *self, const char *options)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (options));
  g_auto (GStrv) words = NULL;

  if (*trimmed != '\0' && !g_shell_parse_argv (trimmed, NULL, &words, NULL))
    return FALSE;

  for (char **word = words; word != NULL && *word != NULL; word++)
    if (g_str_equal (*word, "-I") && word[1] != NULL)
      g_ptr_array_add (self->folders, g_strdup (*++word));
    else if (g_str_has_prefix (*word, "-I"))
      g_ptr_array_add (self->folders, g_strdup (*word + strlen ("-I")));
    else if ((g_str_equal (*word, "-D") || g_str_equal (*word, "-U")) && word[1] != NULL)
      word++;
    else if (!names_no_file (*word))
      return FALSE;
  return add_text (self, options, ".");
}

char *
opcl_hash_sources (const char *source, const char *options, const OpclHeader *headers)
{
  g_auto (Scan) scan = {
    .checksum = g_checksum_new (G_CHECKSUM_SHA256),
    .dependency = g_regex_new (DEPENDENCY, G_REGEX_RAW, 0, NULL),
    .line_splice = g_regex_new (LINE_SPLICE, G_REGEX_RAW, 0, NULL),
    .folders = g_ptr_array_new_with_free_func (g_free),
    .files = g_ptr_array_new_with_free_func (g_free),
    .seen = g_hash_table_new (g_str_hash, g_str_equal),
  };
  g_ptr_array_add (scan.folders, g_strdup ("."));
  if (!add_options (&scan, options) || !add_text (&scan, source, "."))
    return NULL;

  for (const OpclHeader *header = headers; header != NULL && header->name != NULL; header++)
    {
      add_string (&scan, header->name);
      if (!add_text (&scan, header->source, "."))
        return NULL;
    }

  /* Each file may add more to the list. */
  for (guint i = 0; i < scan.files->len; i++)
    if (i == MAX_HEADERS || !add_file (&scan, scan.files->pdata[i]))
      return NULL;
  return g_strdup (g_checksum_get_string (scan.checksum));
}
