#include "array/element-type.h"

#include <string.h>

#define MAX_WIDTH 16

static const guint widths[] = { 1, 2, 3, 4, 8, 16 };

/* C's other ways to spell a scalar type. */
static const struct
{
  const char *name;
  Scalar scalar;
} spellings[] = {
  { "signed char", SCALAR_CHAR },
  { "unsigned char", SCALAR_UCHAR },
  { "short int", SCALAR_SHORT },
  { "signed short", SCALAR_SHORT },
  { "signed short int", SCALAR_SHORT },
  { "unsigned short", SCALAR_USHORT },
  { "unsigned short int", SCALAR_USHORT },
  { "signed", SCALAR_INT },
  { "signed int", SCALAR_INT },
  { "unsigned", SCALAR_UINT },
  { "unsigned int", SCALAR_UINT },
  { "long int", SCALAR_LONG },
  { "signed long", SCALAR_LONG },
  { "signed long int", SCALAR_LONG },
  { "unsigned long", SCALAR_ULONG },
  { "unsigned long int", SCALAR_ULONG },
};

typedef struct
{
  ElementType type;
  char name[sizeof "double16"];
  Component components[MAX_WIDTH];
} BuiltIn;

static BuiltIn built_ins[N_SCALARS][G_N_ELEMENTS (widths)];

static GHashTable *structs;
G_LOCK_DEFINE_STATIC (structs);

static void
describe_built_in (BuiltIn *self, Scalar scalar, guint width)
{
  static const char *const letters[] = { "x", "y", "z", "w" };
  static const char *const numbers[MAX_WIDTH] = { "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
                                                  "s8", "s9", "sA", "sB", "sC", "sD", "sE", "sF" };
  gsize size = scalar_get_size (scalar);

  g_snprintf (self->name, sizeof self->name, width == 1 ? "%s" : "%s%u", scalar_get_name (scalar), width);
  for (guint i = 0; i < width; i++)
    self->components[i] = (Component){ width == 1 ? "" : width <= 4 ? letters[i] : numbers[i], scalar, i * size };
  self->type = (ElementType){ self->name, (width == 3 ? 4 : width) * size, width, self->components, FALSE };
}

static const ElementType *
get_built_in (Scalar scalar, guint width_index)
{
  static gsize described;
  if (g_once_init_enter (&described))
    {
      for (Scalar each = 0; each < N_SCALARS; each++)
        for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
          describe_built_in (&built_ins[each][i], each, widths[i]);
      g_once_init_leave (&described, 1);
    }
  return &built_ins[scalar][width_index].type;
}

const ElementType *
element_type_get (Scalar scalar, guint width)
{
  g_return_val_if_fail (scalar < N_SCALARS, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
    if (widths[i] == width)
      return get_built_in (scalar, i);
  g_return_val_if_reached (NULL);
}

const ElementType *
element_type_from_name (const char *name)
{
  for (Scalar scalar = 0; scalar < N_SCALARS; scalar++)
    for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
      if (g_str_equal (name, get_built_in (scalar, i)->name))
        return get_built_in (scalar, i);

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_str_equal (name, spellings[i].name))
      return element_type_get (spellings[i].scalar, 1);
  return NULL;
}

gboolean
element_type_is_packed (const ElementType *self)
{
  return !self->is_struct && self->n_components != 3;
}

static guint
hash_struct (gconstpointer data)
{
  const ElementType *type = data;
  return g_str_hash (type->name) ^ type->size;
}

static gboolean
are_equal_structs (gconstpointer first, gconstpointer second)
{
  const ElementType *a = first, *b = second;
  if (!g_str_equal (a->name, b->name) || a->size != b->size || a->n_components != b->n_components)
    return FALSE;

  for (guint i = 0; i < a->n_components; i++)
    if (a->components[i].scalar != b->components[i].scalar || a->components[i].offset != b->components[i].offset
        || !g_str_equal (a->components[i].name, b->components[i].name))
      return FALSE;
  return TRUE;
}

static ElementType *
copy_struct (const ElementType *type)
{
  Component *components = g_memdup2 (type->components, type->n_components * sizeof (Component));
  for (guint i = 0; i < type->n_components; i++)
    components[i].name = g_intern_string (components[i].name);

  ElementType *copy = g_memdup2 (type, sizeof *type);
  copy->name = g_intern_string (type->name);
  copy->components = components;
  return copy;
}

const ElementType *
element_type_get_struct (const char *name, gsize size, const Component *components, guint n_components)
{
  g_return_val_if_fail (size > 0 && n_components > 0, NULL);

  const ElementType wanted = { name, size, n_components, components, TRUE };
  G_LOCK (structs);
  if (structs == NULL)
    structs = g_hash_table_new (hash_struct, are_equal_structs);
  ElementType *type = g_hash_table_lookup (structs, &wanted);
  if (type == NULL)
    g_hash_table_add (structs, type = copy_struct (&wanted));
  G_UNLOCK (structs);
  return type;
}
