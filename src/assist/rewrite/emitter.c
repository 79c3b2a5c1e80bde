#include "assist/rewrite/emitter.h"

#include <stdint.h>

const char *
emit (Emitter *self, const char *format, ...)
{
  va_list values;

  va_start (values, format);
  char *text = g_strdup_vprintf (format, values);
  va_end (values);
  g_ptr_array_add (self->owned, text);
  return text;
}

const char *
emit_take (Emitter *self, GString *text)
{
  char *taken = g_string_free (text, FALSE);

  g_ptr_array_add (self->owned, taken);
  return taken;
}

const char *
emit_source (Emitter *self, guint start, guint end)
{
  return emit_take (self, g_string_new_len (self->text + start, end - start));
}

const char *
emit_spliced (Emitter *self, const Node *node, const char *const *texts)
{
  GString *text = g_string_new (NULL);
  guint at = node->start;

  for (guint i = 0; i < node->n_children; i++)
    if (texts[i] && node->children[i]->start >= at)
      {
        g_string_append_len (text, self->text + at, node->children[i]->start - at);
        /* The blanks keep words apart, and "-" from "-". */
        g_string_append_printf (text, " %s ", texts[i]);
        at = node->children[i]->end;
      }
  return emit_take (self, g_string_append_len (text, self->text + at, node->end - at));
}

const char **
emit_new_texts (Emitter *self, const Node *node)
{
  const char **texts = g_new0 (const char *, node->n_children + 1);

  g_ptr_array_add (self->owned, texts);
  return texts;
}

const char *
emit_name (Emitter *self)
{
  return emit (self, "opcl_%u", ++self->n_names);
}

const char *
emit_temporary (Emitter *self, const char *type)
{
  const char *name = emit_name (self);

  g_string_append_printf (self->prologue, "%s %s;\n", type, name);
  return name;
}

const char *
emit_type_of (Emitter *self, const char *expression)
{
  return emit (self, "__typeof__ (((void) 0, (%s)))", expression);
}

const char *
emit_after (Emitter *self, const char *name, const char *text, const char *statements)
{
  return *statements ? emit (self, "({ __auto_type %s = (%s); %s %s; })", name, text, statements, name) : text;
}

const char *
emit_join (Emitter *self, const char *unset, const char *more)
{
  if (unset == NULL || more == NULL || g_str_equal (unset, more))
    return unset ?: more;
  return emit (self, "%s\n%s", unset, more);
}

/* As a balanced tree, since compilers limit the nesting of parentheses. */
static const char *
merge_words (Emitter *self, char **words, guint count)
{
  if (count == 1)
    return emit (self, "%s", words[0]);
  return emit (self, "opcl_merge (%s, %s)", merge_words (self, words, count / 2),
               merge_words (self, words + count / 2, count - count / 2));
}

const char *
emit_unset (Emitter *self, const char *unset)
{
  g_auto (GStrv) words = unset ? g_strsplit (unset, "\n", -1) : NULL;

  return words ? merge_words (self, words, g_strv_length (words)) : "0";
}

const char *
emit_spread (Emitter *self, const char *unset)
{
  return unset ? emit (self, "opcl_spread (%s)", emit_unset (self, unset)) : NULL;
}

const char *
emit_used_lanes (Emitter *self, const char *unset, const Type *type)
{
  if (unset == NULL || (type->kind != TYPE_RECORD && type->width == 1))
    return unset;
  return emit (self, "opcl_mask (%s, %#jxUL)", emit_unset (self, unset), (uintmax_t) type_get_used_lanes (type));
}

Site *
emit_site (Emitter *self, SiteKind kind, guint offset, const char *name, guint *number)
{
  Site *site = LIST_ADD (self->reply->sites);

  *site = (Site){ kind, preprocessed_locate (self->function->unit->source, offset), g_strdup (name) };
  *number = self->reply->sites.len - 1;
  return site;
}

const char *
emit_use (Emitter *self, SiteKind kind, guint offset, const char *unset)
{
  guint site;

  if (unset == NULL)
    return "";
  emit_site (self, kind, offset, NULL, &site);
  return emit (self, "opcl_use (opcl, %u, %s, 0);", site, emit_unset (self, unset));
}

void
emit_gap (Emitter *self, GapKind kind, const Node *node)
{
  program_add_gap (self->program, kind, self->function->unit, node->start, node->kind == NODE_CALL ? node->word : NULL);
}

guint
emit_object (Emitter *self, Variable *variable)
{
  if (variable->object > 0)
    return variable->object;

  guint position = 0;
  gboolean is_parameter = g_ptr_array_find (self->function->parameters, variable, &position);
  gboolean is_argument = is_parameter && self->function->is_launched && type_has_region (&variable->type);
  gboolean is_own = is_argument || variable->space == OPCL_LOCAL;
  Type element = is_argument ? type_from (variable->type.target, TRUE) : variable->type;
  guint64 columns = 0;
  guint rank = is_argument;

  for (; element.kind == TYPE_ARRAY; rank++)
    {
      columns = MAX (clang_getArraySize (element.clang), 0);
      element = type_from (element.target, TRUE);
    }

  guint offset = tree_get_offset (clang_getCursorLocation (variable->cursor));
  *LIST_ADD (self->reply->objects) = (SiteObject){
    g_strdup (variable->name),
    preprocessed_locate (variable->unit->source, offset),
    .space = !is_argument                          ? variable->space
             : variable->type.kind == TYPE_POINTER ? variable->type.space
                                                   : OPCL_GLOBAL,
    .size = is_argument ? 0 : variable->type.size,
    .element_size = MAX (element.size, 1),
    .columns = rank > 1 ? columns : 0,
    .is_array = rank > 0,
    .kernel = is_own ? g_strdup (self->function->name) : NULL,
    .position = is_argument ? (int) position : -1,
  };
  return variable->object = self->reply->objects.len - 1;
}

const char *
emit_flag (Emitter *self, Variable *variable)
{
  return emit (self, "opcl_unset_%u", emit_object (self, variable));
}

const char *
emit_companion (Emitter *self, Variable *variable)
{
  return emit (self, "opcl_target_%u", emit_object (self, variable));
}

const char *
emit_own_region (Emitter *self, Variable *variable)
{
  guint object = emit_object (self, variable);
  uintmax_t size = variable->type.size;
  gboolean is_shared = variable->space == OPCL_LOCAL || variable->space == OPCL_GLOBAL;
  const char *name = emit (self, "opcl_region_%u", object), *value;

  if (!g_hash_table_add (self->declared, variable))
    return name;

  if (size == 0)
    value = "opcl_unknown";
  else if (self->options->all && is_shared)
    value = emit (self, "opcl_look_up (opcl, %u, %u)", object, variable->space);
  else if (self->options->all && variable->space == OPCL_PRIVATE)
    {
      guint shift = type_get_granule (&variable->type);

      g_string_append_printf (self->prologue, "ushort opcl_flags_%u[%ju];\n", object, size >> shift);
      value = emit (self, "opcl_private (%u, %ju, opcl_flags_%u, %u)", object, size, object, shift);
    }
  else
    value = emit (self, "opcl_fixed (%u, %u, %ju)", object, variable->space, size);
  g_string_append_printf (self->prologue, "opcl_region %s = %s;\n", name, value);
  return name;
}

const char *
emit_keep (Emitter *self, const char *pointer, guint space, const char *region)
{
  return emit (self, "opcl_keep (opcl, (ulong) %s, %u, %s);", pointer, space, region);
}

const char *
emit_find (Emitter *self, const char *pointer, guint space)
{
  self->keeps = TRUE;
  return emit (self, "opcl_find (opcl, (ulong) %s, %u)", pointer, space);
}
