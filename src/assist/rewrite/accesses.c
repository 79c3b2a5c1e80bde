#include "assist/rewrite/accesses.h"

#include "assist/rewrite/arithmetic.h"
#include "assist/rewrite/lvalue.h"
#include "assist/rewrite/values.h"

/* An access while it is being written. */
typedef struct
{
  Lvalue lvalue;
  guint site;
  const char *is_allowed; /* a variable; NULL where the access always is */
  GString *statements;
  Value value; /* its text is a variable that holds what was read, or is to be written */
} Access;

static gboolean
is_plain_pointer (const Lvalue *lvalue)
{
  return lvalue->variable && lvalue->region == NULL && type_has_region (&lvalue->type);
}

static Access
begin (Emitter *self, Node *target, SiteKind kind, guint offset, const char *before)
{
  Access access = { lvalue_of (self, target), .statements = g_string_new (before), .value.text = emit_name (self) };
  const char *test = lvalue_guard (self, &access.lvalue, kind, offset, &access.site);

  g_string_append (access.statements, access.lvalue.setup);
  if (test)
    {
      access.is_allowed = emit_name (self);
      g_string_append_printf (access.statements, "bool %s = %s; ", access.is_allowed, test);
    }
  return access;
}

static Value
finish (Emitter *self, Access *access, const char *result)
{
  Value value = access->value;

  value.text = emit (self, "({ %s%s; })", emit_take (self, access->statements), result);
  return value;
}

/* Whether the old text would do, with nothing before it. */
static gboolean
is_bare (const Access *access)
{
  return access->statements->len == 0 && access->lvalue.region == NULL;
}

static void
load (Emitter *self, Access *access, const char *kind)
{
  const Lvalue *lvalue = &access->lvalue;
  const char *type = emit_type_of (self, lvalue->text), *name = access->value.text;
  const char *unset = lvalue_mark_read (self, lvalue, access->site, kind);

  if (access->is_allowed)
    g_string_append_printf (access->statements, "%s %s_zero = %s, %s = %s ? %s : %s_zero; ", type, name,
                            type_get_zero (&lvalue->type), name, access->is_allowed, lvalue->text, name);
  else
    g_string_append_printf (access->statements, "%s %s = %s; ", type, name, lvalue->text);

  if (unset || (access->is_allowed && self->options->all))
    {
      access->value.unset = emit_temporary (self, "ulong");
      g_string_append_printf (access->statements, "%s = %s ? %s : OPCL_STRAY; ", access->value.unset,
                              access->is_allowed ?: "1", unset ?: "0");
    }

  if (is_plain_pointer (lvalue))
    access->value.region = emit_companion (self, lvalue->variable);
  else if (lvalue->type.kind == TYPE_POINTER)
    {
      access->value.region = emit_temporary (self, "opcl_region");
      g_string_append_printf (access->statements, "%s = %s; ", access->value.region,
                              emit_find (self, name, lvalue->type.space));
    }
}

static void
store (Emitter *self, Access *access, const char *kind)
{
  const Lvalue *lvalue = &access->lvalue;
  Value *value = &access->value;
  const char *marks = lvalue_mark_write (self, lvalue, access->site, kind, value->text, value->unset), *beside = "";

  if (is_plain_pointer (lvalue))
    beside = emit (self, "%s = %s;", emit_companion (self, lvalue->variable), value->region);
  else if (lvalue->type.kind == TYPE_POINTER)
    beside = emit_keep (self, value->text, lvalue->type.space, value->region);
  g_string_append_printf (access->statements, "if (%s) { %s%s %s = %s; } ", access->is_allowed ?: "1", marks, beside,
                          lvalue->text, value->text);

  /* What the value's own words read may have just changed. */
  if (is_plain_pointer (lvalue))
    value->region = emit_companion (self, lvalue->variable);
  if (lvalue->flag && lvalue->size == lvalue->root.size && lvalue->n_lanes == 0)
    value->unset = lvalue->flag;
}

Value
access_read (Emitter *self, Node *node)
{
  Access access = begin (self, node, SITE_READ, node->start, NULL);
  const Lvalue *lvalue = &access.lvalue;

  if (is_bare (&access) && (lvalue->type.kind != TYPE_POINTER || is_plain_pointer (lvalue)))
    {
      g_string_free (access.statements, TRUE);
      return (Value){ lvalue->text, is_plain_pointer (lvalue) ? emit_companion (self, lvalue->variable) : NULL,
                      lvalue_mark_read (self, lvalue, 0, NULL) };
    }
  load (self, &access, "OPCL_READ");
  return finish (self, &access, access.value.text);
}

Value
access_address (Emitter *self, Node *node, const char *sign)
{
  /* A compound literal lives only as long as the braces around it. */
  if (!node_is_lvalue (node_strip (node)))
    {
      emit_gap (self, GAP_CONSTRUCT, node);
      return (Value){ emit (self, "%s%s", sign, value_of (self, node).text), "opcl_unknown" };
    }

  Lvalue lvalue = lvalue_of (self, node);
  const char *text = emit (self, "(%s%s)", sign, lvalue.text), *region = lvalue.region;
  if (region == NULL)
    {
      emit_gap (self, GAP_CONSTRUCT, node);
      return (Value){ emit (self, "%s%s", sign, emit_source (self, node->start, node->end)), "opcl_unknown" };
    }

  if (lvalue.start == NULL)
    region = emit (self, "opcl_moved (%s, (ulong) &%s)", region, lvalue.variable->name);
  if (*lvalue.setup == '\0')
    return (Value){ text, region };

  const char *kept = emit_temporary (self, "opcl_region");
  return (Value){ emit (self, "({ %s%s = %s; %s; })", lvalue.setup, kept, region, text), kept, lvalue.unset };
}

/* Compilers evaluate the right side of an assignment first. Gives the statement that does so, and renames @value. */
static const char *
evaluate_first (Emitter *self, const Node *node, Value *value)
{
  const char *name = emit_name (self), *text = value->text;

  if (node->is_constant)
    return NULL;
  value->text = name;
  return emit (self, "__auto_type %s = (%s); ", name, text);
}

Value
access_write (Emitter *self, Node *node)
{
  Value value = value_of (self, node->children[1]), given = value;
  const char *before = evaluate_first (self, node->children[1], &value);
  Access access = begin (self, node->children[0], SITE_WRITE, node->word_at, before);
  const Lvalue *lvalue = &access.lvalue;

  if (access.is_allowed == NULL && *lvalue->setup == '\0' && lvalue->flag == NULL && !type_has_region (&lvalue->type)
      && (lvalue->region == NULL || !self->options->all))
    {
      g_string_free (access.statements, TRUE);
      return (Value){ emit_spliced (self, node, (const char *[]){ NULL, given.text }), NULL, given.unset };
    }

  g_string_append_printf (access.statements, "%s %s = %s; ", emit_type_of (self, lvalue->text), access.value.text,
                          value.text);
  access.value.region = value.region;
  access.value.unset = value.unset;
  store (self, &access, "OPCL_WRITE");
  return finish (self, &access, access.value.text);
}

/* The expression that changes @target as @node does. It stays in one piece, so that a multiplication and an addition
 * are fused where they were. */
static const char *
change (Emitter *self, const Node *node, const char *target, const char *unset, Value operand)
{
  const Node *left = node->children[0];

  if (node->kind == NODE_UNARY)
    return node->word_at < left->start ? emit (self, "%s%s", node->word, target)
                                       : emit (self, "%s%s", target, node->word);
  if (left->type.kind == TYPE_INTEGER && node->children[1]->type.kind == TYPE_FLOAT && self->options->all)
    {
      Value sum = { emit (self, "%s %c (%s)", target, node->word[0], operand.text), NULL, unset };
      return emit (self, "%s = %s", target, arithmetic_fit (self, node->word_at, sum, &left->type, 1, "trunc"));
    }
  return emit (self, "%s %s %s", target, node->word, arithmetic_divisor (self, node, operand));
}

Value
access_update (Emitter *self, Node *node)
{
  Node *right = node->kind == NODE_ASSIGN ? node->children[1] : NULL;
  Value operand = right ? value_of (self, right) : (Value){ 0 };
  const char *before = right && right->has_effects ? evaluate_first (self, right, &operand) : NULL;
  Access access = begin (self, node->children[0], SITE_UPDATE, node->word_at, before);
  const Lvalue *lvalue = &access.lvalue;

  if (is_bare (&access) && (operand.unset == NULL || lvalue->flag == NULL))
    {
      const char *unset = lvalue_mark_read (self, lvalue, 0, NULL);

      g_string_free (access.statements, TRUE);
      return (Value){ emit (self, "(%s)", change (self, node, lvalue->text, unset, operand)),
                      is_plain_pointer (lvalue) ? emit_companion (self, lvalue->variable) : NULL, unset };
    }

  const char *result = emit_name (self);
  load (self, &access, "0");
  access.value.unset = emit_join (self, access.value.unset, operand.unset);
  g_string_append_printf (access.statements, "__auto_type %s = (%s); ", result,
                          change (self, node, access.value.text, access.value.unset, operand));
  store (self, &access, "OPCL_READ | OPCL_WRITE");
  return finish (self, &access, result);
}
