#include "opcl/attributes/rows.h"

#include <string.h>

/* clang-format off */
static const struct
{
  AttributeOwner owner;
  const char *name;
} groups[ATTRIBUTE_N_GROUPS] = {
  [ATTRIBUTE_GROUP_PLATFORM] = { ATTRIBUTE_OWNER_PLATFORM, N_("Platform") },
  [ATTRIBUTE_GROUP_CONTEXT] = { ATTRIBUTE_OWNER_CONTEXT, N_("Context") },
  [ATTRIBUTE_GROUP_IDENTITY] = { ATTRIBUTE_OWNER_DEVICE, N_("Identity") },
  [ATTRIBUTE_GROUP_COMPUTE] = { ATTRIBUTE_OWNER_DEVICE, N_("Compute") },
  [ATTRIBUTE_GROUP_MEMORY] = { ATTRIBUTE_OWNER_DEVICE, N_("Memory") },
  [ATTRIBUTE_GROUP_NUMBERS] = { ATTRIBUTE_OWNER_DEVICE, N_("Numbers and Vectors") },
  [ATTRIBUTE_GROUP_IMAGES] = { ATTRIBUTE_OWNER_DEVICE, N_("Images") },
  [ATTRIBUTE_GROUP_LANGUAGE] = { ATTRIBUTE_OWNER_DEVICE, N_("Compiler and Language") },
  [ATTRIBUTE_GROUP_QUEUES] = { ATTRIBUTE_OWNER_DEVICE, N_("Queues and Pipes") },
  [ATTRIBUTE_GROUP_PARTITION] = { ATTRIBUTE_OWNER_DEVICE, N_("Partitioning") },
  [ATTRIBUTE_GROUP_EXTENSIONS] = { ATTRIBUTE_OWNER_DEVICE, N_("Extensions") },
};
/* clang-format on */

/* The rows of all parts by group, so that any part can add to any group. */
static GPtrArray *
get_rows (void)
{
  static const Attribute *const parts[] = { attribute_platform_rows, attribute_hardware_rows, attribute_feature_rows,
                                            attribute_spirv_rows,    attribute_khronos_rows,  attribute_vendor_rows };
  static GPtrArray *rows;

  if (g_once_init_enter (&rows))
    {
      GPtrArray *all = g_ptr_array_new ();

      for (AttributeGroup group = 0; group < ATTRIBUTE_N_GROUPS; group++)
        for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
          for (const Attribute *row = parts[i]; row->cl_name != NULL; row++)
            if (row->group == group)
              g_ptr_array_add (all, (gpointer) row);
      g_once_init_leave (&rows, all);
    }
  return rows;
}

guint
attribute_count (void)
{
  return get_rows ()->len;
}

const Attribute *
attribute_at (guint index)
{
  g_return_val_if_fail (index < attribute_count (), NULL);

  return g_ptr_array_index (get_rows (), index);
}

const Attribute *
attribute_find (const char *cl_name)
{
  for (guint i = 0; i < attribute_count (); i++)
    if (g_strcmp0 (attribute_at (i)->cl_name, cl_name) == 0)
      return attribute_at (i);
  return NULL;
}

const Attribute *
attribute_find_by_id (AttributeOwner owner, guint id)
{
  for (guint i = 0; i < attribute_count (); i++)
    {
      const Attribute *row = attribute_at (i);

      if (row->id == id && groups[row->group].owner == owner)
        return row;
    }
  return NULL;
}

const char *
attribute_get_name (const Attribute *self)
{
  return _ (self->name);
}

const char *
attribute_get_meaning (const Attribute *self)
{
  return _ (self->meaning);
}

const char *
attribute_group_get_name (AttributeGroup group)
{
  g_return_val_if_fail (group < ATTRIBUTE_N_GROUPS, NULL);

  return _ (groups[group].name);
}

AttributeOwner
attribute_group_get_owner (AttributeGroup group)
{
  g_return_val_if_fail (group < ATTRIBUTE_N_GROUPS, ATTRIBUTE_OWNER_DEVICE);

  return groups[group].owner;
}

const GVariantType *
attribute_get_value_type (const Attribute *self)
{
  switch (self->kind)
    {
    case ATTRIBUTE_KIND_BOOLEAN:
      return G_VARIANT_TYPE_BOOLEAN;
    case ATTRIBUTE_KIND_STRING:
    case ATTRIBUTE_KIND_WORDS:
    case ATTRIBUTE_KIND_PLATFORM:
    case ATTRIBUTE_KIND_DEVICES:
    case ATTRIBUTE_KIND_QUEUE_FAMILIES:
      return G_VARIANT_TYPE_STRING;
    case ATTRIBUTE_KIND_SIZES:
    case ATTRIBUTE_KIND_NUMBERS:
    case ATTRIBUTE_KIND_UINTS:
    case ATTRIBUTE_KIND_CONSTANTS:
    case ATTRIBUTE_KIND_PCI_ADDRESS:
    case ATTRIBUTE_KIND_AMD_TOPOLOGY:
    case ATTRIBUTE_KIND_PROPERTIES:
      return G_VARIANT_TYPE ("at");
    case ATTRIBUTE_KIND_NAME_VERSIONS:
      return G_VARIANT_TYPE ("a(su)");
    case ATTRIBUTE_KIND_ID:
      return G_VARIANT_TYPE_BYTESTRING;
    default:
      return G_VARIANT_TYPE_UINT64;
    }
}

gboolean
attribute_words_contain (const char *words, const char *word)
{
  gsize length = strlen (word);

  if (words == NULL || length == 0)
    return FALSE;

  for (const char *at = strstr (words, word); at != NULL; at = strstr (at + length, word))
    if ((at == words || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' '))
      return TRUE;
  return FALSE;
}

gboolean
attribute_applies (const Attribute *self, guint version, const char *extensions)
{
  if (self->since != 0 && version >= self->since)
    return self->until == 0 || version < self->until;

  g_auto (GStrv) bringers = g_strsplit (self->extension != NULL ? self->extension : "", " ", -1);
  for (char **each = bringers; *each != NULL; each++)
    if (attribute_words_contain (extensions, *each))
      return TRUE;
  return FALSE;
}
