/* Serves the call that adds marks to a program. The rewriter knows where accesses, branches, calls and barriers are,
 * but not what the probes do there. docs/architecture.md has the whole picture. */
#include <glib/gi18n.h>

#include "assist/rewrite/functions.h"
#include "assist/rewrite/masking.h"
#include "base/fault.h"
#include "engine/source/lexer.h"

/* Room for private and local arrays among the kept regions, after a kernel's own pointers. */
#define MIN_KEPT 16

/* Whether @offset is in the body of a function that is left out. @next is the first declaration that may hold it. */
static gboolean
is_left_out (const Program *program, const ProgramUnit *unit, guint offset, guint *next)
{
  for (; *next < unit->declarations->len; ++*next)
    {
      CXCursor declaration = g_array_index (unit->declarations, CXCursor, *next);
      const Function *function =
          clang_isCursorDefinition (declaration) ? program_find_function (program, declaration) : NULL;
      CXSourceRange body = clang_getCursorExtent (function ? function_get_body (function) : declaration);

      if (offset < tree_get_offset (clang_getRangeEnd (body)))
        return function && function->body == NULL && offset > tree_get_offset (clang_getRangeStart (body));
    }
  return FALSE;
}

/* By its keyword, since it can also stand outside functions, or give a declaration another name. */
static void
find_assembly (Program *program, ProgramUnit *unit)
{
  if (strstr (unit->text, "asm") == NULL)
    return;

  g_autoptr (GBytes) text = g_bytes_new_static (unit->text, strlen (unit->text));
  g_autoptr (Lexer) lexer = lexer_new (text);
  guint next = 0;
  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END;)
    if (token_is (&token, "asm") || token_is (&token, "__asm") || token_is (&token, "__asm__"))
      {
        guint offset = lexer_get_offset (lexer, token.text);

        if (!is_left_out (program, unit, offset, &next))
          program_add_gap (program, GAP_ASSEMBLY, unit, offset, NULL);
      }
}

static gboolean
prepare_masks (Program *program)
{
  g_autoptr (GList) functions = g_hash_table_get_values (program->functions);
  gboolean masks = TRUE;

  for (GList *link = functions; link; link = link->next)
    {
      Function *function = link->data;
      const Node *obstacle = function->waits ? masking_prepare (function) : NULL;

      if (obstacle)
        program_add_gap (program, GAP_BARRIER_JUMP, function->unit, obstacle->start, NULL);
      masks &= obstacle == NULL;
    }
  return masks;
}

static guint
count_most_parameters (const Program *program)
{
  g_autoptr (GList) functions = g_hash_table_get_values (program->functions);
  guint most = 0;

  for (GList *link = functions; link; link = link->next)
    if (((Function *) link->data)->is_launched)
      most = MAX (most, ((Function *) link->data)->parameters->len);
  return most;
}

gboolean
serve_rewrite (Channel *channel, AssistRequest *request, Rewritten *reply, GError **error)
{
  g_autoptr (Program) program = program_new (request, reply, error);
  if (program == NULL)
    return FALSE;

  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) prologue = g_string_new (NULL);
  g_autoptr (GHashTable) declared = g_hash_table_new (NULL, NULL);
  Emitter emitter = { program,
                      reply,
                      &request->rewrite,
                      request->rewrite.all && prepare_masks (program),
                      owned,
                      .prologue = prologue,
                      .declared = declared };

  while (reply->objects.len < OPCL_FIRST_OBJECT)
    LIST_ADD (reply->objects)->position = -1;
  for (guint i = 0; i < program->units->len; i++)
    {
      find_assembly (program, program->units->pdata[i]);
      GBytes *text = g_string_free_to_bytes (functions_rewrite_unit (&emitter, program->units->pdata[i]));
      *LIST_ADD (reply->units) = text;
    }
  reply->n_kept = emitter.keeps ? MIN_KEPT + count_most_parameters (program) : 0;
  return reply->objects.len < OPCL_MAX_OBJECTS
         || refuse (error, _ ("The program has over %d variables."), OPCL_MAX_OBJECTS - OPCL_FIRST_OBJECT - 1);
}
