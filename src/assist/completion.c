/* What may be written at a place. */

#include "array/element-type.h"
#include "assist/builtins.h"
#include "assist/places.h"
#include "assist/spelling.h"

static const struct
{
  const char *name;
  guint least_width, width; /* a @width of 0 is half of the vector's */
} swizzles[] = {
  { "xy", 2, 2 },  { "yx", 2, 2 },  { "xz", 3, 2 },  { "yz", 3, 2 },   { "zw", 4, 2 },   { "xyz", 3, 3 },
  { "zyx", 3, 3 }, { "yzx", 3, 3 }, { "zxy", 3, 3 }, { "xyzw", 4, 4 }, { "wzyx", 4, 4 }, { "zyxw", 4, 4 },
  { "lo", 2 },     { "hi", 2 },     { "even", 2 },   { "odd", 2 },
};

static void
pack_component (GString *packed, const char *name, Scalar scalar, guint width)
{
  Suggestion component = { (char *) name, (char *) element_type_get (scalar, width)->name, COMPLETION_MEMBER };
  suggestion_pack (&component, packed);
}

static void
pack_components (GString *packed, const ElementType *vector)
{
  Scalar scalar = vector->components[0].scalar;
  guint width = vector->n_components;

  for (guint i = 0; width <= 4 && i < width; i++)
    pack_component (packed, (char[]){ "xyzw"[i], '\0' }, scalar, 1);
  for (guint i = 0; i < width; i++)
    pack_component (packed, (char[]){ 's', "0123456789ABCDEF"[i], '\0' }, scalar, 1);
  for (guint i = 0; i < G_N_ELEMENTS (swizzles); i++)
    if (width >= swizzles[i].least_width && (width <= 4 || swizzles[i].width == 0))
      pack_component (packed, swizzles[i].name, scalar, swizzles[i].width ? swizzles[i].width : (width + 1) / 2);
}

/* From "… type 'float4' (vector of 4 'float' values) …" or "… type 'real4' (aka 'float4') …". */
static const ElementType *
read_vector_type (const char *message)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\(vector of (\\d+) '([\\w ]+)' values\\)", message, 0, 0);
  if (g_strv_length (parts) > 2)
    {
      const ElementType *scalar = element_type_from_name (parts[2]);
      g_autofree char *name = g_strconcat (scalar ? scalar->name : "", parts[1], NULL);
      return element_type_from_name (name);
    }

  g_auto (GStrv) alias = g_regex_split_simple ("\\(aka '[\\w ]*?(\\w+\\d)'\\)", message, 0, 0);
  return g_strv_length (alias) > 1 ? element_type_from_name (alias[1]) : NULL;
}

/* Clang completes no vector components, and keeps no tree for a statement that is half written. But for an arrow in
 * place of the dot it complains at once, and names the type. */
static const ElementType *
find_vector_before (const Unit *unit, File *file, gsize dot)
{
  const File original = *file;
  g_autoptr (GString) text = g_string_new_len (file->Contents, (gssize) file->Length);
  g_string_insert (g_string_erase (text, (gssize) dot, 1), (gssize) dot, "->x + ");
  *file = (File){ file->Filename, text->str, text->len };
  g_autoptr (CXCodeCompleteResults) results = unit_complete (unit, file, dot + strlen ("->x + "));
  *file = original;

  for (unsigned i = results ? clang_codeCompleteGetNumDiagnostics (results) : 0; i-- > 0;)
    {
      g_auto (CXDiagnostic) diagnostic = clang_codeCompleteGetDiagnostic (results, i);
      g_autofree char *message = spelling_take (clang_getDiagnosticSpelling (diagnostic));
      unsigned offset;
      clang_getFileLocation (clang_getDiagnosticLocation (diagnostic), NULL, NULL, NULL, &offset);
      if (offset >= dot && g_str_has_prefix (message, "member reference type"))
        return read_vector_type (message);
    }
  return NULL;
}

static void
pack_members (GString *packed, const GPtrArray *suggestions)
{
  for (guint i = 0; i < suggestions->len; i++)
    if (((Suggestion *) suggestions->pdata[i])->kind == COMPLETION_MEMBER)
      suggestion_pack (suggestions->pdata[i], packed);
}

static void
pack_with_builtins (GString *packed, const GPtrArray *suggestions, const Builtins *builtins)
{
  g_autoptr (GHashTable) hidden = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < suggestions->len; i++)
    {
      const Suggestion *own = suggestions->pdata[i];
      gboolean is_known = g_hash_table_contains (builtins->by_name, own->name);
      if (is_known && own->kind == COMPLETION_VARIABLE)
        g_hash_table_add (hidden, own->name);
      else if (is_known || own->kind == COMPLETION_KEYWORD || g_str_has_prefix (own->name, "__"))
        continue;
      suggestion_pack (own, packed);
    }

  for (guint i = 0; i < builtins->offered->len; i++)
    if (!g_hash_table_contains (hidden, ((Suggestion *) builtins->offered->pdata[i])->name))
      suggestion_pack (builtins->offered->pdata[i], packed);
}

static void
pack_completions (GString *packed, const Unit *unit, File *file, gsize offset)
{
  g_autoptr (CXCodeCompleteResults) results = unit_complete (unit, file, offset);
  g_autoptr (GPtrArray) suggestions = suggestions_read (results);

  const char *text = file->Contents;
  gsize before = offset;
  while (before > 0 && (text[before - 1] == ' ' || text[before - 1] == '\t'))
    before--;
  gboolean after_dot = before > 0 && text[before - 1] == '.';

  if (after_dot || (before > 1 && text[before - 2] == '-' && text[before - 1] == '>'))
    {
      pack_members (packed, suggestions);
      const ElementType *vector = after_dot && packed->len == 0 ? find_vector_before (unit, file, before - 1) : NULL;
      if (vector && vector->n_components > 1)
        pack_components (packed, vector);
    }
  else if (suggestions->len > 0
           && clang_codeCompleteGetContexts (results) & (CXCompletionContext_AnyType | CXCompletionContext_AnyValue))
    pack_with_builtins (packed, suggestions, builtins_get (unit->request->dialect));
  else
    for (guint i = 0; i < suggestions->len; i++)
      suggestion_pack (suggestions->pdata[i], packed);
}

gboolean
serve_complete (Channel *channel, AssistRequest *request, CompleteReply *reply, GError **error)
{
  g_autoptr (Unit) unit = unit_new_for_completion (request, error);
  File *file = unit ? unit_find_file (unit, request->path, error) : NULL;
  if (file == NULL)
    return FALSE;

  GString *packed = g_string_new (NULL);
  ByteRange word = places_find_word (file, request->place);
  if (word.start == word.end || !g_ascii_isdigit (file->Contents[word.start]))
    pack_completions (packed, unit, file, word.start);
  reply->items = g_string_free_to_bytes (packed);
  return TRUE;
}
