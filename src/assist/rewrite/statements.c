#include "assist/rewrite/statements.h"

#include <stdint.h>

/* What travels beside a variable has no scope of its own, so that no jump can pass its declaration. */
static void
declare_beside (Emitter *self, Variable *variable)
{
  g_hash_table_add (self->declared, variable);
  if (variable->has_flag)
    g_string_append_printf (self->prologue, "ulong %s = 0;\n", emit_flag (self, variable));
  if (variable->type.kind == TYPE_POINTER)
    g_string_append_printf (self->prologue, "opcl_region %s = opcl_null;\n", emit_companion (self, variable));
}

/* Braces around a scalar or a vector become a value that can stand anywhere. */
static Value
get_initial_value (Emitter *self, Node *node)
{
  Value value = value_of (self, node);

  if (node->kind == NODE_LIST)
    value.text = emit (self, "(%s) %s", emit_type_of (self, node->parent->variable->name), value.text);
  return value;
}

static const char *
initialize_plain (Emitter *self, Node *node)
{
  Variable *variable = node->parent->variable;
  Value value = get_initial_value (self, node);
  GString *after = g_string_new (NULL);

  if (value.unset && !variable->has_flag)
    {
      variable->has_flag = TRUE;
      g_string_append_printf (self->prologue, "ulong %s = 0;\n", emit_flag (self, variable));
    }
  if (variable->has_flag)
    g_string_append_printf (after, "%s = %s; ", emit_flag (self, variable),
                            emit_unset (self, emit_used_lanes (self, value.unset, &variable->type)));
  if (variable->type.kind == TYPE_POINTER)
    g_string_append_printf (after, "%s = %s;", emit_companion (self, variable), value.region);
  return emit_after (self, emit_name (self), value.text, emit_take (self, after));
}

static const char *
initialize_object (Emitter *self, Node *node)
{
  Variable *variable = node->parent->variable;
  Value value = get_initial_value (self, node);
  const char *name = emit_name (self);

  return emit_after (self, name, value.text, statement_fill_object (self, variable, name, value));
}

const char *
statement_fill_object (Emitter *self, Variable *variable, const char *name, Value value)
{
  const Type *type = &variable->type;
  const char *keep = type->kind == TYPE_POINTER ? emit_keep (self, name, type->space, value.region) : "";

  if (!self->options->all)
    return keep;
  return emit (self, "%s opcl_write_private (%s, 0, %ju, %u, %s);", keep, emit_own_region (self, variable),
               (uintmax_t) type->size, type_get_lane (type), emit_unset (self, value.unset));
}

/* Gives the new text of a variable's initial value, or NULL. */
static const char *
declare_variable (Emitter *self, Node *node, WrapFunc wrap, GString *before, GString *after)
{
  Variable *variable = node->variable;
  Node *value = node_get_last (node);
  gboolean is_plain = variable_is_plain (variable), is_fixed = value && value->is_constant;
  gboolean is_listed =
      value && (variable->type.kind == TYPE_ARRAY || (value->kind == NODE_LIST && variable->type.kind == TYPE_RECORD));

  self->has_local |= variable->space == OPCL_LOCAL;
  if (variable->space != OPCL_PRIVATE || (is_plain && !type_is_data (&variable->type)))
    return NULL;

  if (is_plain)
    {
      variable->has_flag = self->options->all && (value == NULL || variable->is_assigned);
      declare_beside (self, variable);
    }
  if (variable->has_flag && is_fixed)
    g_string_append_printf (before, "%s = 0; ", emit_flag (self, variable));
  else if (variable->has_flag)
    g_string_append_printf (
        before, "%s = opcl_unset_from (%u, %s); ", emit_flag (self, variable), emit_object (self, variable),
        variable->type.width > 1 ? emit (self, "%#x", (1 << variable->type.width) - 1) : "OPCL_LANES");
  else if (!is_plain && self->options->all && (value == NULL || is_fixed || is_listed))
    g_string_append_printf (before, "opcl_fill (%s, %u); ", emit_own_region (self, variable),
                            value ? 0 : emit_object (self, variable));
  if (is_plain && variable->type.kind == TYPE_POINTER)
    g_string_append_printf (before, "%s = opcl_null; ", emit_companion (self, variable));

  if (value == NULL && self->options->all && is_plain && !clang_isConstQualifiedType (variable->type.clang))
    g_string_append_printf (after, " %s = 0;", variable->name);
  else if (value == NULL && self->options->all && !is_plain)
    g_string_append_printf (after, " opcl_zero ((__private void *) &%s, sizeof %s);", variable->name, variable->name);

  if (value == NULL || is_fixed)
    return NULL;
  if (is_listed)
    return value_list (self, value, wrap);

  const char *(*initialize) (Emitter *, Node *) = is_plain ? initialize_plain : initialize_object;
  return wrap ? wrap (self, value, initialize) : initialize (self, value);
}

const char *
statement_declare (Emitter *self, Node *declaration, WrapFunc wrap)
{
  GString *before = g_string_new (NULL), *text = g_string_new (NULL);
  g_autoptr (GString) after = g_string_new (NULL);
  guint at = declaration->start;

  for (guint i = 0; i < declaration->n_children; i++)
    {
      Node *node = declaration->children[i], *value = node_get_last (node);
      gsize zeroed = after->len;
      const char *initial = node->kind == NODE_VARIABLE ? declare_variable (self, node, wrap, before, after) : NULL;

      if (initial == NULL)
        continue;
      /* A later initial value may set an earlier variable, so those get their zeros first. */
      if (zeroed > 0 && value->kind != NODE_LIST && value->type.kind != TYPE_ARRAY)
        initial = emit (self, "({ %s %s; })", after->str, initial);
      g_string_truncate (after, 0);
      g_string_append_len (text, self->text + at, value->start - at);
      g_string_append (text, initial);
      at = value->end;
    }
  g_string_append_len (text, self->text + at, declaration->end - at);
  return emit (self, "%s%s%s", emit_take (self, before), emit_take (self, text), after->str);
}

const char *
statement_count_pass (Emitter *self, const Node *node)
{
  guint site;

  if (!self->options->counts)
    return "";
  emit_site (self, SITE_LOOP, node->start, NULL, &site);
  return emit (self, "opcl_count_pass (%u); ", site);
}

/* Whether it runs up to a limit, and so ends whatever it reads. */
static gboolean
is_counted (const Node *loop)
{
  const Node *test = loop->children[LOOP_TEST] ? node_strip (loop->children[LOOP_TEST]) : NULL;

  return test && loop->children[LOOP_STEP] && test->kind == NODE_BINARY && strchr ("<>", test->word[0]);
}

static const char *
rewrite_loop (Emitter *self, Node *node)
{
  Node **parts = node->children;
  guint outer[] = { self->break_mark, self->continue_mark };

  self->break_mark = self->continue_mark = 0;
  const char *start = parts[LOOP_START] ? statement_of (self, parts[LOOP_START]) : "";
  const char *test = parts[LOOP_TEST] ? value_test (self, parts[LOOP_TEST]) : "1";
  const char *step = parts[LOOP_STEP] ? value_of (self, parts[LOOP_STEP]).text : "";
  const char *count = statement_count_pass (self, node), *body = statement_of (self, parts[LOOP_BODY]);
  self->break_mark = outer[0];
  self->continue_mark = outer[1];

  if (!is_counted (node) && !node->waits && !(parts[LOOP_TEST] && parts[LOOP_TEST]->is_constant && *test == '0'))
    test = emit (self, "(%s) && opcl_goes_on ()", test);
  if (node->cursor.kind == CXCursor_DoStmt)
    return emit (self, "do { %s%s } while (%s);", count, body, test);
  return emit (self, "{ %s for (; %s; %s) { %s%s } }", start, test, step, count, body);
}

const char *
statement_switch_off (Emitter *self, guint mark)
{
  return emit (self, "{ opcl_off = %u; goto opcl_exit_%u; }", mark, self->exit);
}

guint
statement_mark_label (const Node *node)
{
  /* Other marks are counted up from a small number. */
  return G_MAXUINT - g_quark_from_string (node->word);
}

const char *
statement_leave_kernel (Emitter *self, guint offset)
{
  guint site;

  if (!self->is_entry || !self->options->all)
    return "";
  emit_site (self, SITE_RETURN, offset, NULL, &site);
  return emit (self, "opcl_return (%u); ", site);
}

static const char *
rewrite_return (Emitter *self, Node *node)
{
  Node *given = node_get_last (node);
  Value value = given ? value_of (self, given) : (Value){ "" };
  gboolean has_value = given && type_is_data (&given->type);
  GString *beside = g_string_new (NULL);

  if (has_value && given->type.kind == TYPE_POINTER)
    g_string_append_printf (beside, "opcl->region = %s; ", value.region);
  if (has_value && self->options->all)
    g_string_append_printf (beside, "opcl->unset = %s; ", emit_unset (self, value.unset));

  const char *marks = emit_take (self, beside);
  if (!has_value)
    return emit (self, "{ %s; %s%s }", value.text, statement_leave_kernel (self, node->start),
                 self->is_masked  ? statement_switch_off (self, MARK_RETURNED)
                 : self->is_entry ? "opcl_end (opcl_shares); return;"
                                  : "return;");
  if (self->is_masked)
    return emit (self, "{ opcl_result = (%s); %s%s }", value.text, marks, statement_switch_off (self, MARK_RETURNED));
  if (given->is_constant)
    return emit (self, "{ %sreturn %s; }", marks, value.text);
  return emit (self, "return %s;", emit_after (self, emit_name (self), value.text, marks));
}

/* Tests come first, and statements after them. */
static const char *
rewrite_parts (Emitter *self, Node *node, guint first_statement)
{
  const char **texts = emit_new_texts (self, node);

  for (guint i = 0; i < node->n_children; i++)
    texts[i] = i >= first_statement ? statement_of (self, node->children[i]) : value_test (self, node->children[i]);
  return emit_spliced (self, node, texts);
}

const char *
statement_of (Emitter *self, Node *node)
{
  guint outer = self->break_mark;
  const char *text;

  switch (node->kind)
    {
    case NODE_EXPRESSION:
      return emit (self, "%s;", value_of (self, node->children[0]).text);
    case NODE_DECLARATION:
      return statement_declare (self, node, NULL);
    case NODE_BLOCK:
    case NODE_EMPTY:
      return rewrite_parts (self, node, 0);
    case NODE_IF:
      return rewrite_parts (self, node, 1);
    case NODE_CASE:
    case NODE_LABEL:
      return rewrite_parts (self, node, node->n_children - 1);
    case NODE_SWITCH:
      self->break_mark = 0;
      text = rewrite_parts (self, node, 1);
      self->break_mark = outer;
      return text;
    case NODE_LOOP:
      return rewrite_loop (self, node);
    case NODE_BREAK:
      return self->break_mark ? statement_switch_off (self, self->break_mark) : "break;";
    case NODE_CONTINUE:
      return self->continue_mark ? statement_switch_off (self, self->continue_mark) : "continue;";
    case NODE_GOTO:
      return self->is_masked ? statement_switch_off (self, statement_mark_label (node))
                             : emit (self, "{ %sgoto %s; }", statement_count_pass (self, node), node->word);
    case NODE_RETURN:
      return rewrite_return (self, node);
    default:
      /* A statement with an attribute. */
      if (node->kind == NODE_UNKNOWN && node->n_children == 1 && node->children[0]->kind == NODE_EMPTY)
        return ";";
      return value_leave (self, node);
    }
}
