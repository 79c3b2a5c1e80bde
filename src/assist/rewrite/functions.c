#include "assist/rewrite/functions.h"

#include "assist/rewrite/calls.h"
#include "assist/rewrite/masking.h"
#include "assist/rewrite/statements.h"
#include "assist/spelling.h"

/* Offsets in the text of a function's declaration. */
typedef struct
{
  guint name, open, close; /* the last two are the parentheses around its parameters */
  gboolean has_parameters;
} Heading;

static Heading
find_heading (const char *text, CXCursor declaration)
{
  Heading heading = { tree_get_offset (clang_getCursorLocation (declaration)),
                      .has_parameters = clang_Cursor_getNumArguments (declaration) > 0 };

  heading.open = heading.close = heading.name + strcspn (text + heading.name, "(");
  for (int depth = 1; depth > 0 && text[heading.close];)
    {
      heading.close++;
      depth += (text[heading.close] == '(') - (text[heading.close] == ')');
    }
  return heading;
}

static const char *
list_parameters (Emitter *self, const Heading *heading, const char *hidden)
{
  return heading->has_parameters ? emit (self, "%s, %s)", emit_source (self, heading->open, heading->close), hidden)
                                 : emit (self, "(%s)", hidden);
}

static void
begin_function (Emitter *self, Function *function, gboolean is_entry)
{
  self->function = function;
  self->is_entry = is_entry;
  self->is_masked = self->masks && function->waits;
  self->has_local = FALSE;
  g_string_truncate (self->prologue, 0);
  g_hash_table_remove_all (self->declared);
}

/* A kernel's arguments are described in the table; any other function's come with hidden ones. Gives the statements
 * that follow the prologue. */
static const char *
take_parameter (Emitter *self, Variable *parameter)
{
  const Type *type = &parameter->type;
  const char *name = parameter->name, *region = type_has_region (type) ? emit_companion (self, parameter) : NULL;
  gboolean is_plain = variable_is_plain (parameter), may_be_unset = self->options->all && type_is_data (type);
  const char *keep = "";

  parameter->has_flag = is_plain && may_be_unset && (!self->is_entry || parameter->is_assigned);
  if (is_plain)
    g_hash_table_add (self->declared, parameter);
  if (*name == '\0')
    return "";

  if (self->is_entry && parameter->has_flag)
    g_string_append_printf (self->prologue, "ulong %s = 0;\n", emit_flag (self, parameter));
  if (self->is_entry && region)
    {
      gboolean is_pointer = type->kind == TYPE_POINTER;

      self->has_local |= is_pointer && type->space == OPCL_LOCAL;
      g_string_append_printf (
          self->prologue, "opcl_region %s = opcl_moved (opcl_look_up (opcl, %u, %u), (ulong) %s);\n", region,
          emit_object (self, parameter), is_pointer ? type->space : OPCL_GLOBAL, is_pointer ? name : "0");
      keep = is_pointer ? emit_keep (self, name, type->space, region) : "";
    }
  if (is_plain)
    return keep;
  return statement_fill_object (
      self, parameter, name,
      (Value){ name, region, may_be_unset && !self->is_entry ? emit_flag (self, parameter) : NULL });
}

static void
forget_computed (Node *node)
{
  node->computed = NULL;
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i])
      forget_computed (node->children[i]);
}

static const char *
rewrite_statements (Emitter *self, Node *body)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < body->n_children; i++)
    g_string_append_printf (text, "%s%s", statement_of (self, body->children[i]),
                            emit_source (self, body->children[i]->end,
                                         i + 1 < body->n_children ? body->children[i + 1]->start : body->end - 1));
  return emit_take (self, text);
}

/* A kernel's local variables have to stay in its outermost block. */
static const char *
rewrite_body (Emitter *self)
{
  Function *function = self->function;
  Node *body = function->body;
  CXType result = clang_getCursorResultType (function->cursor);
  Type type = type_from (result, TRUE);
  GString *start = g_string_new (NULL), *text = g_string_new (NULL);

  for (guint i = 0; i < function->parameters->len; i++)
    g_string_append (start, take_parameter (self, function->parameters->pdata[i]));
  const char *statements = self->is_masked ? masking_rewrite_block (self, body) : rewrite_statements (self, body);
  const char *end = statement_leave_kernel (self, body->end - 1);
  forget_computed (body);

  g_string_append (text,
                   emit_source (self, body->start, body->n_children > 0 ? body->children[0]->start : body->end - 1));
  if (self->is_entry)
    g_string_append_printf (text, "enum { opcl_shares = %d }; OPCL_BEGIN (opcl_shares);%s\n",
                            function->waits || self->has_local, self->is_masked ? " opcl_mark opcl_off = 0;" : "");
  if (self->is_masked && type.kind != TYPE_VOID)
    {
      g_autofree char *name = spelling_take (clang_getTypeSpelling (result));

      g_string_append_printf (
          text, "%s opcl_result = %s;\n",
          emit_type_of (self, emit (self, "(%s){ %s }", name, type.width > 1 || type.kind == TYPE_RECORD ? "" : "0")),
          type_get_zero (&type));
      end = "return opcl_result;";
    }
  if (self->is_entry)
    end = emit (self, "if (%s) { %s} opcl_end (opcl_shares);", self->is_masked ? "!opcl_off" : "1", end);
  g_string_append_printf (text, "%s%s\n%s\n%s }", self->prologue->str, emit_take (self, start), statements, end);
  return emit_take (self, text);
}

/* Adds the new text of one declaration, from @at on. Gives the offset at which the old text goes on. */
static guint
rewrite_declaration (Emitter *self, CXCursor declaration, guint at, GString *text)
{
  Function *function = program_find_function (self->program, declaration);
  gboolean is_definition = clang_isCursorDefinition (declaration);

  if (function == NULL)
    return at;

  Heading heading = find_heading (self->text, declaration);
  CXSourceRange body = clang_getCursorExtent (is_definition ? function_get_body (function) : declaration);
  guint end = MAX (tree_get_offset (clang_getRangeEnd (body)), heading.close + 1);
  guint body_start = is_definition ? tree_get_offset (clang_getRangeStart (body)) : end;
  gboolean is_rewritten = function->is_kernel ? function->is_launched : function->is_called;

  g_string_append_len (text, self->text + at, heading.name - at);
  if (is_rewritten)
    {
      /* C leaves "inline" alone without a definition to link to, and a function with probes is too long to be inlined
       * unasked. */
      gboolean must_inline =
          clang_Cursor_isFunctionInlined (declaration) && clang_getCursorLinkage (declaration) == CXLinkage_External;

      begin_function (self, function, function->is_kernel);
      const char *hidden = function->is_kernel ? "OPCL_PARAMETERS" : call_list_hidden (self, function, is_definition);
      g_string_append_printf (text, "%s%s%s%s%s", must_inline ? " __attribute__ ((always_inline)) " : "",
                              emit_source (self, heading.name, heading.open), list_parameters (self, &heading, hidden),
                              emit_source (self, heading.close + 1, body_start),
                              is_definition ? rewrite_body (self) : "");
    }
  else
    g_string_append_printf (text, "%s%s", emit_source (self, heading.name, body_start), is_definition ? ";" : "");

  if (function->is_kernel && function->is_called)
    {
      begin_function (self, function, FALSE);
      const char *hidden = call_list_hidden (self, function, is_definition);
      g_string_append_printf (text, "%s\nvoid %s %s %s", is_definition ? "" : ";", call_get_name (self, function),
                              list_parameters (self, &heading, hidden), is_definition ? rewrite_body (self) : "");
    }
  return end;
}

GString *
functions_rewrite_unit (Emitter *self, ProgramUnit *unit)
{
  GString *text = g_string_new (NULL);
  guint at = 0;

  self->text = unit->text;
  for (guint i = 0; i < unit->declarations->len; i++)
    {
      at = rewrite_declaration (self, g_array_index (unit->declarations, CXCursor, i), at, text);
      g_ptr_array_set_size (self->owned, 0);
    }
  return g_string_append (text, unit->text + at);
}
