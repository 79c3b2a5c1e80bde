#include "assist/rewrite/program.h"

#include <glib/gi18n.h>

#include "assist/spelling.h"
#include "assist/unit.h"
#include "base/fault.h"

static void
program_unit_free (ProgramUnit *self)
{
  g_clear_pointer (&self->parsed, clang_disposeTranslationUnit);
  g_clear_pointer (&self->source, preprocessed_free);
  g_array_unref (self->declarations);
  g_free (self);
}

static void
function_free (Function *self)
{
  g_clear_pointer (&self->body, tree_free);
  g_ptr_array_unref (self->parameters);
  g_free (self->name);
  g_free (self);
}

static void
variable_free (Variable *self)
{
  g_free (self->name);
  g_free (self);
}

void
program_free (Program *self)
{
  g_hash_table_unref (self->functions);
  g_hash_table_unref (self->variables);
  g_hash_table_unref (self->prototypes);
  g_ptr_array_unref (self->units);
  g_free (self);
}

void
program_add_gap (Program *self, GapKind kind, ProgramUnit *unit, guint offset, const char *name)
{
  *LIST_ADD (self->reply->gaps) = (Gap){ kind, preprocessed_locate (unit->source, offset), g_strdup (name) };
}

gboolean
variable_is_plain (const Variable *self)
{
  if (!type_is_data (&self->type))
    return self->type.kind != TYPE_ARRAY;
  return self->space == OPCL_PRIVATE && !self->is_addressed && self->type.kind != TYPE_RECORD;
}

/* The same for all declarations of one thing, in all sources. */
static char *
get_key (CXCursor declaration)
{
  if (declaration.kind == CXCursor_FunctionDecl || clang_getCursorLinkage (declaration) > CXLinkage_NoLinkage)
    return spelling_take (clang_getCursorUSR (declaration));
  return g_strdup_printf ("%p:%u", (gpointer) clang_Cursor_getTranslationUnit (declaration),
                          tree_get_offset (clang_getCursorLocation (declaration)));
}

Function *
program_find_function (const Program *self, CXCursor declaration)
{
  g_autofree char *key = get_key (declaration);

  return g_hash_table_lookup (self->functions, key);
}

gboolean
program_is_foreign (const Program *self, const Node *call)
{
  g_autofree char *key = get_key (call->cursor);

  return g_hash_table_contains (self->prototypes, key)
         || (g_str_has_prefix (call->word, "__") && !g_str_equal (call->word, "__builtin_expect"));
}

gboolean
program_is_collective (const Node *call)
{
  return g_str_equal (call->word, "barrier") || g_str_equal (call->word, "wait_group_events")
         || g_str_has_prefix (call->word, "work_group_") || g_str_has_prefix (call->word, "async_work_group_");
}

static Variable *
get_variable (Program *self, ProgramUnit *unit, CXCursor declaration)
{
  g_autofree char *key = get_key (declaration);
  Variable *variable = g_hash_table_lookup (self->variables, key);
  Type type = type_from (clang_getCursorType (declaration), declaration.kind == CXCursor_VarDecl);

  if (variable == NULL)
    {
      CXType own = clang_getCursorType (declaration);
      guint space = declaration.kind == CXCursor_ParmDecl ? OPCL_PRIVATE : type_get_space (own);

      variable = g_new (Variable, 1);
      *variable = (Variable){ spelling_take (clang_getCursorSpelling (declaration)), declaration, unit, type, space };
      g_hash_table_insert (self->variables, g_steal_pointer (&key), variable);
    }
  /* Only one declaration of an array needs to have its length. */
  if (variable->type.size == 0)
    variable->type = type;
  return variable;
}

typedef struct
{
  Program *program;
  ProgramUnit *unit;
} Listing;

static enum CXChildVisitResult
add_declaration (CXCursor cursor, CXCursor parent, CXClientData data)
{
  const Listing *listing = data;
  Program *self = listing->program;

  if (!clang_Location_isFromMainFile (clang_getCursorLocation (cursor)))
    return CXChildVisit_Continue;
  if (cursor.kind == CXCursor_VarDecl && parent.kind == CXCursor_TranslationUnit)
    get_variable (self, listing->unit, cursor);
  if (cursor.kind != CXCursor_FunctionDecl)
    return CXChildVisit_Continue;

  g_array_append_val (listing->unit->declarations, cursor);
  g_hash_table_add (self->prototypes, get_key (cursor));
  if (clang_isCursorDefinition (cursor))
    {
      Function *function = g_new (Function, 1);

      *function = (Function){ spelling_take (clang_getCursorSpelling (cursor)), cursor, listing->unit,
                              spelling_is_kernel (cursor), .parameters = g_ptr_array_new () };
      g_hash_table_insert (self->functions, get_key (cursor), function);
    }
  return CXChildVisit_Continue;
}

static gboolean
check_errors (const ProgramUnit *unit, const AssistRequest *request, GError **error)
{
  for (guint i = 0; i < clang_getNumDiagnostics (unit->parsed); i++)
    {
      g_auto (CXDiagnostic) diagnostic = clang_getDiagnostic (unit->parsed, i);

      if (clang_getDiagnosticSeverity (diagnostic) < CXDiagnostic_Error)
        continue;

      g_autofree char *message = spelling_take (clang_getDiagnosticSpelling (diagnostic));
      SitePlace place = preprocessed_locate (unit->source, tree_get_offset (clang_getDiagnosticLocation (diagnostic)));
      g_autofree char *name = g_filename_display_basename (request->files.items[place.file].path);
      return refuse (error, _ ("Clang cannot read line %u of %s: %s."), place.line, name, message);
    }
  return TRUE;
}

static gboolean
add_unit (Program *self, const AssistRequest *request, GError **error)
{
  g_autofree char *name = g_strdup_printf ("/unit%u.cl", self->units->len);
  ProgramUnit *unit = g_new (ProgramUnit, 1);

  *unit = (ProgramUnit){ preprocessed_new (request, self->units->len, error),
                         .declarations = g_array_new (FALSE, FALSE, sizeof (CXCursor)) };
  g_ptr_array_add (self->units, unit);
  if (unit->source == NULL)
    return FALSE;

  const GString *text = preprocessed_get_text (unit->source);
  unit->text = text->str;
  unit->parsed = unit_parse_alone (&(File){ name, text->str, text->len }, request->dialect, error);
  if (unit->parsed == NULL || !check_errors (unit, request, error))
    return FALSE;
  clang_visitChildren (clang_getTranslationUnitCursor (unit->parsed), add_declaration, &(Listing){ self, unit });
  return TRUE;
}

static gboolean read_function (Program *self, Function *function, GError **error);

static gboolean
read_call (Program *self, Function *caller, Node *call, GError **error)
{
  Function *callee = call->callee = program_find_function (self, call->cursor);

  call->waits = callee == NULL && program_is_collective (call);
  if (callee == NULL)
    return TRUE;

  if (callee->is_being_read)
    program_add_gap (self, GAP_RECURSION, caller->unit, call->start, callee->name);
  callee->is_called = call->has_effects = TRUE;
  if (!read_function (self, callee, error))
    return FALSE;
  call->waits |= callee->waits;
  return TRUE;
}

/* The variable that an lvalue is, or whose components it is; or NULL. */
static Variable *
find_root (Node *node)
{
  while ((node = node_strip (node))->kind == NODE_SWIZZLE || node->kind == NODE_SUBSCRIPT)
    {
      node = node->children[0];
      if (node->type.width == 1)
        return NULL;
    }
  return node->variable;
}

static void
read_name (Program *self, Function *function, Node *name)
{
  name->variable = get_variable (self, function->unit, clang_getCursorReferenced (name->cursor));
  for (const Node *outer = name->parent; outer && outer->kind != NODE_DECLARATION; outer = outer->parent)
    name->variable->is_assigned |= outer->variable == name->variable;
}

static enum CXChildVisitResult
add_prototype (CXCursor cursor, CXCursor parent, CXClientData data)
{
  if (cursor.kind == CXCursor_FunctionDecl)
    g_hash_table_add (((Program *) data)->prototypes, get_key (cursor));
  return CXChildVisit_Continue;
}

static gboolean
read_node (Program *self, Function *function, Node *node, GError **error)
{
  if (node->kind == NODE_VARIABLE)
    node->variable = get_variable (self, function->unit, node->cursor);
  else if (node->kind == NODE_NAME)
    read_name (self, function, node);
  else if (node->kind == NODE_DECLARATION)
    clang_visitChildren (node->cursor, add_prototype, self);
  else if (node->kind == NODE_CALL && !read_call (self, function, node, error))
    return FALSE;

  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i])
      {
        if (!read_node (self, function, node->children[i], error))
          return FALSE;
        node->waits |= node->children[i]->waits;
        node->has_effects |= node->children[i]->has_effects;
      }

  Variable *root = node->kind == NODE_ASSIGN || node->kind == NODE_UNARY ? find_root (node->children[0]) : NULL;
  node->has_effects |=
      node->kind == NODE_ASSIGN || node_is (node, NODE_UNARY, "++") || node_is (node, NODE_UNARY, "--");
  if (root && node_is (node, NODE_UNARY, "&"))
    root->is_addressed = TRUE;
  else if (root && node->kind == NODE_ASSIGN && !node->children[1]->is_constant)
    root->is_assigned = TRUE;
  return TRUE;
}

static enum CXChildVisitResult
take_body (CXCursor cursor, CXCursor parent, CXClientData body)
{
  if (cursor.kind == CXCursor_CompoundStmt)
    *(CXCursor *) body = cursor;
  return CXChildVisit_Continue;
}

CXCursor
function_get_body (const Function *self)
{
  CXCursor body = clang_getNullCursor ();

  clang_visitChildren (self->cursor, take_body, &body);
  return body;
}

static gboolean
read_function (Program *self, Function *function, GError **error)
{
  if (function->body)
    return TRUE;

  function->body = tree_new (function_get_body (function), function->unit->text);
  if (function->body == NULL)
    return refuse (error, _ ("Function \"%s\" is nested over %d deep."), function->name, TREE_MAX_DEPTH);
  for (int i = 0; i < clang_Cursor_getNumArguments (function->cursor); i++)
    g_ptr_array_add (function->parameters,
                     get_variable (self, function->unit, clang_Cursor_getArgument (function->cursor, i)));

  function->is_being_read = TRUE;
  gboolean ok = read_node (self, function, function->body, error);
  function->is_being_read = FALSE;
  function->waits = function->body->waits;
  return ok;
}

static gboolean
read_kernel (Program *self, const char *name, GError **error)
{
  GHashTableIter iter;
  Function *function;

  g_hash_table_iter_init (&iter, self->functions);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &function))
    if (function->is_kernel && g_str_equal (function->name, name))
      {
        function->is_launched = TRUE;
        return read_function (self, function, error);
      }
  return refuse (error, _ ("Clang does not find kernel \"%s\" in the sources."), name);
}

Program *
program_new (const AssistRequest *request, Rewritten *reply, GError **error)
{
  g_autoptr (Program) self = g_new (Program, 1);

  *self = (Program){ g_ptr_array_new_with_free_func ((GDestroyNotify) program_unit_free),
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) function_free),
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) variable_free),
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL), reply };
  while (self->units->len < request->n_sources)
    if (!add_unit (self, request, error))
      return NULL;
  for (char **name = request->rewrite.kernels; *name; name++)
    if (!read_kernel (self, *name, error))
      return NULL;
  return g_steal_pointer (&self);
}
