#include "assist/rewrite/values.h"

#include "assist/rewrite/accesses.h"
#include "assist/rewrite/arithmetic.h"
#include "assist/rewrite/calls.h"
#include "assist/rewrite/statements.h"

/* The same kind of value as the only child's, in this node's text. */
static Value
pass_on (Emitter *self, const Node *node, Value value)
{
  value.text = emit_spliced (self, node, &value.text);
  return value;
}

/* Stores what travels beside @value in the variables of @kept, which are made as they are needed. */
static const char *
store_beside (Emitter *self, Value value, Value *kept)
{
  GString *text = g_string_new (NULL);

  if (kept->region)
    g_string_append_printf (text, "%s = %s; ", kept->region, value.region ?: "opcl_null");
  if (kept->unset)
    g_string_append_printf (text, "%s = %s;", kept->unset, emit_unset (self, value.unset));
  return emit_after (self, emit_name (self), value.text, emit_take (self, text));
}

static Value
make_room_beside (Emitter *self, const Node *node, gboolean may_be_unset)
{
  return (Value){ NULL, node->type.kind == TYPE_POINTER ? emit_temporary (self, "opcl_region") : NULL,
                  may_be_unset && type_is_data (&node->type) ? emit_temporary (self, "ulong") : NULL };
}

static const char *
check_set (Emitter *self, SiteKind kind, Node *node, Value value)
{
  const char *use = emit_use (self, kind, node->start, emit_used_lanes (self, value.unset, &node->type));

  return emit_after (self, emit_name (self), value.text, use);
}

const char *
value_test (Emitter *self, Node *node)
{
  return check_set (self, SITE_BRANCH, node, value_of (self, node));
}

static const char *
get_listed_text (Emitter *self, Node *node)
{
  Value value = value_of (self, node);
  const char *name = emit_name (self);

  if (node->type.kind == TYPE_POINTER)
    value.text = emit_after (self, name, value.text, emit_keep (self, name, node->type.space, value.region));
  return check_set (self, SITE_VALUE, node, value);
}

const char *
value_list (Emitter *self, Node *node, WrapFunc wrap)
{
  const char **texts = emit_new_texts (self, node);

  if (node->is_constant || (node_strip (node)->kind == NODE_STRING && node->type.kind == TYPE_ARRAY))
    return emit_source (self, node->start, node->end);
  if (node->kind != NODE_DESIGNATED && (node->kind != NODE_LIST || self->text[node->start] != '{'))
    return wrap ? wrap (self, node, get_listed_text) : get_listed_text (self, node);
  for (guint i = 0; i < node->n_children; i++)
    texts[i] = value_list (self, node->children[i], wrap);
  return emit_spliced (self, node, texts);
}

static void
take_as_set (Emitter *self, const Node *node, GString *text)
{
  if (node->kind == NODE_NAME && node->variable->has_flag && g_hash_table_contains (self->declared, node->variable))
    g_string_append_printf (text, "%s = 0; ", emit_flag (self, node->variable));
  else if (node->kind == NODE_NAME && self->options->all && !variable_is_plain (node->variable)
           && node->variable->space == OPCL_PRIVATE)
    g_string_append_printf (text, "opcl_fill (%s, 0); ", emit_own_region (self, node->variable));
  for (guint i = 0; i < node->n_children; i++)
    if (node->children[i])
      take_as_set (self, node->children[i], text);
}

const char *
value_take_as_set (Emitter *self, Node *node, const char *text)
{
  GString *before = g_string_new (NULL);

  take_as_set (self, node, before);
  return emit (self, clang_isStatement (node->cursor.kind) ? "{ %s %s }" : "({ %s %s; })", emit_take (self, before),
               text);
}

const char *
value_leave (Emitter *self, Node *node)
{
  if (node->kind != NODE_ASSEMBLY)
    emit_gap (self, GAP_CONSTRUCT, node);
  return value_take_as_set (self, node, emit_source (self, node->start, node->end));
}

/* The parts of a vector, each of one or more lanes. */
static Value
join_parts (Emitter *self, Node *node)
{
  const char **texts = emit_new_texts (self, node);
  Value whole = { 0 };

  for (guint i = 0, lane = 0; i < node->n_children; lane += node->children[i++]->type.width)
    {
      Value part = value_of (self, node->children[i]);

      texts[i] = part.text;
      whole.region = part.region;
      if (part.unset && node->type.width > 1)
        part.unset = emit (self, "opcl_lanes (%s, 0, %u, %u)", emit_unset (self, part.unset),
                           node->children[i]->type.width, lane);
      whole.unset = emit_join (self, whole.unset, part.unset);
    }
  whole.text = emit_spliced (self, node, texts);
  return whole;
}

static Value
convert_pointer (Emitter *self, Node *node, Value value)
{
  const Type *from = &node->children[0]->type, *to = &node->type;
  const char *before = emit_name (self), *after = emit_name (self);
  const char *converted = node->kind == NODE_CAST ? emit_spliced (self, node, &before) : before;

  if (to->kind != TYPE_POINTER)
    {
      gboolean is_address = to->size >= sizeof (guint32);
      value.text =
          emit_after (self, before, value.text, is_address ? emit_keep (self, before, from->space, value.region) : "");
      return pass_on (self, node, (Value){ emit (self, "(%s)", value.text), NULL, value.unset });
    }

  /* One and the same byte can have another address in the generic space. */
  const char *region = emit_temporary (self, "opcl_region");
  const char *address =
      node->kind == NODE_CAST || from->kind != TYPE_POINTER ? after : emit (self, "(const volatile void *) %s", after);
  const char *found = from->kind == TYPE_POINTER
                          ? emit (self, "opcl_moved (%s, (ulong) %s - (ulong) %s)", value.region, address, before)
                          : emit_find (self, after, to->space);
  return (Value){ emit (self, "({ __auto_type %s = (%s); __auto_type %s = %s; %s = %s; %s; })", before, value.text,
                        after, converted, region, found, after),
                  region, value.unset };
}

static Value
convert (Emitter *self, Node *node)
{
  Node *operand = node->children[0];
  const Type *from = &operand->type, *to = &node->type;
  Value value = value_of (self, operand);
  gboolean is_same = (from->kind == TYPE_POINTER || from->kind == TYPE_ARRAY) && to->kind == TYPE_POINTER
                     && (from->space == to->space || (from->space != OPCL_GENERIC && to->space != OPCL_GENERIC));

  if (!is_same && (to->kind == TYPE_POINTER || (from->kind == TYPE_POINTER && to->kind == TYPE_INTEGER)))
    return convert_pointer (self, node, value);
  if (from->kind == TYPE_FLOAT && to->kind == TYPE_INTEGER && from->width == 1)
    value.text = arithmetic_fit (self, node->start, value, to, 1, "trunc");
  /* After a vector's type, one pair of parentheses would make a list of an expression with commas. */
  if (node->kind == NODE_CAST)
    value.text = emit (self, "(%s)", value.text);
  return pass_on (self, node, value);
}

static Value
compute_binary (Emitter *self, Node *node)
{
  Node **operands = node->children;

  if ((node_is (node, NODE_BINARY, "&&") || node_is (node, NODE_BINARY, "||")) && node->type.width == 1)
    {
      const char *left = value_test (self, operands[0]), *right = value_test (self, operands[1]);
      return (Value){ emit_spliced (self, node, (const char *[]){ left, right }) };
    }

  Value left = value_of (self, operands[0]), right = value_of (self, operands[1]);
  if (node_is (node, NODE_BINARY, ","))
    left = (Value){ left.text };
  right.text = arithmetic_divisor (self, node, right);
  return (Value){ emit_spliced (self, node, (const char *[]){ left.text, right.text }),
                  node->type.kind == TYPE_POINTER ? left.region ?: right.region : NULL,
                  emit_join (self, left.unset, right.unset) };
}

static Value
choose (Emitter *self, Node *node)
{
  Node **operands = node->children;
  const char *texts[3];

  /* A vector chooses lane by lane, and evaluates both sides. */
  if (operands[0]->type.width > 1)
    {
      const char *unset = NULL;

      for (guint i = 0; i < 3; i++)
        {
          Value value = value_of (self, operands[i]);
          texts[i] = value.text;
          unset = emit_join (self, unset, value.unset);
        }
      return (Value){ emit_spliced (self, node, texts), NULL, unset };
    }

  const char *test = value_test (self, operands[0]);
  Value sides[] = { value_of (self, operands[1]), value_of (self, operands[2]) };
  Value kept = make_room_beside (self, node, sides[0].unset || sides[1].unset);
  GString *before = g_string_new (NULL);

  /* A constant stays bare, since only then does a 0 count as a null pointer. */
  if (kept.region)
    g_string_append_printf (before, "%s = opcl_null, ", kept.region);
  if (kept.unset)
    g_string_append_printf (before, "%s = 0, ", kept.unset);
  texts[0] = emit (self, "(%s%s)", emit_take (self, before), test);
  for (guint i = 0; i < 2; i++)
    texts[i + 1] = operands[i + 1]->is_constant ? NULL : store_beside (self, sides[i], &kept);
  kept.text = emit_spliced (self, node, texts);
  return kept;
}

/* The value of its last statement may name variables that end with it. */
static Value
run_statements (Emitter *self, Node *node)
{
  Node *block = node->children[0], *last = node_get_last (block);
  const char **texts = emit_new_texts (self, block);
  Value kept = make_room_beside (self, node, self->options->all);

  for (guint i = 0; i < block->n_children; i++)
    if (block->children[i] == last && last->kind == NODE_EXPRESSION)
      texts[i] = emit (self, "%s;", store_beside (self, value_of (self, last->children[0]), &kept));
    else
      texts[i] = statement_of (self, block->children[i]);
  kept.text = emit_spliced (self, block, texts);
  return pass_on (self, node, kept);
}

/* Its address is taken once, since two equal strings need not have the same. */
static Value
point_to_string (Emitter *self, Node *node)
{
  const char *name = emit_name (self), *region = emit_temporary (self, "opcl_region");
  const char *text = emit_source (self, node->start, node->end);

  *LIST_ADD (self->reply->objects) = (SiteObject){
    g_strdup (text), .space = OPCL_CONSTANT, node->type.size, 1, .is_array = TRUE, .position = -1,
  };
  return (Value){ emit_after (self, name, text,
                              emit (self, "%s = opcl_moved (opcl_fixed (%u, %u, sizeof %s), (ulong) %s);", region,
                                    self->reply->objects.len - 1, OPCL_CONSTANT, text, name)),
                  region };
}

Value
value_of (Emitter *self, Node *node)
{
  Node *first = node->n_children > 0 ? node->children[0] : NULL;
  const char *null = type_has_region (&node->type) ? "opcl_null" : NULL;

  if (node->computed)
    return *node->computed;
  if (node->type.kind == TYPE_SAMPLER)
    return call_get_sampler (self, node);
  if (node->is_constant)
    return (Value){ emit_source (self, node->start, node->end), null };
  if (node_is_lvalue (node))
    return node->type.kind == TYPE_ARRAY ? access_address (self, node, "") : access_read (self, node);

  switch (node->kind)
    {
    case NODE_STRING:
      return point_to_string (self, node);
    case NODE_CONVERSION:
    case NODE_CAST:
      return convert (self, node);
    case NODE_PARENTHESES:
      return pass_on (self, node, value_of (self, first));
    case NODE_REINTERPRET:
      {
        Value value = pass_on (self, node, value_of (self, first));
        value.unset = first->type.width == node->type.width ? value.unset : emit_spread (self, value.unset);
        return value;
      }
    case NODE_UNARY:
      if (node_is (node, NODE_UNARY, "&"))
        return access_address (self, first, "&");
      if (node_is (node, NODE_UNARY, "++") || node_is (node, NODE_UNARY, "--"))
        return access_update (self, node);
      return pass_on (self, node, value_of (self, first));
    case NODE_BINARY:
      return compute_binary (self, node);
    case NODE_ASSIGN:
      return node_is (node, NODE_ASSIGN, "=") ? access_write (self, node) : access_update (self, node);
    case NODE_CONDITIONAL:
      return choose (self, node);
    case NODE_CALL:
      return call_get_value (self, node);
    case NODE_STATEMENT_VALUE:
      return run_statements (self, node);
    case NODE_COMPOUND_LITERAL:
      if (node->type.kind != TYPE_ARRAY)
        return pass_on (self, node, value_of (self, first));
      emit_gap (self, GAP_CONSTRUCT, node);
      return pass_on (self, node, (Value){ value_list (self, first, NULL), "opcl_unknown" });
    case NODE_LIST:
      return node->type.kind == TYPE_RECORD ? (Value){ value_list (self, node, NULL) } : join_parts (self, node);
    default:
      return (Value){ value_leave (self, node), null ? "opcl_unknown" : NULL };
    }
}
