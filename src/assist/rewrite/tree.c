#include "assist/rewrite/tree.h"

#include "assist/spelling.h"

static const struct
{
  enum CXCursorKind cursor;
  NodeKind node;
} kinds[] = {
  { CXCursor_IntegerLiteral, NODE_LITERAL },
  { CXCursor_FloatingLiteral, NODE_LITERAL },
  { CXCursor_CharacterLiteral, NODE_LITERAL },
  { CXCursor_CXXBoolLiteralExpr, NODE_LITERAL },
  { CXCursor_UnaryExpr, NODE_LITERAL },
  { CXCursor_StringLiteral, NODE_STRING },
  { CXCursor_DeclRefExpr, NODE_NAME },
  { CXCursor_ParenExpr, NODE_PARENTHESES },
  { CXCursor_CStyleCastExpr, NODE_CAST },
  { CXCursor_UnaryOperator, NODE_UNARY },
  { CXCursor_BinaryOperator, NODE_BINARY },
  { CXCursor_CompoundAssignOperator, NODE_ASSIGN },
  { CXCursor_ConditionalOperator, NODE_CONDITIONAL },
  { CXCursor_ArraySubscriptExpr, NODE_SUBSCRIPT },
  { CXCursor_MemberRefExpr, NODE_MEMBER },
  { CXCursor_CallExpr, NODE_CALL },
  { CXCursor_CompoundLiteralExpr, NODE_COMPOUND_LITERAL },
  { CXCursor_InitListExpr, NODE_LIST },
  { CXCursor_StmtExpr, NODE_STATEMENT_VALUE },
  { CXCursor_CompoundStmt, NODE_BLOCK },
  { CXCursor_DeclStmt, NODE_DECLARATION },
  { CXCursor_VarDecl, NODE_VARIABLE },
  { CXCursor_IfStmt, NODE_IF },
  { CXCursor_SwitchStmt, NODE_SWITCH },
  { CXCursor_CaseStmt, NODE_CASE },
  { CXCursor_DefaultStmt, NODE_CASE },
  { CXCursor_LabelStmt, NODE_LABEL },
  { CXCursor_ForStmt, NODE_LOOP },
  { CXCursor_WhileStmt, NODE_LOOP },
  { CXCursor_DoStmt, NODE_LOOP },
  { CXCursor_GotoStmt, NODE_GOTO },
  { CXCursor_BreakStmt, NODE_BREAK },
  { CXCursor_ContinueStmt, NODE_CONTINUE },
  { CXCursor_ReturnStmt, NODE_RETURN },
  { CXCursor_NullStmt, NODE_EMPTY },
  { CXCursor_GCCAsmStmt, NODE_ASSEMBLY },
};

typedef struct
{
  const char *text;
  guint depth;
  gboolean is_too_deep;
  GPtrArray *children; /* of the node that is being made */
} Maker;

guint
tree_get_offset (CXSourceLocation location)
{
  unsigned offset;

  clang_getExpansionLocation (location, NULL, NULL, NULL, &offset);
  return offset;
}

gboolean
node_is (const Node *self, NodeKind kind, const char *word)
{
  return self->kind == kind && g_str_equal (self->word, word);
}

Node *
node_get_last (const Node *self)
{
  return self->n_children > 0 ? self->children[self->n_children - 1] : NULL;
}

Node *
node_strip (Node *self)
{
  while ((self->kind == NODE_PARENTHESES || self->kind == NODE_CONVERSION) && self->computed == NULL)
    self = self->children[0];
  return self;
}

gboolean
node_is_lvalue (const Node *self)
{
  return self->kind == NODE_NAME || self->kind == NODE_SUBSCRIPT || self->kind == NODE_MEMBER
         || self->kind == NODE_SWIZZLE || node_is (self, NODE_UNARY, "*");
}

static guint
skip_space (const char *text, guint at)
{
  return at + strspn (text + at, " \t\n");
}

static void
take_word (Node *self, const char *text, guint start, guint end)
{
  self->word_at = MIN (skip_space (text, start), end);
  self->word = g_strstrip (g_strndup (text + self->word_at, end - self->word_at));
}

static void
drop_children (Node *self, guint count)
{
  for (guint i = 0; i < count; i++)
    tree_free (self->children[i]);
  self->n_children -= count;
  if (count > 0)
    memmove (self->children, self->children + count, self->n_children * sizeof (Node *));
}

/* libclang has one kind for all of these. */
static NodeKind
tell_unexposed (const Node *self, const char *text)
{
  const Node *last = node_get_last (self);

  if (last == NULL || g_str_has_prefix (text + self->start, "__builtin_offsetof"))
    return NODE_LITERAL;
  if (self->n_children == 1 && last->start == self->start)
    return last->end >= self->end ? NODE_CONVERSION : NODE_SWIZZLE;
  if (g_str_has_prefix (text + self->start, "__builtin_astype") && last->start > self->start)
    return NODE_REINTERPRET;
  return strchr (".[", text[self->start]) && last->end >= self->end ? NODE_DESIGNATED : NODE_UNKNOWN;
}

/* The text of a cast such as (float4) (x) ends before its last parenthesis. */
static void
close_parentheses (Node *self, const char *text)
{
  int open = 0;

  for (guint at = self->start; at < self->children[0]->start; at++)
    open += (text[at] == '(') - (text[at] == ')');
  for (guint at = self->children[0]->end; at < self->end; at++)
    open -= text[at] == ')';
  for (; open > 0 && text[skip_space (text, self->end)] == ')'; open--)
    self->end = skip_space (text, self->end) + 1;
}

static void
finish_expression (Node *self, const char *text)
{
  if (self->cursor.kind == CXCursor_UnexposedExpr)
    self->kind = tell_unexposed (self, text);

  /* A built-in macro, such as INFINITY, is one word whatever it stands for. */
  gboolean is_word =
      self->start + strspn (text + self->start, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") >= self->end;
  enum CXCursorKind named = clang_getCursorReferenced (self->cursor).kind;
  if (self->kind == NODE_NAME ? named != CXCursor_VarDecl && named != CXCursor_ParmDecl
                              : is_word && self->kind != NODE_CONVERSION)
    self->kind = NODE_LITERAL;

  /* The children before the operand are parts of a type. */
  if (self->kind == NODE_CAST || self->kind == NODE_COMPOUND_LITERAL || self->kind == NODE_DESIGNATED)
    drop_children (self, self->n_children - 1);
  else if (self->kind == NODE_LITERAL || self->kind == NODE_STRING)
    drop_children (self, self->n_children);

  Node *first = self->n_children > 0 ? self->children[0] : NULL;
  if (self->kind == NODE_CAST)
    close_parentheses (self, text);
  else if (self->kind == NODE_BINARY || self->kind == NODE_ASSIGN)
    take_word (self, text, first->end, self->children[1]->start);
  else if (self->kind == NODE_UNARY && first->start > self->start)
    take_word (self, text, self->start, first->start);
  else if (self->kind == NODE_UNARY)
    take_word (self, text, first->end, self->end);
  else if (self->kind == NODE_MEMBER || self->kind == NODE_SWIZZLE)
    take_word (self, text, first->end + strspn (text + first->end, " \t\n.->"), self->end);
  else if (self->kind == NODE_CALL)
    {
      Node *function = node_strip (first);

      take_word (self, text, function->start, function->end);
      self->cursor = clang_getCursorReferenced (function->cursor);
      self->kind = self->cursor.kind == CXCursor_FunctionDecl ? NODE_CALL : NODE_UNKNOWN;
      drop_children (self, 1);
    }
  if (node_is (self, NODE_BINARY, "="))
    self->kind = NODE_ASSIGN;

  gboolean is_object = self->kind == NODE_NAME ? named == CXCursor_VarDecl
                                               : node_is_lvalue (self) || self->kind == NODE_STRING
                                                     || self->kind == NODE_COMPOUND_LITERAL || self->kind == NODE_LIST;
  if (self->kind == NODE_PARENTHESES)
    self->type = first->type;
  else if (self->type.kind == TYPE_ARRAY && !is_object)
    self->type = type_from (self->type.clang, FALSE);

  self->is_constant = self->kind != NODE_NAME && self->kind != NODE_CALL && self->kind != NODE_STRING
                      && self->kind != NODE_STATEMENT_VALUE && self->cursor.kind != CXCursor_BlockExpr
                      && !node_is (self, NODE_UNARY, "*") && self->kind != NODE_SUBSCRIPT
                      && (self->kind != NODE_COMPOUND_LITERAL || self->type.width > 1);
  for (guint i = 0; i < self->n_children; i++)
    self->is_constant &= self->children[i]->is_constant;
}

static void
take_semicolon (Node *self, const char *text)
{
  if (text[skip_space (text, self->end)] == ';')
    self->end = skip_space (text, self->end) + 1;
}

/* An expression that stands as a statement gets a node around it. */
static void
make_statement (Node **slot, const char *text)
{
  Node *child = *slot;

  if (child == NULL || child->kind >= NODE_BLOCK || clang_isStatement (child->cursor.kind))
    return;
  child->parent = *slot = g_new (Node, 1);
  **slot = (Node){ NODE_EXPRESSION, child->cursor, .start = child->start, child->end };
  (*slot)->children = g_memdup2 (&child, sizeof (Node *));
  (*slot)->n_children = 1;
  take_semicolon (*slot, text);
}

/* Which parts a loop has shows only in the punctuation around them. */
static void
sort_loop (Node *self, const char *text)
{
  Node **parts = g_new0 (Node *, LOOP_BODY + 1);
  gboolean is_do = self->cursor.kind == CXCursor_DoStmt;

  for (guint i = 0; i < self->n_children; i++)
    {
      Node *child = self->children[i];
      gboolean is_first = skip_space (text, self->start + strcspn (text + self->start, "(") + 1) == child->start;

      if (i == (is_do ? 0 : self->n_children - 1))
        parts[LOOP_BODY] = child;
      else if (self->cursor.kind != CXCursor_ForStmt)
        parts[LOOP_TEST] = child;
      else if (is_first || child->kind == NODE_DECLARATION)
        parts[LOOP_START] = child;
      else
        parts[text[skip_space (text, child->end)] == ')' ? LOOP_STEP : LOOP_TEST] = child;
    }
  g_free (self->children);
  self->children = parts;
  self->n_children = LOOP_BODY + 1;
  make_statement (&parts[LOOP_START], text);
}

static void
finish_statement (Node *self, const char *text)
{
  if (self->kind == NODE_LOOP)
    sort_loop (self, text);

  gboolean has_one =
      self->kind == NODE_LOOP || self->kind == NODE_SWITCH || self->kind == NODE_CASE || self->kind == NODE_LABEL;
  guint first = self->kind == NODE_BLOCK ? 0 : self->kind == NODE_IF ? 1 : self->n_children - has_one;
  for (guint i = first; i < self->n_children; i++)
    {
      make_statement (&self->children[i], text);
      self->end = MAX (self->end, self->children[i]->end);
    }

  if (self->kind == NODE_LABEL)
    self->word = spelling_take (clang_getCursorSpelling (self->cursor));
  else if (self->kind == NODE_GOTO)
    take_word (self, text, self->start + strlen ("goto"), self->end);
  if ((self->kind >= NODE_GOTO && self->kind != NODE_EMPTY) || self->cursor.kind == CXCursor_DoStmt)
    take_semicolon (self, text);
}

/* Clang gives no place to the name in to_local (p) and its like, so the call and all that begins with it start late. */
static void
mend_start (Node *self, const char *text)
{
  if (self->kind == NODE_CALL && self->n_children > 1 && self->children[0]->end == 0)
    {
      Node *name = node_strip (self->children[0]);

      name->end = self->children[1]->start;
      while (name->end > 0 && !g_ascii_isalpha (text[name->end - 1]))
        name->end--;
      name->start = name->end;
      while (name->start > 0 && (g_ascii_isalpha (text[name->start - 1]) || text[name->start - 1] == '_'))
        name->start--;
      self->start = name->start;
    }
  else if (self->n_children > 0 && self->children[0]->end > 0)
    self->start = MIN (self->start, self->children[0]->start);
}

static Node *make_node (Maker *maker, CXCursor cursor);

static enum CXChildVisitResult
add_child (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Maker *maker = data;

  if (clang_isExpression (cursor.kind) || clang_isStatement (cursor.kind) || cursor.kind == CXCursor_VarDecl)
    {
      Node *child = make_node (maker, cursor);
      g_ptr_array_add (maker->children, child);
    }
  return CXChildVisit_Continue;
}

static Node *
make_node (Maker *maker, CXCursor cursor)
{
  CXSourceRange range = clang_getCursorExtent (cursor);
  GPtrArray *siblings = maker->children;
  Node *self = g_new (Node, 1);

  *self = (Node){ NODE_UNKNOWN, cursor, type_from (clang_getCursorType (cursor), TRUE),
                  tree_get_offset (clang_getRangeStart (range)), tree_get_offset (clang_getRangeEnd (range)) };
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (kinds[i].cursor == cursor.kind)
      self->kind = kinds[i].node;

  maker->children = g_ptr_array_new ();
  maker->is_too_deep |= ++maker->depth > TREE_MAX_DEPTH;
  if (self->kind == NODE_VARIABLE && !maker->is_too_deep)
    add_child (clang_Cursor_getVarDeclInitializer (cursor), cursor, maker);
  else if (!maker->is_too_deep)
    clang_visitChildren (cursor, add_child, maker);
  maker->depth--;
  self->n_children = maker->children->len;
  self->children = (Node **) g_ptr_array_free (maker->children, FALSE);
  maker->children = siblings;
  mend_start (self, maker->text);
  if (maker->is_too_deep)
    return self;

  for (guint i = 0; i < self->n_children; i++)
    self->end = MAX (self->end, self->children[i]->end);
  if (clang_isExpression (cursor.kind))
    finish_expression (self, maker->text);
  else
    finish_statement (self, maker->text);
  for (guint i = 0; i < self->n_children; i++)
    if (self->children[i])
      self->children[i]->parent = self;
  return self;
}

Node *
tree_new (CXCursor body, const char *text)
{
  Maker maker = { text };
  Node *self = make_node (&maker, body);

  if (maker.is_too_deep)
    g_clear_pointer (&self, tree_free);
  return self;
}

void
tree_free (Node *self)
{
  for (guint i = 0; i < self->n_children; i++)
    g_clear_pointer (&self->children[i], tree_free);
  g_free (self->children);
  g_free (self->word);
  g_free (self);
}
