/* The kernels' parameters, with their types resolved. */

#include <glib/gi18n.h>

#include "assist/layout.h"
#include "assist/methods.h"
#include "assist/spelling.h"
#include "assist/unit.h"
#include "protocol/assist-kinds.h"

/* By the numbers of clang_getAddressSpace(). */
static const char *const address_spaces[] = { "private", "global", "local", "constant" };

static const char *const accesses[] = {
  [OBJECT_ACCESS_READ] = "read_only ",
  [OBJECT_ACCESS_WRITE] = "write_only ",
  [OBJECT_ACCESS_READ_WRITE] = "read_write ",
};

static ObjectKind
get_object_kind (CXType type)
{
  if (type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW)
    return OBJECT_IMAGE;
  if (type.kind == CXType_OCLSampler)
    return OBJECT_SAMPLER;
  if (type.kind == CXType_Pipe)
    return OBJECT_PIPE;
  return type.kind == CXType_OCLQueue ? OBJECT_QUEUE : OBJECT_NONE;
}

static void
describe_object (GVariantDict *entry, CXType type)
{
  g_autofree char *spelling = spelling_of_type (type);
  const char *name = spelling;
  for (ObjectAccess access = OBJECT_ACCESS_READ; access < G_N_ELEMENTS (accesses); access++)
    if (g_str_has_prefix (spelling, accesses[access]))
      {
        name += strlen (accesses[access]);
        g_variant_dict_insert (entry, "access", "u", access);
        g_variant_dict_insert (entry, "address", "s", "global");
      }
  g_variant_dict_insert (entry, "type", "s", name);
  g_variant_dict_insert (entry, "object", "u", get_object_kind (type));
}

/* The typedef that the parameter was written with, else the struct's own name. */
static char *
name_struct (CXType written, CXType record)
{
  CXType pointee = clang_getPointeeType (written);
  CXCursor alias = clang_getTypeDeclaration (pointee.kind == CXType_Invalid ? written : pointee);
  if (alias.kind == CXCursor_TypedefDecl && clang_getCanonicalType (clang_getCursorType (alias)).kind == CXType_Record)
    return spelling_take (clang_getCursorSpelling (alias));
  return spelling_declare (clang_getCursorType (clang_getTypeDeclaration (record)), "");
}

static void
describe_data (GVariantDict *entry, CXType written, CXType type, GString *assertions)
{
  if (type.kind != CXType_Record)
    {
      const ElementType *plain = layout_get_plain_type (type);
      g_autofree char *other = spelling_of_type (type);
      g_variant_dict_insert (entry, "type", "s", plain ? plain->name : type.kind == CXType_Void ? "void" : other);
      return;
    }

  g_autofree char *name = name_struct (written, type);
  g_autoptr (GError) error = NULL;
  GVariant *components = layout_flatten (type, name, assertions, &error);
  g_variant_dict_insert (entry, "type", "s", name);
  if (components == NULL)
    {
      g_variant_dict_insert (entry, "obstacle", "s", error->message);
      return;
    }
  g_variant_dict_insert (entry, "size", "t", (guint64) clang_Type_getSizeOf (type));
  g_variant_dict_insert_value (entry, "components", components);
}

/* Ends in a star for "global real *restrict" and for "global real[]" alike. */
static char *
spell_for_cast (CXType written)
{
  CXType inner = written.kind == CXType_Pointer ? clang_getPointeeType (written) : clang_getArrayElementType (written);
  if (inner.kind == CXType_Invalid)
    return spelling_of_type (written);

  g_autofree char *name = spelling_of_type (inner);
  return g_strdup_printf ("__typeof__ (%s) *", name);
}

/* @type comes from the function's own, where an array has become a pointer. */
static GVariant *
describe_parameter (CXCursor parameter, CXType type)
{
  g_auto (GVariantDict) entry = G_VARIANT_DICT_INIT (NULL);
  g_autofree char *name = spelling_take (clang_getCursorSpelling (parameter));
  g_variant_dict_insert (&entry, "name", "s", name);

  if (type.kind == CXType_Pointer)
    {
      type = clang_getPointeeType (type);
      unsigned space = clang_getAddressSpace (type);
      const char *address = address_spaces[space < G_N_ELEMENTS (address_spaces) ? space : 0];
      g_variant_dict_insert (&entry, "pointer", "b", TRUE);
      g_variant_dict_insert (&entry, "address", "s", address);
      g_variant_dict_insert (&entry, "const", "b",
                             clang_isConstQualifiedType (type) || g_str_equal (address, "constant"));
    }

  if (get_object_kind (type) != OBJECT_NONE)
    describe_object (&entry, type);
  else
    {
      g_autoptr (GString) assertions = layout_start_assertions (type);
      g_autofree char *written = spell_for_cast (clang_getCursorType (parameter));
      describe_data (&entry, clang_getCursorType (parameter), layout_get_element (type), assertions);
      g_variant_dict_insert (&entry, "written", "s", written);
      g_variant_dict_insert (&entry, "assertions", "s", assertions->str);
    }

  /* Clang goes on with "int" for a type that it does not know. */
  if (clang_isInvalidDeclaration (parameter))
    {
      g_autofree char *obstacle = g_strdup_printf (_ ("Clang cannot read the type of %s. Use a standard type."), name);
      g_variant_dict_insert (&entry, "obstacle", "s", obstacle);
    }
  return g_variant_dict_end (&entry);
}

typedef struct
{
  GVariantBuilder kernels;
  guint unit;
} Listing;

static enum CXChildVisitResult
add_kernel (CXCursor cursor, CXCursor parent, CXClientData data)
{
  Listing *listing = data;

  /* Older versions of libclang do not expose extern "C". */
  if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl)
    return CXChildVisit_Recurse;
  if (cursor.kind != CXCursor_FunctionDecl || !clang_isCursorDefinition (cursor) || !spelling_is_kernel (cursor))
    return CXChildVisit_Continue;

  GVariantBuilder parameters = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));
  CXType type = clang_getCanonicalType (clang_getCursorType (cursor));
  for (int i = 0; i < clang_Cursor_getNumArguments (cursor); i++)
    g_variant_builder_add_value (&parameters,
                                 describe_parameter (clang_Cursor_getArgument (cursor, i), clang_getArgType (type, i)));

  g_autofree char *name = spelling_take (clang_getCursorSpelling (cursor));
  g_variant_builder_add (&listing->kernels, "(su@aa{sv})", name, listing->unit, g_variant_builder_end (&parameters));
  return CXChildVisit_Continue;
}

GVariant *
signatures_list (GDBusConnection *channel, GVariant *parameters, GError **error)
{
  const GPtrArray *units = units_get_parsed (parameters, error);
  if (units == NULL)
    return NULL;

  Listing listing = { G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(suaa{sv})")) };
  for (; listing.unit < units->len; listing.unit++)
    clang_visitChildren (clang_getTranslationUnitCursor (((Unit *) units->pdata[listing.unit])->parsed), add_kernel,
                         &listing);
  return g_variant_new ("(@a(suaa{sv}))", g_variant_builder_end (&listing.kernels));
}
