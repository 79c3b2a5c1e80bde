/* Tells all that the loaded driver says about itself. */

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>

#include "protocol/worker-calls.h"
#include "worker/loaded-driver.h"

/* Takes both. */
static GVariant *
pair (GVariant *values, GVariant **failures)
{
  g_autoptr (GVariant) first = values;
  g_autoptr (GVariant) second = g_steal_pointer (failures);
  return g_variant_new ("(@a{sv}@a{ss})", first, second);
}

static void
describe_context (OpclPlatform *platform, GVariantDict *description)
{
  g_autoptr (GError) error = NULL;
  OpclContext *context = loaded_driver_get_context (platform, &error);
  if (context == NULL)
    {
      g_variant_dict_insert (description, "context-error", "s", error->message);
      return;
    }

  GVariant *failures = NULL;
  g_variant_dict_insert_value (description, "context", pair (opcl_context_query_all (context, &failures), &failures));

  GVariantBuilder memory = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sst)"));
  g_autoptr (GArray) objects = opcl_context_list_mem_objects (context);
  for (guint i = 0; i < objects->len; i++)
    {
      const OpclMemObjectInfo *object = &g_array_index (objects, OpclMemObjectInfo, i);

      /* A buffer's parent, which adds its guard zones, has no label. */
      if (*object->label)
        g_variant_builder_add (&memory, "(sst)", object->label, object->kind, (guint64) object->size);
    }
  g_variant_dict_insert_value (description, "memory", g_variant_builder_end (&memory));
}

/* Takes @text, which may be NULL, and need not be UTF-8. */
static void
insert_text (GVariantDict *description, const char *key, char *text)
{
  if (text)
    g_variant_dict_insert_value (description, key, variant_from_text (text));
  g_free (text);
}

/* The file behind a library that is loaded already, or NULL. */
static char *
find_loaded_file (const char *library)
{
  void *handle = dlopen (library, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == NULL)
    return NULL;

  struct link_map *map;
  char *file = dlinfo (handle, RTLD_DI_LINKMAP, &map) == 0 ? realpath (map->l_name, NULL) : NULL;
  dlclose (handle);
  return file;
}

/* What cannot change while the driver is loaded. */
static GVariant *
describe_constants (OpclPlatform *platform, gboolean has_context)
{
  GVariantDict description = G_VARIANT_DICT_INIT (NULL);
  insert_text (&description, "library-file", find_loaded_file (loaded_driver_get_library ()));
  insert_text (&description, "loader-file", find_loaded_file ("libOpenCL.so.1"));
  insert_text (&description, "loader-name", opcl_loader_dup_name ());
  insert_text (&description, "loader-version", opcl_loader_dup_version ());

  GPtrArray *offered = opcl_platform_get_devices (platform, NULL);
  GVariantBuilder matrices = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sa{ss}}"));
  for (guint i = 0; has_context && i < offered->len; i++)
    {
      g_autoptr (GVariant) matrix = opcl_device_query_image_formats (offered->pdata[i], NULL);
      g_variant_builder_add_value (&matrices, matrix ? matrix : g_variant_new ("a{sa{ss}}", NULL));
    }
  g_variant_dict_insert_value (&description, "image-formats", g_variant_builder_end (&matrices));
  return g_variant_ref_sink (g_variant_dict_end (&description));
}

/* Attributes are asked for each time: that is quick, and some, such as free memory, change. */
static GVariant *
describe_platform (OpclPlatform *platform)
{
  GPtrArray *offered = opcl_platform_get_devices (platform, NULL);
  static GHashTable *known; /* by platform */
  known = known ?: g_hash_table_new (NULL, NULL);
  GVariant *constants = g_hash_table_lookup (known, platform);
  if (constants == NULL)
    {
      constants = describe_constants (platform, offered->len > 0 && loaded_driver_get_context (platform, NULL));
      g_hash_table_insert (known, platform, constants);
    }

  GVariantDict description = G_VARIANT_DICT_INIT (constants);
  GVariant *failures = NULL;
  g_variant_dict_insert_value (&description, "platform",
                               pair (opcl_platform_query_all (platform, &failures), &failures));

  GVariantBuilder described = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(a{sv}a{ss})"));
  for (guint i = 0; i < offered->len; i++)
    g_variant_builder_add_value (&described, pair (opcl_device_query_all (offered->pdata[i], &failures), &failures));
  g_variant_dict_insert_value (&description, "devices", g_variant_builder_end (&described));

  if (offered->len > 0)
    describe_context (platform, &description);
  return g_variant_dict_end (&description);
}

gboolean
serve_describe (Channel *channel, EmptyMessage *request, DescribeReply *reply, GError **error)
{
  GPtrArray *platforms = loaded_driver_get_platforms ();
  for (guint i = 0; platforms && i < platforms->len; i++)
    *LIST_ADD (reply->platforms) = g_variant_ref_sink (describe_platform (platforms->pdata[i]));
  return TRUE;
}
