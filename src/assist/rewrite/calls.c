#include "assist/rewrite/calls.h"

#include "assist/rewrite/arithmetic.h"
#include "assist/rewrite/built-ins.h"
#include "assist/rewrite/values.h"

/* Built-ins in which a lane of the result depends on other lanes. */
static const char *const mixing[] = { "cross", "normalize", "fast_normalize", "shuffle", "shuffle2", NULL };

Node *
call_get_argument (const Node *call, guint place)
{
  Node *argument = call->children[place];

  while (call->callee == NULL && argument->kind == NODE_CONVERSION && argument->type.kind == TYPE_POINTER
         && argument->children[0]->type.kind == TYPE_POINTER)
    argument = argument->children[0];
  return argument;
}

const char *
call_get_name (Emitter *self, const Function *function)
{
  return function->is_kernel ? emit (self, "opcl_called_%s", function->name) : function->name;
}

static gboolean
takes_unset (const Emitter *self, const Variable *parameter)
{
  return self->options->all && type_is_data (&parameter->type);
}

const char *
call_list_hidden (Emitter *self, Function *function, gboolean with_names)
{
  GString *text = g_string_new ("OPCL_CONTEXT");

  if (self->masks && function->waits)
    g_string_append (text, ", opcl_mark opcl_off");
  for (guint i = 0; i < function->parameters->len; i++)
    {
      Variable *parameter = function->parameters->pdata[i];

      if (type_has_region (&parameter->type))
        g_string_append_printf (text, ", opcl_region %s", with_names ? emit_companion (self, parameter) : "");
      if (takes_unset (self, parameter))
        g_string_append_printf (text, ", ulong %s", with_names ? emit_flag (self, parameter) : "");
    }
  return emit_take (self, text);
}

static Value
call_function (Emitter *self, Node *call)
{
  const Function *callee = call->callee;
  GString *text = g_string_new (NULL), *hidden = g_string_new ("opcl"), *after = g_string_new (NULL);
  Value result = { 0 };

  if (self->masks && callee->waits)
    g_string_append (hidden, ", opcl_off ? 1 : 0");
  for (guint i = 0; i < call->n_children; i++)
    {
      const Variable *parameter = i < callee->parameters->len ? callee->parameters->pdata[i] : NULL;
      Value value = value_of (self, call->children[i]);

      g_string_append_printf (text, "%s, ", value.text);
      if (parameter && type_has_region (&parameter->type))
        g_string_append_printf (hidden, ", %s", value.region ?: "opcl_null");
      if (parameter && takes_unset (self, parameter))
        g_string_append_printf (hidden, ", %s", emit_unset (self, value.unset));
    }

  if (call->type.kind == TYPE_POINTER)
    g_string_append_printf (after, "%s = opcl->region; ", result.region = emit_temporary (self, "opcl_region"));
  if (self->options->all && type_is_data (&call->type))
    g_string_append_printf (after, "%s = opcl->unset; ", result.unset = emit_temporary (self, "ulong"));
  result.text = emit_after (
      self, emit_name (self),
      emit (self, "%s (%s%s)", call_get_name (self, callee), emit_take (self, text), emit_take (self, hidden)),
      emit_take (self, after));
  return result;
}

/* The function that rounds as convert_int_rte() and its like do. NULL for any other, and for those that saturate. */
static const char *
find_rounding (const Node *call)
{
  if (!g_str_has_prefix (call->word, "convert_") || strstr (call->word, "_sat") || call->type.kind != TYPE_INTEGER
      || call->n_children != 1 || call->children[0]->type.kind != TYPE_FLOAT)
    return NULL;
  return g_str_has_suffix (call->word, "_rte")   ? "rint"
         : g_str_has_suffix (call->word, "_rtp") ? "ceil"
         : g_str_has_suffix (call->word, "_rtn") ? "floor"
                                                 : "trunc";
}

/* Any built-in that uses no memory. */
static Value
compute (Emitter *self, Node *call)
{
  const char **texts = emit_new_texts (self, call), *rounding = find_rounding (call), *unset = NULL;
  gboolean prints = g_str_equal (call->word, "printf");

  for (guint i = 0; i < call->n_children; i++)
    {
      Node *argument = call->children[i];

      if (node_strip (argument)->kind == NODE_STRING)
        continue;

      Value value = value_of (self, argument);
      gboolean mixes = argument->type.width != call->type.width || g_strv_contains (mixing, call->word);
      texts[i] = rounding ? arithmetic_fit (self, call->start, value, &call->type, call->type.width, rounding)
                 : prints ? emit_after (self, emit_name (self), value.text,
                                        emit_use (self, SITE_VALUE, argument->start, value.unset))
                          : value.text;
      unset =
          emit_join (self, unset, mixes && argument->type.width > 1 ? emit_spread (self, value.unset) : value.unset);
    }
  return (Value){ emit_spliced (self, call, texts), call->type.kind == TYPE_POINTER ? "opcl_unknown" : NULL,
                  type_is_data (&call->type) && !prints ? unset : NULL };
}

static gboolean
takes_memory (const Node *call)
{
  for (guint i = 0; i < call->n_children; i++)
    if (!type_is_data (&call->children[i]->type) || call->children[i]->type.kind == TYPE_POINTER)
      return !g_regex_match_simple ("^(printf|prefetch|get_image_\\w+|get_fence)$", call->word, 0, 0);
  return FALSE;
}

static Value
call_built_in (Emitter *self, Node *call)
{
  Value value;

  if (built_ins_rewrite (self, call, &value))
    return value;
  if (takes_memory (call))
    {
      emit_gap (self, GAP_BUILT_IN, call);
      return (Value){ value_take_as_set (self, call, compute (self, call).text),
                      call->type.kind == TYPE_POINTER ? "opcl_unknown" : NULL };
    }
  if (self->options->all && g_str_equal (call->word, "sub_group_barrier"))
    emit_gap (self, GAP_SUB_GROUP, call);
  return compute (self, call);
}

Value
call_get_value (Emitter *self, Node *call)
{
  guint site;

  if (call->callee)
    return call_function (self, call);
  if (program_is_foreign (self->program, call))
    emit_gap (self, GAP_FOREIGN_CALL, call);

  Value value = call_built_in (self, call);
  if (self->options->counts)
    {
      gboolean is_vector = call->type.width > 1 || (call->n_children > 0 && call->children[0]->type.width > 1);

      emit_site (self, SITE_CALL, call->start, call->word, &site)->is_vector = is_vector;
      value.text = emit (self, "(%s && opcl_count (%u), %s)", self->is_masked ? "!opcl_off" : "1", site, value.text);
    }
  return value;
}

Value
call_get_sampler (Emitter *self, Node *node)
{
  Variable *variable = node_strip (node)->variable;
  const char *text = emit_source (self, node->start, node->end);
  g_autofree char *flags = g_strdup (text);

  if (variable && variable->cursor.kind == CXCursor_ParmDecl)
    return (Value){ text, emit_companion (self, variable) };
  if (variable)
    {
      CXSourceRange range = clang_getCursorExtent (variable->cursor);
      guint start = tree_get_offset (clang_getRangeStart (range));

      g_free (flags);
      flags = g_strndup (variable->unit->text + start, tree_get_offset (clang_getRangeEnd (range)) - start);
    }

  gboolean is_bare = strstr (flags, "CLK_ADDRESS_NONE") && !strstr (flags, "CLK_NORMALIZED_COORDS_TRUE");
  return (Value){ text, is_bare ? "opcl_fixed (0, 0, 1)" : "opcl_null" };
}
