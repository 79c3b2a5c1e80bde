#include "engine/build-log/symbols.h"

#include <glib/gi18n-lib.h>

#include "engine/source/lexer.h"

#define MAX_ERRORS 50

typedef struct
{
  char *name;
  const SourceFile *unit, *file; /* the source, and the file of it that has the name */
  guint line;
} Symbol;

typedef struct
{
  GPtrArray *definitions, *declarations; /* of Symbol */
  GHashTable *used;                      /* names inside braces or macros */
} Symbols;

/* What has been read of a declaration at the top of a file. */
typedef struct
{
  Token previous, name;
  guint line;
  gboolean is_private, is_function;
} Statement;

static void
symbol_free (Symbol *self)
{
  g_free (self->name);
  g_free (self);
}

static void
note (GPtrArray *list, const Statement *statement, const SourceFile *unit, const SourceFile *file)
{
  if (statement->name.kind != TOKEN_NAME)
    return;
  Symbol symbol = { g_strndup (statement->name.text, statement->name.length), statement->is_private ? NULL : unit, file,
                    statement->line };
  g_ptr_array_add (list, g_memdup2 (&symbol, sizeof symbol));
}

static void
read_top_token (Statement *self, Lexer *lexer, Token token)
{
  self->is_private |= token_is (&token, "static") || token_is (&token, "inline") || token_is (&token, "typedef")
                      || token_is (&token, "overloadable");

  gboolean opens = token_is (&token, "(");
  if ((opens || token_is (&token, "=") || token_is (&token, "[")) && self->name.kind != TOKEN_NAME
      && self->previous.kind == TOKEN_NAME && !g_str_has_prefix (self->previous.text, "__"))
    {
      self->name = self->previous;
      self->is_function = opens;
      self->line = lexer_get_line (lexer, &self->name);
    }
  self->previous = token;
}

static void
read_file (Symbols *self, const SourceFile *unit, const SourceFile *file)
{
  g_autoptr (Lexer) lexer = lexer_new (file->text);
  Statement statement = { 0 };
  guint braces = 0, brackets = 0;

  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    if (token.in_directive || braces > 0)
      {
        if (token.kind == TOKEN_NAME)
          g_hash_table_add (self->used, g_strndup (token.text, token.length));
        if (!token.in_directive)
          braces += token_is (&token, "{") - token_is (&token, "}");
      }
    else if (token_is (&token, "{") || token_is (&token, ";") || token_is (&token, "="))
      {
        read_top_token (&statement, lexer, token);
        braces = token_is (&token, "{");
        if (!token_is (&token, ";") || statement.is_function)
          note (token_is (&token, ";") ? self->declarations : self->definitions, &statement, unit, file);

        /* What follows "=" is a value, whose names define nothing. */
        statement = (Statement){ .is_private = token_is (&token, "=") };
        brackets = 0;
      }
    else
      {
        if (brackets == 0 || token_is (&token, "overloadable"))
          read_top_token (&statement, lexer, token);
        brackets += token_is (&token, "(") - (brackets > 0 && token_is (&token, ")"));
      }
}

static void
read_unit (Symbols *self, const SourceFile *unit, GHashTable *files)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_ptr_array_add (pending, unit->path);

  for (guint i = 0; i < pending->len; i++)
    if (g_hash_table_add (seen, pending->pdata[i]))
      {
        const SourceFile *file = g_hash_table_lookup (files, pending->pdata[i]);
        read_file (self, unit, file);
        g_ptr_array_extend (pending, file->includes, NULL, NULL);
      }
}

static void
report (GPtrArray *diagnostics, const Symbol *symbol, char *message)
{
  g_autofree char *escaped = g_regex_escape_string (symbol->name, -1);

  /* C++ puts its length before a name. */
  g_autofree char *word = g_strdup_printf ("\\b%s\\b|\\b_Z%zu%s", escaped, strlen (symbol->name), escaped);
  for (guint i = diagnostics->len; i-- > 0;)
    {
      const Diagnostic *known = diagnostics->pdata[i];
      if (known->path == NULL && g_regex_match_simple (word, known->message, G_REGEX_RAW, 0))
        g_ptr_array_remove_index (diagnostics, i);
    }
  g_ptr_array_add (diagnostics, diagnostic_new (SEVERITY_ERROR, symbol->file, symbol->line, 0, message));
  g_free (message);
}

static void
report_duplicate (GPtrArray *diagnostics, const Symbol *first, const Symbol *second)
{
  if (first->file == second->file)
    {
      report (
          diagnostics, first,
          g_strdup_printf (
              _ ("\"%s\" is defined in a header that both %s and %s include. Make it static, or move it to one source."),
              first->name, first->unit->name, second->unit->name));
      return;
    }
  report (diagnostics, second,
          g_strdup_printf (_ ("\"%s\" is defined in both %s and %s. Remove or rename one, or make it static."),
                           first->name, first->file->name, second->file->name));
  g_ptr_array_add (diagnostics,
                   diagnostic_new (SEVERITY_NOTE, first->file, first->line, 0, _ ("the other definition is here")));
}

void
symbols_explain_link (const Sources *sources, const char *log, gboolean as_library, GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) definitions = g_ptr_array_new_with_free_func ((GDestroyNotify) symbol_free);
  g_autoptr (GPtrArray) declarations = g_ptr_array_new_with_free_func ((GDestroyNotify) symbol_free);
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) defined = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) reported = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < sources->files->len; i++)
    g_hash_table_insert (files, ((SourceFile *) sources->files->pdata[i])->path, sources->files->pdata[i]);
  for (guint i = 0; i < sources->n_units; i++)
    read_unit (&(Symbols){ definitions, declarations, used }, sources->files->pdata[i], files);

  for (guint i = 0; i < definitions->len && g_hash_table_size (reported) < MAX_ERRORS; i++)
    {
      Symbol *symbol = definitions->pdata[i], *first = g_hash_table_lookup (defined, symbol->name);
      if (symbol->unit == NULL)
        continue;
      if (first == NULL)
        g_hash_table_insert (defined, symbol->name, symbol);
      else if (first->unit != symbol->unit && g_hash_table_add (reported, symbol->name))
        report_duplicate (diagnostics, first, symbol);
    }

  /* What a compiled source defines is not known, so then the driver has to name the function too. */
  gboolean sees_all = !sources_find_form (sources, SOURCE_BINARY) && !sources_find_form (sources, SOURCE_SPIRV);
  for (guint i = 0; !as_library && i < declarations->len && g_hash_table_size (reported) < MAX_ERRORS; i++)
    {
      Symbol *symbol = declarations->pdata[i];
      if (symbol->unit && g_hash_table_contains (used, symbol->name) && !g_hash_table_contains (defined, symbol->name)
          && (sees_all || strstr (log, symbol->name)) && g_hash_table_add (reported, symbol->name))
        report (
            diagnostics, symbol,
            g_strdup_printf (
                _ ("\"%s\" is called, but no source defines it for the others to use. Add the source or library that has it, and see that it is not static or inline there."),
                symbol->name));
    }
}
