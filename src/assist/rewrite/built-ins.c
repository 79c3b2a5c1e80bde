#include "assist/rewrite/built-ins.h"

#include <stdint.h>

#include "assist/rewrite/calls.h"
#include "assist/rewrite/lvalue.h"
#include "assist/rewrite/values.h"
#include "assist/spelling.h"

#define MAX_ARGUMENTS 6

/* A call whose arguments have been evaluated into variables. */
typedef struct
{
  Node *node;
  Node *nodes[MAX_ARGUMENTS];
  Value arguments[MAX_ARGUMENTS];
  guint count;
  GString *statements;
  Value result; /* its text is a variable, or "(void) 0" */
} Call;

#define ADD(...) g_string_append_printf (call->statements, __VA_ARGS__)

static const char *
spell_call (Emitter *self, const Call *call)
{
  GString *text = g_string_new (call->node->word);

  for (guint i = 0; i < call->count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : " (", call->arguments[i].text);
  return emit_take (self, g_string_append_c (text, ')'));
}

/* What is unset among the arguments that are no pointers, from @first on. */
static const char *
join_values (Emitter *self, const Call *call, guint first)
{
  const char *unset = NULL;

  for (guint i = first; i < call->count; i++)
    if (call->nodes[i]->type.kind != TYPE_POINTER)
      unset = emit_join (self, unset, call->arguments[i].unset);
  return unset;
}

static const char *
get_on (const Emitter *self)
{
  return self->is_masked ? "!opcl_off" : "1";
}

/* Makes the call if @test holds, and otherwise gives zero. @marks come before it, and may set the result's word. */
static void
call_if (Emitter *self, Call *call, const char *test, const char *marks)
{
  const char *text = spell_call (self, call), *name = call->result.text;

  if (call->node->type.kind == TYPE_VOID)
    {
      ADD ("if (%s) { %s %s; } ", test, marks, text);
      return;
    }
  ADD ("%s %s = 0; ", emit_type_of (self, text), name);
  if (call->result.unset)
    ADD ("%s = OPCL_STRAY; ", call->result.unset);
  ADD ("if (%s) { %s %s = %s; } ", test, marks, name, text);
}

/* A statement that gives the result the word @unset. */
static const char *
set_result (Emitter *self, Call *call, const char *unset)
{
  if (!self->options->all)
    return "";
  call->result.unset = emit_temporary (self, "ulong");
  return emit (self, "%s = %s; ", call->result.unset, emit_unset (self, unset));
}

static const char *
guard (Emitter *self, Call *call, Lvalue *lvalue, SiteKind kind, guint *site)
{
  const char *test = lvalue_guard (self, lvalue, kind, call->node->start, site);

  ADD ("%s", lvalue->setup);
  return test;
}

/* What vloadn(), vstoren() and those for halves access. @data is the vector, or the scalar. */
static Lvalue
find_vector (Emitter *self, const Call *call, guint place, const Type *data)
{
  Lvalue lvalue = lvalue_at (self, call->nodes[place + 1], call->arguments[place + 1]);
  gboolean is_aligned = strstr (call->node->word, "a_half") != NULL;
  guint64 element = lvalue.size, stride = element * (data->width + (is_aligned && data->width == 3));

  lvalue.offset = emit (self, "%s + (long) %s * %ju", lvalue.offset, call->arguments[place].text, (uintmax_t) stride);
  lvalue.unset = emit_join (self, lvalue.unset, call->arguments[place].unset);
  lvalue.alignment = is_aligned ? stride : element;
  lvalue.size = element * data->width;
  lvalue.type.target = lvalue.type.clang;
  lvalue.type.width = data->width;
  lvalue.type.size = lvalue.size;
  return lvalue;
}

static void
load_vector (Emitter *self, Call *call)
{
  guint site;
  Lvalue lvalue = find_vector (self, call, 0, &call->node->type);
  const char *test = guard (self, call, &lvalue, SITE_READ, &site);

  call_if (self, call, test, set_result (self, call, lvalue_mark_read (self, &lvalue, site, "OPCL_READ")));
}

static void
store_vector (Emitter *self, Call *call)
{
  guint site;
  Lvalue lvalue = find_vector (self, call, 1, &call->nodes[0]->type);
  const char *test = guard (self, call, &lvalue, SITE_WRITE, &site), *bits = emit_name (self);
  const char *data = call->arguments[0].text;

  /* The marks see the very bytes that are stored. */
  const char *copy =
      strstr (call->node->word, "half")
          ? emit (self, "ushort16 %s; %s (%s, 0, (__private half *) &%s); ", bits, call->node->word, data, bits)
          : emit (self, "__typeof__ (((void) 0, %s)) %s[16]; %s (%s, 0, %s); ", lvalue.text, bits, call->node->word,
                  data, bits);
  const char *marks = lvalue_mark_write (self, &lvalue, site, "OPCL_WRITE", bits, call->arguments[0].unset);
  call_if (self, call, test, *marks ? emit (self, "%s%s", copy, marks) : "");
}

static void
act_atomically (Emitter *self, Call *call)
{
  const char *name = call->node->word;
  gboolean compares = strstr (name, "cmpxchg") || strstr (name, "compare_exchange");
  gboolean replaces = !compares && g_regex_match_simple ("xchg|exchange|store|init|clear", name, 0, 0);
  gboolean only_reads = strstr (name, "load") != NULL;
  guint site, other;
  Lvalue lvalue = lvalue_at (self, call->nodes[0], call->arguments[0]);
  const char *test = guard (self, call, &lvalue, SITE_ATOMIC, &site);
  const char *old = lvalue_mark_read (self, &lvalue, site,
                                      compares || only_reads ? "OPCL_SWAP"
                                      : replaces             ? "OPCL_ATOMIC | OPCL_IS_SET"
                                                             : "OPCL_ATOMIC");
  const char *used = join_values (self, call, 1);

  if (call->count > 1 && call->nodes[1]->type.kind == TYPE_POINTER)
    {
      Lvalue expected = lvalue_at (self, call->nodes[1], call->arguments[1]);

      test = emit (self, "%s && %s", test, guard (self, call, &expected, SITE_UPDATE, &other));
      used = emit_join (self, used, lvalue_mark_read (self, &expected, other, "OPCL_READ"));
    }
  if (!replaces && !only_reads)
    used = emit_join (self, used, g_steal_pointer (&old));

  const char *use = used ? emit (self, "opcl_use (opcl, %u, %s, 0); ", site, emit_unset (self, used)) : "";
  call_if (self, call, test, emit (self, "%s%s", use, set_result (self, call, old)));
}

/* sincos() and its like put a second result where their last argument points. */
static void
give_two (Emitter *self, Call *call)
{
  guint site, last = call->count - 1;
  Lvalue lvalue = lvalue_at (self, call->nodes[last], call->arguments[last]);
  const char *test = guard (self, call, &lvalue, SITE_WRITE, &site), *second = emit_name (self);

  call->arguments[last].text = emit (self, "&%s", second);
  call->result.unset = join_values (self, call, 0);
  ADD ("%s %s = 0; __auto_type %s = %s; ", emit_type_of (self, lvalue.text), second, call->result.text,
       spell_call (self, call));
  ADD ("if (%s) { %s %s = %s; } ", test,
       lvalue_mark_write (self, &lvalue, site, "OPCL_WRITE", second, call->result.unset), lvalue.text, second);
}

static void
change_space (Emitter *self, Call *call)
{
  const char *name = call->result.text, *region = emit_temporary (self, "opcl_region");

  ADD ("__auto_type %s = %s; %s = %s ? opcl_moved (%s, (ulong) %s - (ulong) %s) : opcl_null; ", name,
       spell_call (self, call), region, name, call->arguments[0].region, name, call->arguments[0].text);
  call->result.region = region;
  call->result.unset = call->arguments[0].unset;
}

static const char *
measure_image (Emitter *self, const Call *call)
{
  g_autofree char *type = spelling_of_type (call->nodes[0]->type.clang);
  const char *image = call->arguments[0].text;
  const char *layers = strstr (type, "array") ? emit (self, "get_image_array_size (%s)", image) : "1";
  gboolean is_line = strstr (type, "image1d") != NULL;

  return emit (self, "(int3) (get_image_width (%s), %s, %s)", image,
               is_line ? layers : emit (self, "get_image_height (%s)", image),
               is_line                    ? "1"
               : strstr (type, "image3d") ? emit (self, "get_image_depth (%s)", image)
                                          : layers);
}

static void
access_image (Emitter *self, Call *call)
{
  gboolean writes = call->node->type.kind == TYPE_VOID;
  guint site, place = writes ? 1 : call->count - 1, width = call->nodes[place]->type.width;
  const char *at = emit_name (self), *extent = emit_name (self), *region = call->arguments[0].region, *marks = "";
  const char *given = call->arguments[place].text, *unset = call->arguments[place].unset;
  const char *padded = emit (self, width == 1 ? "%s, 0, 0" : width == 2 ? "%s, 0" : "%s.xyz", given);
  Site *added = emit_site (self, writes ? SITE_WRITE : SITE_READ, call->node->start, NULL, &site);

  added->space = OPCL_GLOBAL;
  added->is_image = TRUE;
  if (self->options->counts)
    ADD ("if (%s) opcl_count (%u); ", get_on (self), site);
  ADD (call->nodes[place]->type.kind == TYPE_FLOAT ? "int3 %s = convert_int3_sat_rtn ((float3) (%s)), %s = %s; "
                                                   : "int3 %s = (int3) (%s), %s = %s; ",
       at, padded, extent, measure_image (self, call));

  const char *test = emit (self, "opcl_reach_pixel (opcl, %u, %s.object, %s, %s)", site, region, at, extent);
  const char *where = emit (self, "%u, %s, OPCL_GLOBAL, opcl_pixel_offset (%s, %s), 16, 2", site, region, at, extent);
  if (place == 2)
    test = emit (self, "(!%s.size || %s)", call->arguments[1].region, test);
  if (unset)
    test = emit (self, "opcl_use (opcl, %u, opcl_mask (%s, 7), 1) && %s", site, emit_unset (self, unset), test);

  if (self->options->all && writes)
    marks = emit (self,
                  "union { uint4 bits; %s colour; } opcl_pixel = { (uint4) 0 }; opcl_pixel.colour = %s; "
                  "opcl_write (opcl, %s, OPCL_WRITE, &opcl_pixel, %s);",
                  emit_type_of (self, call->arguments[2].text), call->arguments[2].text, where,
                  emit_unset (self, call->arguments[2].unset));
  else if (!writes)
    marks = set_result (self, call, place == 1 ? emit (self, "opcl_read (opcl, %s, OPCL_READ)", where) : NULL);
  call_if (self, call, test, marks);
}

static guint
add_site (Emitter *self, const Call *call, SiteKind kind)
{
  guint site;

  emit_site (self, kind, call->node->start, call->node->word, &site);
  return site;
}

static void
meet (Emitter *self, Call *call)
{
  ADD ("opcl_barrier (%u, %s, %s); ", add_site (self, call, SITE_BARRIER), get_on (self), call->arguments[0].text);
}

/* work_group_reduce_add() and its like. Work-items that are switched off take part with zeros. */
static void
compute_together (Emitter *self, Call *call)
{
  if (self->options->all)
    ADD ("if (%s) { %s } opcl_barrier (%u, %s, 0); ", get_on (self),
         emit_use (self, SITE_VALUE, call->node->start, join_values (self, call, 0)),
         add_site (self, call, SITE_BARRIER), get_on (self));
  ADD ("__auto_type %s = %s; ", call->result.text, spell_call (self, call));
}

static void
copy_together (Emitter *self, Call *call)
{
  const Value *given = call->arguments;
  const char *stride = call->count == 5 ? given[3].text : "1";
  guint spaces[] = { call->nodes[0]->type.space, call->nodes[1]->type.space };
  guint site = add_site (self, call, SITE_COPY);
  Type element = type_from (call->nodes[0]->type.target, TRUE);

  for (guint i = 0; i < 2; i++)
    {
      guint number = add_site (self, call, i == 0 ? SITE_READ : SITE_WRITE);

      self->reply->sites.items[number].space = spaces[1 - i];
      self->reply->sites.items[number].size = element.size;
    }
  self->reply->has_copies = TRUE;
  ADD ("opcl_region opcl_into = %s, opcl_out_of = %s; ", given[0].region, given[1].region);
  ADD ("size_t %s = opcl_copy_async (%u, %s, %s, opcl_into, %u, (%s), %s, opcl_out_of, %u, (%s), (%s), (%s), %u); ",
       call->result.text, site, get_on (self), given[0].text, spaces[0], spaces[0] == OPCL_LOCAL ? "1" : stride,
       given[1].text, spaces[1], spaces[0] == OPCL_LOCAL ? stride : "1", given[2].text, given[call->count - 1].text,
       type_get_lane (&element));
}

static void
wait_for_copies (Emitter *self, Call *call)
{
  guint site = add_site (self, call, SITE_WAIT);

  add_site (self, call, SITE_READ);
  self->reply->has_copies = TRUE;
  ADD ("opcl_region opcl_list = %s; opcl_wait (%u, %s, (%s), %s, opcl_list); ", call->arguments[1].region, site,
       get_on (self), call->arguments[0].text, call->arguments[1].text);
}

/* @arguments has a letter for each: a pointer, an image, a sampler or any other value. */
static const struct
{
  const char *name, *arguments;
  void (*rewrite) (Emitter *self, Call *call);
} rules[] = {
  { "^vloada?(_half)?\\d*$", "^vp$", load_vector },
  { "^vstorea?(_half)?\\d*(_rt.)?$", "^vvp$", store_vector },
  { "^atom(ic)?_", "^pp?v*$", act_atomically },
  { "^(sincos|fract|frexp|modf|lgamma_r|remquo)$", "^v+p$", give_two },
  { "^to_(global|local|private)$", "^p$", change_space },
  { "^read_image", "^is?v$", access_image },
  { "^write_image", "^ivv$", access_image },
  { "^(work_group_)?barrier$", "^v+$", meet },
  { "^work_group_", "^v+$", compute_together },
  { "^async_work_group_(strided_)?copy$", "^ppv+$", copy_together },
  { "^wait_group_events$", "^vp$", wait_for_copies },
};

static gboolean
follows_rule (const Node *call, gsize rule)
{
  static GRegex *names[G_N_ELEMENTS (rules)];
  char letters[MAX_ARGUMENTS + 1] = "";

  if (names[rule] == NULL)
    names[rule] = g_regex_new (rules[rule].name, 0, 0, NULL);
  if (call->n_children > MAX_ARGUMENTS || !g_regex_match (names[rule], call->word, 0, NULL))
    return FALSE;
  for (guint i = 0; i < call->n_children; i++)
    {
      TypeKind kind = call->children[i]->type.kind;
      letters[i] = kind == TYPE_POINTER ? 'p' : kind == TYPE_IMAGE ? 'i' : kind == TYPE_SAMPLER ? 's' : 'v';
    }
  return g_regex_match_simple (rules[rule].arguments, letters, 0, 0);
}

static void
evaluate_arguments (Emitter *self, Call *call)
{
  for (guint i = 0; i < call->count; i++)
    {
      Node *node = call->nodes[i] = call_get_argument (call->node, i);
      Value *value = &call->arguments[i];

      *value = value_of (self, node);
      if (!type_is_data (&node->type))
        continue;

      /* A scalar may stand for a vector. */
      const char *name = emit_name (self);
      g_autofree char *vector = node->type.width > 1 ? spelling_of_type (node->type.clang) : NULL;
      ADD ("%s %s = (%s); ", vector ?: "__auto_type", name, value->text);
      value->text = name;
    }
}

gboolean
built_ins_rewrite (Emitter *self, Node *node, Value *result)
{
  gsize rule = 0;

  while (rule < G_N_ELEMENTS (rules) && !follows_rule (node, rule))
    rule++;
  if (rule == G_N_ELEMENTS (rules))
    return FALSE;

  Call call = { node, .count = node->n_children, g_string_new (NULL),
                .result.text = node->type.kind == TYPE_VOID ? "(void) 0" : emit_name (self) };
  evaluate_arguments (self, &call);
  rules[rule].rewrite (self, &call);
  *result = call.result;
  result->text = emit (self, "({ %s%s; })", emit_take (self, call.statements), call.result.text);
  return TRUE;
}
