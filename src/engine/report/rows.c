#include "engine/report/rows.h"

#include <glib/gi18n.h>

#include "engine/report/json-value.h"

static void
report_row_free (gpointer data)
{
  ReportRow *self = data;
  g_clear_pointer (&self->value, g_variant_unref);
  g_free (self->cl_name);
  g_free (self->text);
  g_free (self->raw);
  g_free (self);
}

/* As in JSON, but without quotes or brackets: spaces part a list's items, and a colon the halves of a pair. */
static void
append_raw (GString *text, json_object *value, char separator)
{
  if (json_object_is_type (value, json_type_array))
    for (gsize i = 0; i < json_object_array_length (value); i++)
      append_raw (i > 0 ? g_string_append_c (text, separator) : text, json_object_array_get_idx (value, i), ':');
  else
    g_string_append (text, json_object_get_string (value));
}

static char *
format_raw (GVariant *value)
{
  g_autoptr (json_object) json = json_from_variant (value);
  GString *text = g_string_new (NULL);
  append_raw (text, json, ' ');
  return g_string_free (text, FALSE);
}

static ReportRow *
add_row (GPtrArray *rows, const Attribute *attribute, const char *cl_name, GVariant *value, GVariant *status)
{
  ReportRow *row = g_new0 (ReportRow, 1);
  row->attribute = attribute;
  row->cl_name = g_strdup (cl_name);
  row->name = attribute ? attribute_get_name (attribute) : row->cl_name;
  row->group = attribute ? attribute_group_get_name (attribute->group) : _ ("Other");
  row->meaning = attribute ? attribute_get_meaning (attribute) : "";

  if (value)
    {
      row->value = g_variant_ref (value);
      row->text = attribute_format (attribute, value);
      row->raw = format_raw (value);
    }
  else
    {
      g_autofree char *line = attribute_format (NULL, status);
      row->text = g_strdup_printf (_ ("The driver answered %s."), line);
    }
  g_ptr_array_add (rows, row);
  return row;
}

static GHashTable *
index_by_name (GVariant *dictionary, const char *entry_format)
{
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);
  GVariantIter iter;
  char *name;
  GVariant *value;

  g_variant_iter_init (&iter, dictionary);
  while (g_variant_iter_next (&iter, entry_format, &name, &value))
    g_hash_table_insert (table, name, value);
  return table;
}

static void
move_to_row (GPtrArray *rows, const Attribute *attribute, const char *cl_name, GHashTable *values, GHashTable *errors)
{
  GVariant *value = g_hash_table_lookup (values, cl_name), *status = g_hash_table_lookup (errors, cl_name);
  if (value || status)
    add_row (rows, attribute, cl_name, value, status);
  g_hash_table_remove (values, cl_name);
  g_hash_table_remove (errors, cl_name);
}

GPtrArray *
properties_list_rows (const Properties *self)
{
  g_autoptr (GHashTable) values = index_by_name (self->values, "{sv}");
  g_autoptr (GHashTable) errors = index_by_name (self->errors, "{s@s}");
  GPtrArray *rows = g_ptr_array_new_with_free_func (report_row_free);

  for (guint i = 0; i < attribute_count (); i++)
    move_to_row (rows, attribute_at (i), attribute_at (i)->cl_name, values, errors);

  GVariant *const sources[] = { self->values, self->errors };
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      GVariantIter iter;
      g_variant_iter_init (&iter, sources[i]);
      for (char *name; g_variant_iter_next (&iter, "{s*}", &name, NULL); g_free (name))
        move_to_row (rows, NULL, name, values, errors);
    }
  return rows;
}

static void
add_text_row (GPtrArray *rows, const char *group, const char *name, const char *text)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (g_variant_new_string (text));
  add_row (rows, NULL, name, value, NULL)->group = group;
}

/* Neighbours that allow the same share it: "image1d_t, image2d_t: read write; image3d_t: read". */
static char *
describe_image_format (GVariant *types)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GHashTable) accesses = index_by_name (types, "{s@s}");
  const char *previous = NULL;

  /* Sorted, so that the order of a file's keys makes no difference. */
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (accesses), (GCompareFunc) strcmp);
  for (GList *name = names; name; name = name->next)
    {
      const char *access = g_variant_get_string (g_hash_table_lookup (accesses, name->data), NULL);
      if (previous && !g_str_equal (previous, access))
        g_string_append_printf (text, ": %s; ", previous);
      else if (previous)
        g_string_append (text, ", ");
      g_string_append (text, name->data);
      previous = access;
    }
  if (previous)
    g_string_append_printf (text, ": %s", previous);
  return g_string_free (text, FALSE);
}

GPtrArray *
properties_list_image_rows (const Properties *self)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func (report_row_free);
  const char *format;
  GVariant *types;
  GVariantIter iter;

  g_variant_iter_init (&iter, self->image_formats);
  while (g_variant_iter_loop (&iter, "{&s@a{ss}}", &format, &types))
    {
      g_autofree char *text = describe_image_format (types);
      add_text_row (rows, _ ("Image Formats"), format, text);
    }
  return rows;
}

GPtrArray *
platform_report_list_library_rows (const PlatformReport *self)
{
  const char *const facts[][2] = {
    { _ ("Driver"), self->driver },
    { _ ("Driver library"), self->library },
    { _ ("Driver file"), self->library_file },
    { _ ("Loader"), self->loader.name },
    { _ ("Loader version"), self->loader.version },
    { _ ("Loader file"), self->loader.file },
  };

  GPtrArray *rows = g_ptr_array_new_with_free_func (report_row_free);
  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    if (*facts[i][1] != '\0')
      add_text_row (rows, _ ("Libraries"), facts[i][0], facts[i][1]);
  return rows;
}

char *
properties_dup_name (const Properties *self, const char *cl_name)
{
  g_autoptr (GVariant) name = g_variant_lookup_value (self->values, cl_name, G_VARIANT_TYPE_STRING);
  return name && *g_variant_get_string (name, NULL) ? attribute_format (NULL, name) : g_strdup (_ ("(no name)"));
}

static char *
fold (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return g_utf8_casefold (valid, -1);
}

gboolean
report_text_matches (const char *text, const char *query)
{
  if (query == NULL || *query == '\0')
    return TRUE;

  g_autofree char *folded_text = fold (text);
  g_autofree char *folded_query = fold (query);
  g_auto (GStrv) words = g_strsplit_set (folded_query, " \t\r\n", -1);
  for (char **word = words; *word; word++)
    if (strstr (folded_text, *word) == NULL)
      return FALSE;
  return TRUE;
}

/* What vendors and their users call some attributes. */
static const char *
find_synonyms (const char *cl_name)
{
  static const char *const synonyms[][2] = {
    { "CL_DEVICE_GLOBAL_MEM_SIZE", "vram hbm video memory" },
    { "CL_DEVICE_MAX_COMPUTE_UNITS", "cores sms multiprocessors" },
    { "CL_DEVICE_LOCAL_MEM_SIZE", "shared memory lds slm" },
    { "CL_DEVICE_MAX_WORK_GROUP_SIZE", "threads per block size" },
    { "CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", "warp wavefront simd" },
    { "CL_DEVICE_MAX_CLOCK_FREQUENCY", "speed mhz ghz" },
    { "CL_DEVICE_GLOBAL_MEM_CACHE_SIZE", "l2 l3" },
    { "CL_DEVICE_DOUBLE_FP_CONFIG", "fp64" },
    { "CL_DEVICE_HALF_FP_CONFIG", "fp16" },
    { "CL_DEVICE_IMAGE_SUPPORT", "textures" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (synonyms); i++)
    if (g_strcmp0 (synonyms[i][0], cl_name) == 0)
      return synonyms[i][1];
  return "";
}

gboolean
report_row_matches (const ReportRow *self, const char *query)
{
  g_autofree char *text =
      g_strjoin (" ", find_synonyms (self->cl_name), self->name, self->cl_name, self->text, self->raw, NULL);
  return report_text_matches (text, query);
}
