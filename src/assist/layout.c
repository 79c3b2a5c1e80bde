#include "assist/layout.h"

#include <glib/gi18n.h>

#include "assist/spelling.h"
#include "base/fault.h"

#define MAX_DESCRIBED_MEMBERS 40

static const struct
{
  enum CXTypeKind kind;
  Scalar scalar;
} scalars[] = {
  { CXType_Bool, SCALAR_UCHAR },    { CXType_Char_S, SCALAR_CHAR }, { CXType_SChar, SCALAR_CHAR },
  { CXType_Char_U, SCALAR_UCHAR },  { CXType_UChar, SCALAR_UCHAR }, { CXType_Short, SCALAR_SHORT },
  { CXType_UShort, SCALAR_USHORT }, { CXType_Int, SCALAR_INT },     { CXType_UInt, SCALAR_UINT },
  { CXType_Long, SCALAR_LONG },     { CXType_ULong, SCALAR_ULONG }, { CXType_Half, SCALAR_HALF },
  { CXType_Float16, SCALAR_HALF },  { CXType_Float, SCALAR_FLOAT }, { CXType_Double, SCALAR_DOUBLE },
};

typedef struct
{
  const char *name;
  GString *path;
  ResolvedParameter *parameter;
  guint n_components;
  GError **error;
  GString *assertions; /* NULL past the first element of an array, which stands for the others */
} Flattening;

/* An atomic lies in memory as its value does. */
static CXType
get_value_type (CXType type)
{
  type = clang_getCanonicalType (type);
  return type.kind == CXType_Atomic ? clang_getCanonicalType (clang_Type_getValueType (type)) : type;
}

static CXType
strip_arrays (CXType type, GString *subscripts)
{
  for (type = clang_getCanonicalType (type); clang_getArrayElementType (type).kind != CXType_Invalid;
       type = clang_getCanonicalType (clang_getArrayElementType (type)))
    if (subscripts)
      g_string_append (subscripts, "[0]");
  return type;
}

CXType
layout_get_element (CXType type)
{
  return strip_arrays (type, NULL);
}

const ElementType *
layout_get_plain_type (CXType type)
{
  long long width = 1;
  type = get_value_type (type);
  if (type.kind == CXType_Pointer)
    return element_type_get (clang_Type_getSizeOf (type) == 4 ? SCALAR_UINT : SCALAR_ULONG, 1);
  if (type.kind == CXType_Enum)
    type = clang_getCanonicalType (clang_getEnumDeclIntegerType (clang_getTypeDeclaration (type)));
  else if (type.kind == CXType_ExtVector || type.kind == CXType_Vector)
    {
      width = clang_getNumElements (type);
      type = clang_getCanonicalType (clang_getElementType (type));
    }

  gboolean is_standard = width <= 4 || width == 8 || width == 16;
  for (guint i = 0; is_standard && i < G_N_ELEMENTS (scalars); i++)
    if (scalars[i].kind == type.kind)
      return element_type_get (scalars[i].scalar, width);
  return NULL;
}

static enum CXVisitorResult
collect_field (CXCursor field, CXClientData fields)
{
  g_array_append_val (fields, field);
  return CXVisit_Continue;
}

static GArray *
list_fields (CXType record)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (CXCursor));
  clang_Type_visitFields (record, collect_field, fields);
  return fields;
}

static enum CXChildVisitResult
find_base_with_members (CXCursor cursor, CXCursor parent, CXClientData unused)
{
  if (cursor.kind != CXCursor_CXXBaseSpecifier)
    return CXChildVisit_Continue;

  CXType base = clang_getCanonicalType (clang_getCursorType (cursor));
  g_autoptr (GArray) fields = list_fields (base);
  return fields->len > 0 || clang_Type_getSizeOf (base) > 1 ? CXChildVisit_Break : CXChildVisit_Continue;
}

static void
append_member (GString *path, const char *name)
{
  g_string_append_printf (path, "%s%s", path->len > 0 && *name ? "." : "", name);
}

/* @value is an expression of @type, which is @plain. */
static void
assert_plain (GString *assertions, const char *value, CXType type, const ElementType *plain)
{
  Scalar scalar = plain->components[0].scalar;
  gboolean is_floating = scalar == SCALAR_HALF || scalar == SCALAR_FLOAT || scalar == SCALAR_DOUBLE;
  g_autofree char *part = g_strconcat (value, plain->n_components > 1 ? ".s0" : "", NULL);

  /* Compilers differ in what they make an atomic of, so only its size can be asked. */
  g_string_append_printf (assertions, "OPCL_SIZE (%s, %zu)\n", value, plain->size);
  if (type.kind == CXType_Atomic)
    return;

  g_string_append_printf (assertions, "OPCL_%s (%s, %zu)\n", is_floating ? "FLOATING" : "INTEGER", part,
                          element_type_get (scalar, 1)->size);
  if (!is_floating && type.kind != CXType_Pointer && type.kind != CXType_Enum)
    g_string_append_printf (assertions, "OPCL_SIGNED (%s, %d)\n", part, *scalar_get_name (scalar) != 'u');
}

static gboolean
flatten_plain (Flattening *self, CXType type, guint64 offset)
{
  const ElementType *plain = layout_get_plain_type (type);
  if (plain == NULL)
    return refuse (self->error, _ ("Member %s of %s is not made of numbers."), self->path->str, self->name);

  self->n_components += plain->n_components;
  if (self->n_components > LAYOUT_MAX_COMPONENTS)
    return refuse (self->error, _ ("%s holds more than %d numbers. Put its large arrays in buffers of their own."),
                   self->name, LAYOUT_MAX_COMPONENTS);

  if (self->assertions)
    {
      g_autofree char *value = g_strconcat ("OPCL_VALUE.", self->path->str, NULL);
      g_string_append_printf (self->assertions, "OPCL_OFFSET (%s, %" G_GUINT64_FORMAT ") ", self->path->str, offset);
      assert_plain (self->assertions, value, type, plain);
    }

  gsize length = self->path->len;
  for (const Component *each = plain->components; each < plain->components + plain->n_components; each++)
    {
      append_member (self->path, each->name);
      *LIST_ADD (self->parameter->components) =
          (Component){ g_strdup (self->path->str), each->scalar, offset + each->offset };
      g_string_truncate (self->path, length);
    }
  return TRUE;
}

static gboolean
flatten (Flattening *self, CXType type, guint64 offset, guint depth)
{
  type = clang_getCanonicalType (type);
  gsize length = self->path->len;
  if (depth > LAYOUT_MAX_DEPTH)
    return refuse (self->error, _ ("%s has more than %d levels of structs and arrays."), self->name, LAYOUT_MAX_DEPTH);
  if (clang_Type_getSizeOf (type) <= 0)
    return TRUE;

  if (type.kind == CXType_ConstantArray)
    {
      CXType element = clang_getArrayElementType (type);
      guint before = self->n_components;
      GString *assertions = self->assertions;
      if (assertions)
        g_string_append_printf (assertions, "OPCL_SIZE (OPCL_VALUE.%s, %lld)\n", self->path->str,
                                clang_Type_getSizeOf (type));
      for (long long i = 0; i < clang_getArraySize (type) && (i == 0 || self->n_components > before); i++)
        {
          g_string_append_printf (self->path, "[%lld]", i);
          if (!flatten (self, element, offset + i * clang_Type_getSizeOf (element), depth + 1))
            return FALSE;
          g_string_truncate (self->path, length);
          self->assertions = NULL;
        }
      self->assertions = assertions;
      return TRUE;
    }

  if (type.kind != CXType_Record)
    return flatten_plain (self, type, offset);

  /* libclang tells neither the members of a base class nor where it lies. */
  if (clang_visitChildren (clang_getTypeDeclaration (type), find_base_with_members, NULL))
    return refuse (self->error, _ ("%s inherits members. Make the base class a member instead."), self->name);

  g_autoptr (GArray) fields = list_fields (type);
  guint n_fields = clang_getTypeDeclaration (type).kind == CXCursor_UnionDecl ? MIN (fields->len, 1) : fields->len;
  for (guint i = 0; i < n_fields; i++)
    {
      CXCursor field = g_array_index (fields, CXCursor, i);
      g_autofree char *name = spelling_take (clang_getCursorSpelling (field));
      append_member (self->path, strchr (name, '(') ? "" : name);
      if (!flatten (self, clang_getCursorType (field), offset + clang_Cursor_getOffsetOfField (field) / 8, depth + 1))
        return FALSE;
      g_string_truncate (self->path, length);
    }
  return TRUE;
}

static gboolean
is_laid_out (CXType type)
{
  return type.kind == CXType_Record && !clang_isInvalidDeclaration (clang_getTypeDeclaration (type))
         && clang_Type_getSizeOf (type) > 0;
}

gboolean
layout_flatten (ResolvedParameter *parameter, CXType type, const char *name, GString *assertions, GError **error)
{
  g_autoptr (GString) path = g_string_new (NULL);
  Flattening self = { name, path, parameter, 0, error, assertions };
  return (!is_laid_out (type) || flatten (&self, type, 0, 0))
         && (self.n_components > 0
             || refuse (error, _ ("The members of %s are not known. Define it before the kernel, without errors."),
                        name));
}

GString *
layout_start_assertions (CXType type)
{
  g_autoptr (GString) subscripts = g_string_new (NULL);
  type = strip_arrays (type, subscripts);

  GString *assertions = g_string_new (NULL);
  g_string_printf (assertions, "#undef OPCL_FIRST\n#define OPCL_FIRST %s\n", subscripts->str);

  const ElementType *plain = layout_get_plain_type (type);
  if (plain)
    assert_plain (assertions, "OPCL_VALUE", type, plain);
  else
    g_string_append_printf (assertions, "OPCL_SIZE (OPCL_VALUE, %lld)\n", clang_Type_getSizeOf (type));
  return assertions;
}

static long long
add_padding (GString *rows, long long from, long long to)
{
  if (to <= from)
    return 0;
  g_string_append_printf (rows, "\n%6lld %5lld  %s", from, to - from, _ ("(padding)"));
  return to - from;
}

char *
layout_describe (CXType type)
{
  type = layout_get_element (type);
  if (type.kind == CXType_Pointer)
    type = layout_get_element (clang_getPointeeType (type));
  if (!is_laid_out (type))
    return g_strdup ("");

  g_autoptr (GArray) fields = list_fields (type);
  g_autoptr (GString) rows = g_string_new (NULL);
  long long size = clang_Type_getSizeOf (type), end = 0, padding = 0;
  gsize shown = G_MAXSIZE;
  for (guint i = 0; i < fields->len; i++)
    {
      CXCursor field = g_array_index (fields, CXCursor, i);
      CXType member = clang_getCursorType (field);
      long long offset = clang_Cursor_getOffsetOfField (field) / 8, length = MAX (clang_Type_getSizeOf (member), 0);
      g_autofree char *name = spelling_take (clang_getCursorSpelling (field));
      g_autofree char *declaration = spelling_declare (member, name);

      if (i == MAX_DESCRIBED_MEMBERS)
        shown = rows->len;
      padding += add_padding (rows, end, offset);
      g_string_append_printf (rows, "\n%6lld %5lld  %s", offset, length, declaration);
      end = MAX (end, offset + length);
    }
  padding += add_padding (rows, end, size);
  if (shown < rows->len)
    g_string_append (g_string_truncate (rows, shown), "\n     …");

  g_autofree char *summary = g_strdup_printf (_ ("Size %lld, alignment %lld, padding %lld (bytes)"), size,
                                              clang_Type_getAlignOf (type), padding);
  /* Translators: the heads of columns that are 6 and 5 characters wide. */
  return g_strconcat (summary, "\n", _ ("Offset  Size  Member"), rows->str, NULL);
}
