/* Reads a JSON report, which may come from another machine or another version. */

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "engine/experiment/text-file.h"
#include "engine/report/report-file.h"
#include "engine/report/report-json.h"
#include "opcl/attributes/attributes.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_tokener, json_tokener_free)

/* A string as it is, and anything else as its JSON. */
static GVariant *
to_text (json_object *json)
{
  gssize length = json_object_is_type (json, json_type_string) ? json_object_get_string_len (json) : -1;
  return g_variant_new_take_string (g_utf8_make_valid (json ? json_object_get_string (json) : "", length));
}

static char *
clean_key (const char *key)
{
  char *valid = g_utf8_make_valid (key, -1);
  for (char *c = valid; *c; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  return valid;
}

/* Some tools write 1024 as 1024.0, 1.024e3 or "1024". */
static gboolean
to_number (json_object *json, guint64 max, guint64 *number)
{
  if (json_object_is_type (json, json_type_string))
    return g_ascii_string_to_unsigned (json_object_get_string (json), 10, 0, max, number, NULL);
  if (json_object_is_type (json, json_type_int) && json_object_get_int64 (json) >= 0)
    return (*number = json_object_get_uint64 (json)) <= max;

  double real = json_object_is_type (json, json_type_double) ? json_object_get_double (json) : -1;
  return real >= 0 && real < 0x1p53 && (*number = real) == real && *number <= max;
}

static GVariant *
to_item (json_object *json, const GVariantType *type)
{
  guint64 number;

  if (g_variant_type_equal (type, G_VARIANT_TYPE_UINT64))
    return to_number (json, G_MAXUINT64, &number) ? g_variant_new_uint64 (number) : NULL;
  if (g_variant_type_equal (type, G_VARIANT_TYPE_BYTE))
    return to_number (json, G_MAXUINT8, &number) ? g_variant_new_byte (number) : NULL;
  if (json_object_is_type (json, json_type_array) && json_object_array_length (json) == 2
      && to_number (json_object_array_get_idx (json, 1), G_MAXUINT32, &number))
    return g_variant_new ("(@su)", to_text (json_object_array_get_idx (json, 0)), (guint32) number);
  return NULL;
}

/* NULL unless every item fits @type. */
static GVariant *
to_list (json_object *json, const GVariantType *type)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (type);
  for (gsize i = 0; i < json_object_array_length (json); i++)
    {
      GVariant *item = to_item (json_object_array_get_idx (json, i), g_variant_type_element (type));
      if (item == NULL)
        return NULL;
      g_variant_builder_add_value (&list, item);
    }
  return g_variant_builder_end (&list);
}

static GVariant *
to_attribute (const char *cl_name, json_object *json)
{
  const Attribute *attribute = attribute_find (cl_name);
  const GVariantType *type = attribute ? attribute_get_value_type (attribute) : G_VARIANT_TYPE_STRING;
  GVariant *value = NULL;

  if (json_object_is_type (json, json_type_boolean))
    value = g_variant_new_boolean (json_object_get_boolean (json));
  else if (json_object_is_type (json, json_type_array))
    value = g_variant_type_is_array (type) ? to_list (json, type) : NULL;
  else if (!json_object_is_type (json, json_type_string) || g_variant_type_equal (type, G_VARIANT_TYPE_UINT64))
    value = to_item (json, G_VARIANT_TYPE_UINT64);
  return g_variant_new_variant (value ? value : to_text (json));
}

static GVariant *
to_status (const char *key, json_object *json)
{
  return to_text (json);
}

/* Empty unless @json is an object. A member that is null counts as missing. */
static GVariant *
to_dictionary (json_object *json, const char *type, GVariant *(*convert) (const char *key, json_object *member))
{
  GVariantBuilder dictionary = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (type));
  json_object_iter member;

  if (json_object_is_type (json, json_type_object))
    json_object_object_foreachC (json, member)
    {
      if (member.val)
        g_variant_builder_add_value (&dictionary,
                                     g_variant_new_dict_entry (g_variant_new_take_string (clean_key (member.key)),
                                                               convert (member.key, member.val)));
    }
  return g_variant_builder_end (&dictionary);
}

static GVariant *
to_image_types (const char *format, json_object *json)
{
  return to_dictionary (json, "a{ss}", to_status);
}

static GVariant *
to_properties (json_object *owner)
{
  return g_variant_new ("(@a{sv}@a{ss})",
                        to_dictionary (json_object_object_get (owner, "properties"), "a{sv}", to_attribute),
                        to_dictionary (json_object_object_get (owner, "errors"), "a{ss}", to_status));
}

static gsize
count_items (json_object *json)
{
  return json_object_is_type (json, json_type_array) ? json_object_array_length (json) : 0;
}

static GVariant *
to_memory_objects (json_object *json)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sst)"));
  for (gsize i = 0; i < count_items (json); i++)
    {
      json_object *object = json_object_array_get_idx (json, i);
      guint64 size;
      if (to_number (json_object_object_get (object, "size"), G_MAXUINT64, &size))
        g_variant_builder_add (&list, "(@s@st)", to_text (json_object_object_get (object, "label")),
                               to_text (json_object_object_get (object, "kind")), size);
    }
  return g_variant_builder_end (&list);
}

static gboolean
check_owner (json_object *owner, GError **error)
{
  static const char *const keys[] = { "properties", "errors", "image_formats" };

  if (!json_object_is_type (json_object_object_get (owner, "properties"), json_type_object))
    return refuse (error, _ ("A platform, context or device has no object \"properties\"."));

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      json_object *member = json_object_object_get (owner, keys[i]);
      if (member && !json_object_is_type (member, json_type_object))
        return refuse (error, _ ("\"%s\" is not an object."), keys[i]);
      if (member && json_object_object_length (member) > REPORT_MAX_PROPERTIES)
        return refuse (error, _ ("\"%s\" has more than %d members, which is the limit."), keys[i],
                       REPORT_MAX_PROPERTIES);
    }
  return TRUE;
}

static gboolean
check_platform (json_object *platform, GError **error)
{
  json_object *context = json_object_object_get (platform, "context");
  json_object *devices = json_object_object_get (platform, "devices");

  if (!check_owner (platform, error) || (context && !check_owner (context, error)))
    return FALSE;
  if (!json_object_is_type (devices, json_type_array))
    return refuse (error, _ ("A platform has no list \"devices\"."));
  for (gsize i = 0; i < count_items (devices); i++)
    if (!check_owner (json_object_array_get_idx (devices, i), error))
      return FALSE;
  return TRUE;
}

static void
copy_text (GVariantDict *description, const char *key, json_object *owner, const char *member)
{
  if (json_object_object_get (owner, member))
    g_variant_dict_insert_value (description, key, to_text (json_object_object_get (owner, member)));
}

PlatformReport *
platform_report_from_json (json_object *platform, GError **error)
{
  if (!check_platform (platform, error))
    return NULL;

  json_object *context = json_object_object_get (platform, "context");
  json_object *loader = json_object_object_get (platform, "loader");
  json_object *list = json_object_object_get (platform, "devices");

  GVariantBuilder devices = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(a{sv}a{ss})"));
  GVariantBuilder matrices = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sa{ss}}"));
  for (gsize i = 0; i < count_items (list); i++)
    {
      json_object *device = json_object_array_get_idx (list, i);
      g_variant_builder_add_value (&devices, to_properties (device));
      g_variant_builder_add_value (
          &matrices, to_dictionary (json_object_object_get (device, "image_formats"), "a{sa{ss}}", to_image_types));
    }

  GVariantDict parts = G_VARIANT_DICT_INIT (NULL);
  g_variant_dict_insert_value (&parts, "platform", to_properties (platform));
  g_variant_dict_insert_value (&parts, "context", to_properties (context));
  g_variant_dict_insert_value (&parts, "memory",
                               to_memory_objects (json_object_object_get (context, "memory_objects")));
  g_variant_dict_insert_value (&parts, "devices", g_variant_builder_end (&devices));
  g_variant_dict_insert_value (&parts, "image-formats", g_variant_builder_end (&matrices));
  copy_text (&parts, "context-error", context, "error");
  copy_text (&parts, "library-file", platform, "library_file");
  copy_text (&parts, "loader-name", loader, "name");
  copy_text (&parts, "loader-version", loader, "version");
  copy_text (&parts, "loader-file", loader, "file");

  g_autoptr (GVariant) description = g_variant_ref_sink (g_variant_dict_end (&parts));
  g_autoptr (GVariant) driver = g_variant_ref_sink (to_text (json_object_object_get (platform, "driver")));
  g_autoptr (GVariant) library = g_variant_ref_sink (to_text (json_object_object_get (platform, "library")));
  return platform_report_new (g_variant_get_string (driver, NULL), g_variant_get_string (library, NULL), description);
}

static gsize
count_bytes (const char *text, gsize size, char wanted)
{
  gsize count = 0;
  for (gsize i = 0; i < size; i++)
    count += text[i] == wanted;
  return count;
}

static json_object *
parse_json (const char *text, gsize size, GError **error)
{
  /* Each costs json-c hundreds of bytes, however short it is in the file. */
  if (count_bytes (text, size, '{') + count_bytes (text, size, '[') > REPORT_MAX_CONTAINERS)
    {
      refuse (error, _ ("It has more than %d lists and objects, which is the limit."), REPORT_MAX_CONTAINERS);
      return NULL;
    }

  g_autoptr (json_tokener) tokener = json_tokener_new_ex (REPORT_MAX_DEPTH);
  json_tokener_set_flags (tokener, JSON_TOKENER_STRICT);
  json_object *root = json_tokener_parse_ex (tokener, text, size);
  enum json_tokener_error cause = json_tokener_get_error (tokener);
  guint line = 1 + count_bytes (text, MIN (size, json_tokener_get_parse_end (tokener)), '\n');

  if (size == 0)
    refuse (error, _ ("It is empty."));
  else if (cause == json_tokener_continue)
    refuse (error, _ ("It ends too soon, so it may have been cut short."));
  else if (cause == json_tokener_error_depth)
    refuse (error, _ ("It nests more than %d deep, which is the limit."), REPORT_MAX_DEPTH);
  else if (cause != json_tokener_success)
    refuse (error, _ ("Line %u is not JSON (%s)."), line, json_tokener_error_desc (cause));
  else if (!json_object_is_type (json_object_object_get (root, "platforms"), json_type_array))
    refuse (error, _ ("It has no list \"platforms\"."));
  else
    return root;

  json_object_put (root);
  return NULL;
}

static gboolean
check_counts (json_object *list, GError **error)
{
  gsize n_devices = 0;
  for (gsize i = 0; i < count_items (list); i++)
    n_devices += count_items (json_object_object_get (json_object_array_get_idx (list, i), "devices"));

  if (count_items (list) > REPORT_MAX_PLATFORMS || n_devices > REPORT_MAX_DEVICES)
    return refuse (error, _ ("It has more than %d platforms or %d devices, which is the limit."), REPORT_MAX_PLATFORMS,
                   REPORT_MAX_DEVICES);
  return TRUE;
}

static GPtrArray *
parse_platforms (GBytes *text, GError **error)
{
  g_autoptr (json_object) root = parse_json (g_bytes_get_data (text, NULL), g_bytes_get_size (text), error);
  json_object *list = json_object_object_get (root, "platforms");
  if (root == NULL || !check_counts (list, error))
    return NULL;

  g_autoptr (GPtrArray) platforms = g_ptr_array_new_with_free_func ((GDestroyNotify) platform_report_unref);
  for (gsize i = 0; i < count_items (list); i++)
    {
      PlatformReport *platform = platform_report_from_json (json_object_array_get_idx (list, i), error);
      if (platform == NULL)
        return NULL;
      g_ptr_array_add (platforms, platform);
    }
  return g_steal_pointer (&platforms);
}

static gboolean
check_size (guint64 size, const char *name, GError **error)
{
  return size <= REPORT_MAX_SIZE
         || refuse (error, _ ("%s is larger than %d MiB, the limit for a report."), name, REPORT_MAX_SIZE >> 20);
}

GPtrArray *
report_parse (GBytes *bytes, const char *name, GError **error)
{
  g_autoptr (GBytes) text =
      check_size (g_bytes_get_size (bytes), name, error) ? text_file_accept (bytes, name, error) : NULL;
  if (text == NULL)
    return NULL;

  g_autoptr (GError) cause = NULL;
  GPtrArray *platforms = parse_platforms (text, &cause);
  if (platforms == NULL)
    refuse (error,
            _ ("%s cannot be read as a report. %s \"opcl info --report FILE.json\" writes one, "
               "and so does the Report menu of the app's Tools window."),
            name, cause->message);
  return platforms;
}

GPtrArray *
report_load (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  GStatBuf status;
  if (g_stat (path, &status) == 0 && !check_size (status.st_size, name, error))
    return NULL;

  g_autoptr (GBytes) bytes = text_file_read (path, name, error);
  return bytes ? report_parse (bytes, name, error) : NULL;
}
