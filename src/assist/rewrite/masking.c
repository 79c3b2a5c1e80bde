#include "assist/rewrite/masking.h"

#include "assist/rewrite/calls.h"
#include "assist/rewrite/statements.h"

static void
mark_waiting (Node *node)
{
  for (; node && !node->waits; node = node->parent)
    node->waits = TRUE;
}

static const Node *
skip_labels (const Node *node)
{
  while (node->kind == NODE_CASE || node->kind == NODE_LABEL)
    node = node->parent;
  return node;
}

static const Node *
find_switch (const Node *node)
{
  while (node->kind != NODE_SWITCH)
    node = node->parent;
  return node;
}

/* Whether the label of @jump follows it, in a block around it. */
static gboolean
leads_forward (const Node *jump)
{
  for (const Node *block = jump->parent; block; block = block->parent)
    for (guint i = 0; block->kind == NODE_BLOCK && i < block->n_children; i++)
      for (const Node *label = block->children[i]; label->kind == NODE_LABEL || label->kind == NODE_CASE;
           label = node_get_last (label))
        if (label->start > jump->start && node_is (label, NODE_LABEL, jump->word))
          return TRUE;
  return FALSE;
}

static void
mark_targets (Node *node, NodeKind kind)
{
  if (node->kind == kind && (kind == NODE_LABEL || find_switch (node)->waits))
    mark_waiting (node);
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i])
      mark_targets (node->children[i], kind);
}

static const Node *
find_obstacle (const Node *node)
{
  const Node *found = NULL;

  if (node->kind == NODE_GOTO && !leads_forward (node))
    return node;
  if (node->waits && (node->kind == NODE_STATEMENT_VALUE || node->kind == NODE_UNKNOWN))
    return node;
  if (node->waits && node->kind == NODE_CASE && skip_labels (node)->kind != NODE_SWITCH
      && skip_labels (node)->parent != find_switch (node))
    return node;
  for (guint i = 0; found == NULL && i < node->n_children; i++)
    found = node->children[i] ? find_obstacle (node->children[i]) : NULL;
  return found;
}

const Node *
masking_prepare (Function *function)
{
  mark_targets (function->body, NODE_LABEL);
  mark_targets (function->body, NODE_CASE);
  return find_obstacle (function->body);
}

static guint
new_mark (Emitter *self)
{
  return MARK_FIRST_FREE + ++self->n_names;
}

static const char *
resume_at (Emitter *self, guint mark)
{
  return emit (self, "if (opcl_off == %u) opcl_off = 0;\n", mark);
}

static void
set_computed (Emitter *self, Node *node, Value value)
{
  Value *kept = g_memdup2 (&value, sizeof value);

  g_ptr_array_add (self->owned, kept);
  node->computed = kept;
}

/* Declares @name, and gives it the value of @text, which @node has become, if the work-item is on. */
static const char *
evaluate_if_on (Emitter *self, const Node *node, const char *name, const char *text)
{
  /* The old text is shorter, but its calls lack the hidden arguments. */
  gboolean is_sound = !node->has_effects && !node->waits && node->kind != NODE_LIST;
  const char *type = emit_type_of (self, is_sound ? emit_source (self, node->start, node->end) : text);

  return emit (self, "%s %s = %s; if (!opcl_off) %s = (%s);\n", type, name, type_get_zero (&node->type), name, text);
}

static void hoist (Emitter *self, Node *node, GString *text);

/* Evaluates @node now, so that it keeps its place in the order. */
static void
compute_now (Emitter *self, Node *node, GString *text)
{
  hoist (self, node, text);
  if (node->computed || node->is_constant || (!type_is_data (&node->type) && node->type.kind != TYPE_VOID))
    return;

  Value value = value_of (self, node);
  const char *name = node->type.kind == TYPE_VOID ? "(void) 0" : emit_name (self);
  g_string_append (text, node->type.kind == TYPE_VOID ? emit (self, "if (!opcl_off) %s;\n", value.text)
                                                      : evaluate_if_on (self, node, name, value.text));
  set_computed (self, node, (Value){ name, value.region, value.unset });
}

static void
compute_when (Emitter *self, Node *node, const Node *test, gboolean wanted, GString *text)
{
  guint mark = new_mark (self);

  g_string_append_printf (text, "if (!opcl_off && %s(%s)) opcl_off = %u;\n", wanted ? "!" : "",
                          value_of (self, (Node *) test).text, mark);
  compute_now (self, node, text);
  g_string_append (text, resume_at (self, mark));
}

static gboolean
is_collective (const Node *node)
{
  return node->kind == NODE_CALL && (node->callee ? node->callee->waits : program_is_collective (node));
}

/* Adds statements that make the calls in an expression that all have to make. Their nodes then stand for variables. */
static void
hoist (Emitter *self, Node *node, GString *text)
{
  Node **operands = node->children;
  gboolean is_logical = node_is (node, NODE_BINARY, "&&") || node_is (node, NODE_BINARY, "||");

  if (!node->waits || node->computed)
    return;
  if (is_collective (node))
    {
      for (guint i = 0; i < node->n_children; i++)
        compute_now (self, call_get_argument (node, i), text);

      Value value = value_of (self, node);
      const char *name = node->type.kind == TYPE_VOID ? "(void) 0" : emit_name (self);
      g_string_append (text, node->type.kind == TYPE_VOID ? emit (self, "%s;\n", value.text)
                                                          : emit (self, "__auto_type %s = %s;\n", name, value.text));
      set_computed (self, node, (Value){ name, value.region, value.unset });
    }
  else if ((is_logical || node->kind == NODE_CONDITIONAL) && operands[0]->type.width == 1
           && (operands[1]->waits || node_get_last (node)->waits))
    {
      compute_now (self, operands[0], text);
      for (guint i = 1; i < node->n_children; i++)
        compute_when (self, operands[i], operands[0], i == 1 && !node_is (node, NODE_BINARY, "||"), text);
    }
  else if (node->kind == NODE_BINARY && operands[1]->waits)
    {
      compute_now (self, operands[0], text);
      hoist (self, operands[1], text);
    }
  else
    for (guint i = 0; i < node->n_children; i++)
      hoist (self, operands[i], text);
}

static const char *
wrap_initial_value (Emitter *self, Node *node, const char *(*get_text) (Emitter *self, Node *node))
{
  GString *text = g_string_new ("({ ");
  const char *name = emit_name (self);

  hoist (self, node, text);
  g_string_append (text, evaluate_if_on (self, node, name, get_text (self, node)));
  g_string_append_printf (text, "%s; })", name);
  return emit_take (self, text);
}

/* Statements that run only while the work-item is on. */
static void
guard (Emitter *self, Node **nodes, guint count, GString *text)
{
  self->exit = ++self->n_names;
  g_string_append (text, "if (!opcl_off) {\n");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s\n", statement_of (self, nodes[i]));
  g_string_append_printf (text, "opcl_exit_%u:; }\n", self->exit);
}

static void
switch_off_unless (Emitter *self, Node *test, guint mark, GString *text)
{
  hoist (self, test, text);
  g_string_append_printf (text, "if (!opcl_off && !(%s)) opcl_off = %u;\n", value_test (self, test), mark);
}

static void add_statement (Emitter *self, Node *node, GString *text);

static void
add_if (Emitter *self, Node *node, GString *text)
{
  guint otherwise = new_mark (self), end = new_mark (self);

  switch_off_unless (self, node->children[0], node->n_children > 2 ? otherwise : end, text);
  add_statement (self, node->children[1], text);
  if (node->n_children > 2)
    {
      g_string_append_printf (text, "opcl_off = !opcl_off ? %u : opcl_off == %u ? 0 : opcl_off;\n", end, otherwise);
      add_statement (self, node->children[2], text);
    }
  g_string_append (text, resume_at (self, end));
}

static void
add_loop (Emitter *self, Node *node, GString *text)
{
  Node **parts = node->children;
  guint outer[] = { self->break_mark, self->continue_mark };
  gboolean tests_first = node->cursor.kind != CXCursor_DoStmt;
  const char *vote = "if (!opcl_poll (opcl, !opcl_off, 0)) break;\n";

  if (parts[LOOP_START])
    add_statement (self, parts[LOOP_START], text);
  self->break_mark = new_mark (self);
  self->continue_mark = new_mark (self);

  g_string_append (text, "for (;;) {\n");
  if (tests_first && parts[LOOP_TEST])
    switch_off_unless (self, parts[LOOP_TEST], self->break_mark, text);
  g_string_append_printf (text, "%sif (!opcl_off) { %s}\n", vote, statement_count_pass (self, node));
  add_statement (self, parts[LOOP_BODY], text);
  g_string_append (text, resume_at (self, self->continue_mark));
  if (parts[LOOP_STEP])
    compute_now (self, parts[LOOP_STEP], text);
  if (!tests_first)
    switch_off_unless (self, parts[LOOP_TEST], self->break_mark, text);
  g_string_append_printf (text, "}\n%s", resume_at (self, self->break_mark));

  self->break_mark = outer[0];
  self->continue_mark = outer[1];
}

/* No two cases start at the same place, and no other mark is as large. */
static guint
mark_case (const Node *node)
{
  return G_MAXINT - node->start;
}

static void
list_cases (Emitter *self, const Node *node, GString *text)
{
  if (node->kind == NODE_CASE)
    g_string_append_printf (text, "%s opcl_off = %u; break;\n",
                            emit_source (self, node->start, node_get_last (node)->start), mark_case (node));
  if (node->kind == NODE_CASE || node->kind == NODE_LABEL)
    list_cases (self, node_get_last (node), text);
}

static void
add_switch (Emitter *self, Node *node, GString *text)
{
  Node *body = node->children[1];
  guint outer = self->break_mark;

  self->break_mark = new_mark (self);
  hoist (self, node->children[0], text);
  g_string_append_printf (text, "if (!opcl_off) { opcl_off = %u; switch (%s) {\n", self->break_mark,
                          value_test (self, node->children[0]));
  list_cases (self, body, text);
  for (guint i = 0; body->kind == NODE_BLOCK && i < body->n_children; i++)
    list_cases (self, body->children[i], text);
  g_string_append (text, "} }\n");
  add_statement (self, body, text);
  g_string_append (text, resume_at (self, self->break_mark));
  self->break_mark = outer;
}

static void
add_statement (Emitter *self, Node *node, GString *text)
{
  if (node->kind == NODE_DECLARATION)
    g_string_append_printf (text, "%s\n", statement_declare (self, node, wrap_initial_value));
  else if (!node->waits)
    guard (self, &node, 1, text);
  else if (node->kind == NODE_CASE || node->kind == NODE_LABEL)
    {
      g_string_append (text,
                       resume_at (self, node->kind == NODE_CASE ? mark_case (node) : statement_mark_label (node)));
      add_statement (self, node_get_last (node), text);
    }
  else
    {
      g_string_append (text, "{\n");
      if (node->kind == NODE_BLOCK)
        g_string_append (text, masking_rewrite_block (self, node));
      else if (node->kind == NODE_IF)
        add_if (self, node, text);
      else if (node->kind == NODE_LOOP)
        add_loop (self, node, text);
      else if (node->kind == NODE_SWITCH)
        add_switch (self, node, text);
      else
        {
          hoist (self, node->children[0], text);
          guard (self, &node, 1, text);
        }
      g_string_append (text, "}\n");
    }
}

const char *
masking_rewrite_block (Emitter *self, Node *block)
{
  GString *text = g_string_new (NULL);
  Node **nodes = block->children;

  /* What comes before the first statement can be a pragma, which a function's own text has already. */
  if (block->parent && block->n_children > 0)
    g_string_append (text, emit_source (self, block->start + 1, nodes[0]->start));
  for (guint i = 0, count; i < block->n_children; i += MAX (count, 1))
    {
      for (count = 0;
           i + count < block->n_children && !nodes[i + count]->waits && nodes[i + count]->kind != NODE_DECLARATION;)
        count++;
      if (count > 0)
        guard (self, nodes + i, count, text);
      else
        add_statement (self, nodes[i], text);
    }
  return emit_take (self, text);
}
