/* The kernels' parameters, with their types resolved. */

#include <glib/gi18n.h>

#include "assist/layout.h"
#include "assist/spelling.h"
#include "assist/unit.h"

/* By the numbers of clang_getAddressSpace(). */
static const Address address_spaces[] = { ADDRESS_PRIVATE, ADDRESS_GLOBAL, ADDRESS_LOCAL, ADDRESS_CONSTANT };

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
describe_object (ResolvedParameter *entry, CXType type)
{
  g_autofree char *spelling = spelling_of_type (type);
  const char *name = spelling;
  for (ObjectAccess access = OBJECT_ACCESS_READ; access < G_N_ELEMENTS (accesses); access++)
    if (g_str_has_prefix (spelling, accesses[access]))
      {
        name += strlen (accesses[access]);
        entry->access = access;
        entry->address = ADDRESS_GLOBAL;
      }
  entry->type_name = g_strdup (name);
  entry->object = get_object_kind (type);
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
describe_data (ResolvedParameter *entry, CXType written, CXType type, GString *assertions)
{
  if (type.kind != CXType_Record)
    {
      const ElementType *plain = layout_get_plain_type (type);
      entry->type_name = plain                      ? g_strdup (plain->name)
                         : type.kind == CXType_Void ? g_strdup ("void")
                                                    : spelling_of_type (type);
      return;
    }

  g_autoptr (GError) error = NULL;
  entry->type_name = name_struct (written, type);
  if (layout_flatten (entry, type, entry->type_name, assertions, &error))
    entry->size = clang_Type_getSizeOf (type);
  else
    entry->obstacle = g_strdup (error->message);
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
static ResolvedParameter
describe_parameter (CXCursor parameter, CXType type)
{
  ResolvedParameter entry = { spelling_take (clang_getCursorSpelling (parameter)) };
  entry.is_pointer = type.kind == CXType_Pointer;
  if (entry.is_pointer)
    {
      type = clang_getPointeeType (type);
      unsigned space = clang_getAddressSpace (type);
      entry.address = address_spaces[space < G_N_ELEMENTS (address_spaces) ? space : 0];
      entry.is_const = clang_isConstQualifiedType (type) || entry.address == ADDRESS_CONSTANT;
    }

  if (get_object_kind (type) != OBJECT_NONE)
    describe_object (&entry, type);
  else
    {
      GString *assertions = layout_start_assertions (type);
      describe_data (&entry, clang_getCursorType (parameter), layout_get_element (type), assertions);
      entry.written = spell_for_cast (clang_getCursorType (parameter));
      entry.assertions = g_string_free (assertions, FALSE);
    }

  /* Clang goes on with "int" for a type that it does not know. */
  if (clang_isInvalidDeclaration (parameter))
    {
      g_free (entry.obstacle);
      entry.obstacle = g_strdup_printf (_ ("Clang cannot read the type of %s. Use a standard type."), entry.name);
    }
  return entry;
}

typedef struct
{
  SignatureList *reply;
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

  Signature *signature = LIST_ADD (listing->reply->kernels);
  *signature = (Signature){ spelling_take (clang_getCursorSpelling (cursor)), .unit = listing->unit };
  CXType type = clang_getCanonicalType (clang_getCursorType (cursor));
  for (int i = 0; i < clang_Cursor_getNumArguments (cursor); i++)
    *LIST_ADD (signature->parameters) =
        describe_parameter (clang_Cursor_getArgument (cursor, i), clang_getArgType (type, i));
  return CXChildVisit_Continue;
}

gboolean
serve_find_signatures (Channel *channel, AssistRequest *request, SignatureList *reply, GError **error)
{
  const GPtrArray *units = units_get_parsed (request, error);
  for (Listing listing = { reply }; units && listing.unit < units->len; listing.unit++)
    clang_visitChildren (clang_getTranslationUnitCursor (((Unit *) units->pdata[listing.unit])->parsed), add_kernel,
                         &listing);
  return units != NULL;
}
