/* Finds the headers that a build may read, so that the worker needs nothing but their copies. Conditions are not
 * evaluated: a header that the build does not need does no harm. */

#include "engine/source/collector.h"

#include <glib/gstdio.h>

#include "base/paths.h"
#include "engine/experiment/text-file.h"
#include "engine/source/macros.h"

typedef struct
{
  guint file;          /* the place of the one that has the directive */
  gboolean everywhere; /* #include_next goes on after the first find */
  gboolean by_macro;
  guint question;
} Include;

static SourceFile *
get_file (Collector *self, guint place)
{
  return self->sources->files->pdata[place];
}

/* The copy has no links, so there "link/../x.h" and "x.h" are one file. */
static gboolean
has_namesake (const char *folder, const char *header)
{
  g_autofree char *route = g_build_filename (folder, header, NULL);
  g_autofree char *path = g_canonicalize_filename (route, NULL);
  GStatBuf real, seeming;
  return g_stat (path, &seeming) == 0
         && (g_stat (route, &real) != 0 || real.st_ino != seeming.st_ino || real.st_dev != seeming.st_dev);
}

/* "empty/../x.h" goes through a folder that no file may bring into the worker's copy. */
static gboolean
pass_through (Collector *self, const char *folder, const char *header)
{
  while (g_str_has_prefix (header, "/"))
    header++;
  const char *start = header;
  while (g_str_has_prefix (start, "../") || g_str_has_prefix (start, "./"))
    start = strchr (start, '/') + 1;

  for (const char *up = strstr (start, "/../"); up != NULL; up = strstr (up + 1, "/../"))
    {
      g_autofree char *way = g_strndup (header, up - header);
      g_autofree char *route = g_build_filename (folder, way, NULL);
      if (!g_file_test (route, G_FILE_TEST_IS_DIR))
        return FALSE;

      if (g_file_test (route, G_FILE_TEST_IS_SYMLINK) && has_namesake (folder, header))
        {
          self->sources->incomplete = TRUE;
          return FALSE;
        }

      g_autofree char *path = g_canonicalize_filename (route, NULL);
      if (!g_ptr_array_find_with_equal_func (self->sources->traversed_folders, path, g_str_equal, NULL))
        g_ptr_array_add (self->sources->traversed_folders, g_steal_pointer (&path));
    }
  return TRUE;
}

/* A compiler passes over a folder that has the header's name. What a macro only may name must not fail the build. */
static gboolean
is_header (const Include *include, const char *route)
{
  GStatBuf status;
  if (!include->by_macro)
    return g_stat (route, &status) == 0 && !S_ISDIR (status.st_mode);

  g_autoptr (GBytes) bytes = text_file_read (route, route, NULL);
  g_autoptr (GBytes) text = bytes ? text_file_accept (bytes, route, NULL) : NULL;
  return text != NULL;
}

static gboolean
try_header (Collector *self, const Include *include, const char *folder, const char *header, gboolean *found,
            GError **error)
{
  g_autofree char *route = g_build_filename (folder, header, NULL);
  g_autofree char *path = g_canonicalize_filename (route, NULL);
  gpointer known;

  if (!pass_through (self, folder, header))
    return TRUE;

  /* ".." after a link leads elsewhere than it seems to, and that is where a save is to be expected. */
  g_autofree char *real = strstr (route, "..") ? paths_make_absolute (route, NULL) : NULL;
  if (real != NULL && !g_str_equal (real, path))
    g_strv_builder_add (self->watched, real);

  gboolean is_known = g_hash_table_lookup_extended (self->looked_up, path, NULL, &known);
  *found = is_known ? GPOINTER_TO_INT (known) : collector_find_unsaved (self, route) || is_header (include, route);
  if (*found)
    g_ptr_array_add (get_file (self, include->file)->includes, g_strdup (path));
  return is_known
         || (*found ? collector_add_file (self, route, FALSE, error)
                    : collector_note_look_up (self, path, FALSE, error));
}

/* The owner is a file, or else one of the options. */
static void
mark_root (Collector *self, const ByteOrigin *slash)
{
  char *text = slash->owner;
  if (g_ptr_array_find (self->sources->files, slash->owner, NULL))
    {
      SourceFile *file = slash->owner;
      if (file->marked == NULL)
        file->marked = g_memdup2 (g_bytes_get_data (file->text, NULL), g_bytes_get_size (file->text));
      text = file->marked;
    }
  text[slash->offset] = *SOURCES_ROOT_MARK;
  self->uses_root = TRUE;
}

static gboolean
follow (Collector *self, const Include *include, const HeaderName *header, GError **error)
{
  gboolean found = FALSE;

  if (g_path_is_absolute (header->name))
    {
      if (!try_header (self, include, "/", header->name, &found, error))
        return FALSE;

      /* Under another definition, a macro's slash may stand in the middle of a name. A pasted one has no origin. */
      if (header->slash.owner != NULL && (found || !include->by_macro))
        mark_root (self, &header->slash);
      return TRUE;
    }

  g_autofree char *own_folder = g_path_get_dirname (self->routes->pdata[include->file]);
  if (header->is_quoted && !try_header (self, include, own_folder, header->name, &found, error))
    return FALSE;
  for (guint i = 0; i < self->search->len && (include->everywhere || !found); i++)
    if (!try_header (self, include, self->search->pdata[i], header->name, &found, error))
      return FALSE;
  return TRUE;
}

static gboolean
follow_literal (Collector *self, const Include *include, Lexer *lexer, const Token *token, GError **error)
{
  g_autofree char *name = g_strndup (token->text + 1, token->length - 2);
  ByteOrigin first = { get_file (self, include->file), lexer_get_offset (lexer, token->text + 1) };
  return follow (self, include, &(HeaderName){ name, token->text[0] == '"', first }, error);
}

/* Adds to @open each Include that names a macro. */
static gboolean
scan (Collector *self, guint place, Macros *macros, GArray *open, GError **error)
{
  g_autoptr (Lexer) lexer = lexer_new (get_file (self, place)->text);
  gboolean after_hash = FALSE;

  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    {
      gboolean includes = after_hash && (token_is (&token, "include") || token_is (&token, "include_next"));
      gboolean asks = token_is (&token, "__has_include") || token_is (&token, "__has_include_next");
      Include include = { place, token_is (&token, "include_next") || token_is (&token, "__has_include_next") };

      if (asks)
        token = lexer_next (lexer);
      if (token.in_directive && (includes || (asks && token_is (&token, "("))))
        {
          token = lexer_next_header (lexer);
          if (token.kind == TOKEN_HEADER && !follow_literal (self, &include, lexer, &token, error))
            return FALSE;
          if (token.kind == TOKEN_NAME && !token.starts_line)
            {
              include.by_macro = self->sources->incomplete = TRUE;
              include.question = macros_add_question (macros, lexer, &token, get_file (self, place));
              g_array_append_val (open, include);
            }
        }
      after_hash = token.starts_line && token.in_directive;
    }
  return TRUE;
}

static gboolean
follow_macro (Collector *self, const Include *include, Macros *macros, GHashTable *followed, GError **error)
{
  g_autoptr (GArray) names = macros_answer (macros, include->question);
  for (guint i = 0; i < names->len; i++)
    {
      const HeaderName *header = &g_array_index (names, HeaderName, i);
      char *key = g_strdup_printf ("%u %d %p %zu %s", include->question, header->is_quoted, header->slash.owner,
                                   header->slash.offset, header->name);
      if (g_hash_table_add (followed, key) && !follow (self, include, header, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
collector_follow_includes (Collector *self, GError **error)
{
  g_autoptr (Macros) macros = macros_new ();
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Include));
  g_autoptr (GHashTable) followed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const GPtrArray *files = self->sources->files;

  for (char **word = self->options; *word != NULL; word++)
    macros_read_option (macros, *word);

  /* A header that a macro names may define the macro that names another. */
  for (guint scanned = 0, read = 0; scanned < files->len;)
    {
      for (; scanned < files->len; scanned++)
        if (!scan (self, scanned, macros, open, error))
          return FALSE;
      for (; open->len > 0 && read < scanned; read++)
        macros_read_text (macros, get_file (self, read)->text, get_file (self, read));
      for (guint i = 0; i < open->len; i++)
        if (!follow_macro (self, &g_array_index (open, Include, i), macros, followed, error))
          return FALSE;
    }
  return TRUE;
}
