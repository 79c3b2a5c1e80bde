#include "assist/rewrite/arithmetic.h"

static gboolean
is_never_zero (const Node *node)
{
  CXEvalResult result = node->is_constant ? clang_Cursor_Evaluate (node->cursor) : NULL;
  gboolean known = result && clang_EvalResult_getKind (result) == CXEval_Int && clang_EvalResult_getAsLongLong (result);

  g_clear_pointer (&result, clang_EvalResult_dispose);
  return known;
}

const char *
arithmetic_divisor (Emitter *self, const Node *node, Value divisor)
{
  Node *right = node->children[1], *written = right;
  guint site;

  while (written->kind == NODE_CONVERSION)
    written = written->children[0];
  if (!self->options->all || !strchr ("/%", node->word[0]) || node->children[0]->type.kind != TYPE_INTEGER
      || right->type.kind != TYPE_INTEGER || is_never_zero (written))
    return divisor.text;

  emit_site (self, SITE_DIVISION, node->word_at, NULL, &site);
  return emit (self, "opcl_divisor (%u, (%s), %s, %s)", site, divisor.text, emit_unset (self, divisor.unset),
               written->type.width > 1 ? "any" : "!!");
}

const char *
arithmetic_fit (Emitter *self, guint offset, Value value, const Type *to, guint width, const char *rounding)
{
  static const char *const names[] = { [1] = "char", [2] = "short", [4] = "int", [8] = "long" };
  Type scalar = to->width > 1 ? type_from (to->target, TRUE) : *to;
  enum CXTypeKind kind = scalar.clang.kind;

  if (!self->options->all || kind == CXType_Bool || scalar.size >= G_N_ELEMENTS (names))
    return value.text;

  gboolean is_signed = kind >= CXType_Char_S;
  guint site, bits = 8 * scalar.size - is_signed;
  const char *name = emit_name (self), *low = is_signed ? emit (self, "-0x1p%uf", bits) : "0";
  GString *tests = g_string_new (NULL);

  emit_site (self, SITE_CONVERSION, offset, emit (self, "%s%s", is_signed ? "" : "u", names[scalar.size]), &site);
  for (guint lane = 0; lane < width; lane++)
    g_string_append_printf (tests, "opcl_fit (%u, %s, %s, %s, 0x1p%uf, %s) ", site,
                            width > 1 ? emit (self, "%s.s%x", name, lane) : name, rounding, low, bits,
                            emit_unset (self, value.unset));
  return emit_after (self, name, value.text, emit_take (self, tests));
}
