#include "assist/rewrite/lvalue.h"

#include <stdint.h>

#include "assist/rewrite/values.h"

#define MAX_NAME_LENGTH 60

static Lvalue
start_from_variable (Emitter *self, Variable *variable, const Node *node)
{
  Lvalue lvalue = { "",
                    emit_source (self, node->start, node->end),
                    "0",
                    .variable = variable,
                    .space = variable->space,
                    .root = variable->type };

  if (!variable_is_plain (variable))
    lvalue.region = emit_own_region (self, variable);
  else if (variable->has_flag)
    lvalue.flag = emit_flag (self, variable);
  if (lvalue.region && variable->type.size == 0)
    emit_gap (self, GAP_CONSTRUCT, node);
  return lvalue;
}

static Lvalue
start_from_value (Emitter *self, Node *node)
{
  Value value = value_of (self, node);
  const char *name = emit_name (self);

  return (Lvalue){ emit (self, "__auto_type %s = (%s); ", name, value.text), name, "0",
                   .flag = value.unset ? emit_unset (self, value.unset) : NULL, .root = node->type };
}

Lvalue
lvalue_at (Emitter *self, const Node *node, Value pointer)
{
  const char *name = emit_name (self), *start = emit_name (self), *region = pointer.region;
  const char *setup = emit (self, "__auto_type %s = (%s); ", name, pointer.text);
  Type target = type_from (node->type.target, TRUE);

  if (strchr (region, '('))
    {
      region = emit_name (self);
      setup = emit (self, "%sopcl_region %s = %s; ", setup, region, pointer.region);
    }
  return (Lvalue){
    emit (self, "%slong %s = (ulong) %s - %s.base; ", setup, start, name, region),
    emit (self, "(*%s)", name),
    start,
    pointer.unset,
    target,
    target.size,
    .start = start,
    .alignment = target.size > 0 ? MAX (clang_Type_getAlignOf (node->type.target), 1) : 1,
    .region = region,
    .space = node->type.space,
  };
}

static gboolean
is_within (const Node *index, guint64 length)
{
  CXEvalResult result = index->is_constant ? clang_Cursor_Evaluate (index->cursor) : NULL;
  gboolean known = result && clang_EvalResult_getKind (result) == CXEval_Int
                   && (guint64) clang_EvalResult_getAsLongLong (result) < length;

  g_clear_pointer (&result, clang_EvalResult_dispose);
  return known;
}

static Lvalue
take_subscript (Emitter *self, Node *node)
{
  gboolean is_reversed = node->children[1]->type.kind == TYPE_POINTER;
  Node *base = node->children[is_reversed], *index = node->children[!is_reversed], *array = node_strip (base);
  gboolean is_array = (array->type.kind == TYPE_ARRAY && node_is_lvalue (array)) || base->type.width > 1;
  Lvalue lvalue = is_array ? lvalue_of (self, array) : lvalue_at (self, base, value_of (self, base));
  /* After "extern int a[];", the length is in another declaration. */
  guint64 size = array->kind == NODE_NAME ? array->variable->type.size : array->type.size;
  guint64 length = !is_array ? 0 : base->type.width > 1 ? base->type.width : size / MAX (node->type.size, 1);
  Value value = value_of (self, index);
  const char *name = emit_name (self);

  /* A last member of one element stands for however many follow it. */
  if (array->kind == NODE_MEMBER && lvalue.start && length == 1)
    length = 0;
  if (lvalue.n_lanes > 0)
    emit_gap (self, GAP_CONSTRUCT, node);
  if (length > 0 && !is_within (index, length))
    {
      Subscript *subscript = g_memdup2 (&(Subscript){ array, name, length, lvalue.subscripts }, sizeof (Subscript));

      g_ptr_array_add (self->owned, subscript);
      lvalue.subscripts = subscript;
    }
  lvalue.setup = emit (self, "%slong %s = (%s); ", lvalue.setup, name, value.text);
  lvalue.text = emit (self, is_array ? "%s[%s]" : "(&%s)[%s]", lvalue.text, name);
  lvalue.offset = emit (self, "%s + %s * %ju", lvalue.offset, name, (uintmax_t) node->type.size);
  lvalue.unset = emit_join (self, lvalue.unset, value.unset);
  lvalue.n_lanes = 0;
  return lvalue;
}

/* What is left of a dot or an arrow. */
static Lvalue
take_owner (Emitter *self, Node *node)
{
  Node *owner = node->children[0];
  Lvalue lvalue =
      owner->type.kind == TYPE_POINTER ? lvalue_at (self, owner, value_of (self, owner)) : lvalue_of (self, owner);

  lvalue.text = emit (self, "%s.%s", lvalue.text, node->word);
  return lvalue;
}

static Lvalue
take_member (Emitter *self, Node *node)
{
  Lvalue lvalue = take_owner (self, node);

  lvalue.offset = emit (self, "%s + %lld", lvalue.offset, clang_Type_getOffsetOf (lvalue.type.clang, node->word) / 8);
  return lvalue;
}

/* Which of a vector's lanes is the one at @place in a name such as "zyx", "s0f", "hi" or "odd". */
static guint
read_lane (const char *name, guint place, guint count)
{
  static const char letters[] = "xyzwrgba";

  if (g_str_equal (name, "lo") || g_str_equal (name, "hi"))
    return place + (name[0] == 'h' ? count : 0);
  if (g_str_equal (name, "even") || g_str_equal (name, "odd"))
    return 2 * place + (name[0] == 'o');
  if (g_ascii_tolower (name[0]) == 's')
    return g_ascii_xdigit_value (name[place + 1]);
  return (strchrnul (letters, name[place]) - letters) % 4;
}

static Lvalue
take_components (Emitter *self, Node *node)
{
  Lvalue whole = take_owner (self, node), lvalue = whole;

  lvalue.n_lanes = node->type.width;
  for (guint i = 0; i < lvalue.n_lanes; i++)
    {
      guint lane = read_lane (node->word, i, lvalue.n_lanes) % G_N_ELEMENTS (lvalue.lanes);
      lvalue.lanes[i] = whole.n_lanes > 0 ? whole.lanes[lane] : lane;
    }
  if (lvalue.n_lanes == 1)
    {
      lvalue.offset = emit (self, "%s + %ju", lvalue.offset, (uintmax_t) (lvalue.lanes[0] * node->type.size));
      lvalue.n_lanes = 0;
    }
  return lvalue;
}

Lvalue
lvalue_of (Emitter *self, Node *node)
{
  Lvalue lvalue;

  node = node_is_lvalue (node_strip (node)) && node_strip (node)->type.width == node->type.width ? node_strip (node)
                                                                                                 : node;
  if (node->computed || !node_is_lvalue (node))
    lvalue = start_from_value (self, node);
  else if (node->kind == NODE_NAME)
    lvalue = start_from_variable (self, node->variable, node);
  else if (node->kind == NODE_SUBSCRIPT)
    lvalue = take_subscript (self, node);
  else if (node->kind == NODE_MEMBER)
    lvalue = take_member (self, node);
  else if (node->kind == NODE_SWIZZLE)
    lvalue = take_components (self, node);
  else
    lvalue = lvalue_at (self, node->children[0], value_of (self, node->children[0]));

  lvalue.type = node->type;
  if (lvalue.n_lanes == 0)
    lvalue.size = node->type.size;
  return lvalue;
}

static void
add_test (GString *tests, const char *test)
{
  g_string_append_printf (tests, "%s%s", tests->len > 0 ? " && " : "", test);
}

static Site *
add_site (Emitter *self, const Lvalue *lvalue, SiteKind kind, guint offset, const char *name, guint *number)
{
  Site *site = emit_site (self, kind, offset, name, number);

  site->space = lvalue->space;
  site->size = lvalue->size;
  site->is_vector = lvalue->type.width > 1;
  return site;
}

static void
test_subscripts (Emitter *self, const Lvalue *lvalue, const Subscript *subscript, const Site *access, GString *tests)
{
  guint site;

  if (subscript == NULL)
    return;
  test_subscripts (self, lvalue, subscript->earlier, access, tests);

  const Node *array = subscript->array;
  const char *name = emit_source (self, array->start, MIN (array->end, array->start + MAX_NAME_LENGTH));
  const char *object = lvalue->variable ? emit (self, "%u", emit_object (self, lvalue->variable))
                       : lvalue->region ? emit (self, "%s.object", lvalue->region)
                                        : "OPCL_UNKNOWN_OBJECT";
  Site *added = add_site (self, lvalue, access->kind, array->start, name, &site);

  added->place = access->place;
  added->length = subscript->length;
  add_test (tests, emit (self, "opcl_index (opcl, %u, %s, %s, %s, %ju)", site, object, lvalue->offset, subscript->index,
                         (uintmax_t) subscript->length));
}

const char *
lvalue_guard (Emitter *self, Lvalue *lvalue, SiteKind kind, guint offset, guint *site)
{
  *site = 0;
  if (lvalue->region == NULL && lvalue->subscripts == NULL)
    return NULL;

  Site access = *add_site (self, lvalue, kind, offset, NULL, site);
  GString *tests = g_string_new (NULL);
  if (strchr (lvalue->offset, '*'))
    {
      const char *name = emit_name (self);

      lvalue->setup = emit (self, "%slong %s = %s; ", lvalue->setup, name, lvalue->offset);
      lvalue->offset = name;
    }
  if (self->options->counts)
    lvalue->setup = emit (self, "%sopcl_count (%u); ", lvalue->setup, *site);

  if (lvalue->unset)
    add_test (tests, emit (self, "opcl_use (opcl, %u, %s, 1)", *site, emit_unset (self, lvalue->unset)));
  test_subscripts (self, lvalue, lvalue->subscripts, &access, tests);
  if (lvalue->start)
    add_test (tests, emit (self, "opcl_reach (opcl, %u, %s, %s, %s, %ju, %u)", *site, lvalue->region, lvalue->start,
                           lvalue->offset, (uintmax_t) lvalue->size, lvalue->alignment));

  const char *text = emit_take (self, tests);
  return *text ? text : NULL;
}

/* Neighbouring components are accessed as one. */
typedef struct
{
  const char *offset;
  uintmax_t size;
  guint first, count; /* its lanes in the value */
} Run;

static gboolean
next_run (Emitter *self, const Lvalue *lvalue, Run *run)
{
  guint lane = type_get_lane (&lvalue->type);

  run->first += run->count;
  if (lvalue->n_lanes == 0)
    {
      *run = (Run){ lvalue->offset, lvalue->size, run->first, MAX ((lvalue->size + (1UL << lane) - 1) >> lane, 1) };
      return run->first == 0;
    }
  if (run->first == lvalue->n_lanes)
    return FALSE;

  const guint8 *lanes = lvalue->lanes + run->first;
  for (run->count = 1; run->first + run->count < lvalue->n_lanes && lanes[run->count] == lanes[0] + run->count;)
    run->count++;
  run->offset = emit (self, "%s + %u", lvalue->offset, lanes[0] << lane);
  run->size = run->count << lane;
  return TRUE;
}

static gboolean
is_whole (const Lvalue *lvalue)
{
  return lvalue->n_lanes == 0 && g_str_equal (lvalue->offset, "0") && lvalue->size == lvalue->root.size;
}

const char *
lvalue_mark_read (Emitter *self, const Lvalue *lvalue, guint site, const char *kind)
{
  guint lane = type_get_lane (&lvalue->type), root_lane = lvalue->region ? lane : type_get_lane (&lvalue->root);
  const char *unset = NULL;

  if (!self->options->all || (lvalue->region ? lvalue->space == OPCL_CONSTANT : lvalue->flag == NULL))
    return NULL;
  if (lvalue->region == NULL && is_whole (lvalue) && lvalue->root.kind != TYPE_RECORD)
    return lvalue->flag;

  for (Run run = { 0 }; next_run (self, lvalue, &run);)
    {
      const char *part = lvalue->region ? emit (self, "opcl_read (opcl, %u, %s, %u, %s, %ju, %u, %s)", site,
                                                lvalue->region, lvalue->space, run.offset, run.size, lane, kind)
                                        : emit (self, "opcl_lanes (%s, (%s) >> %u, %ju, 0)", lvalue->flag, run.offset,
                                                root_lane, MAX (run.size >> root_lane, 1));
      unset = emit_join (self, unset,
                         run.first > 0 ? emit (self, "opcl_lanes (%s, 0, %u, %u)", part, run.count, run.first) : part);
    }
  if (lane != root_lane || (lvalue->type.kind != TYPE_RECORD && lvalue->type.width == 1))
    return emit_spread (self, unset);
  return emit_unset (self, lvalue->type.width == 3 ? emit_used_lanes (self, unset, &lvalue->type) : unset);
}

const char *
lvalue_mark_write (Emitter *self, const Lvalue *lvalue, guint site, const char *kind, const char *name,
                   const char *unset)
{
  guint lane = type_get_lane (&lvalue->type);

  if (!self->options->all || (lvalue->region == NULL && (lvalue->flag == NULL || lvalue->variable == NULL)))
    return "";

  const char *whole = emit_unset (self, emit_used_lanes (self, unset, &lvalue->type));
  if (lvalue->region == NULL && is_whole (lvalue))
    return emit (self, "%s = %s; ", lvalue->flag, whole);

  /* The first run may change what the word for the later ones reads. */
  GString *text = g_string_new (NULL);
  const char *saved = emit_name (self);
  g_string_printf (text, "ulong %s = %s; ", saved, whole);
  for (Run run = { 0 }; next_run (self, lvalue, &run);)
    {
      const char *first = emit (self, "((%s) >> %u)", run.offset, lane);

      if (lvalue->region)
        g_string_append_printf (text,
                                "opcl_write (opcl, %u, %s, %u, %s, %ju, %u, %s, (__private uchar *) &%s + %u, "
                                "opcl_lanes (%s, %u, %u, 0)); ",
                                site, lvalue->region, lvalue->space, run.offset, run.size, lane, kind, name,
                                run.first << lane, saved, run.first, run.count);
      else
        g_string_append_printf (text, "%s = opcl_insert (%s, %s, %u, %u, %s); ", lvalue->flag, lvalue->flag, saved,
                                run.first, run.count, first);
    }
  return emit_take (self, text);
}
