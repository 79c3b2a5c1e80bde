#include "app/tools/attribute-list.h"

#include <glib/gi18n.h>

#include "engine/report/rows.h"
#include "engine/report/summary.h"
#include "opcl/attributes/statuses.h"

typedef struct
{
  GPtrArray *entries;
  const char *query;
} Listing;

static void
add_fact (Listing *self, const char *group, const char *title, const char *subtitle, const char *value)
{
  g_autofree char *text = g_strjoin (" ", group, title, value ? value : "", NULL);

  if (report_text_matches (text, self->query))
    studio_entry_add_to_group (self->entries, group, title, subtitle)->value = g_strdup (value);
}

/* Takes the floating @item. */
static void
add_item (GPtrArray *items, const ReportRow *row, GVariant *item)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (item);

  g_ptr_array_add (items, attribute_format (row->attribute, value));
}

/* The members of a list such as the extensions; none for any other row. */
static GPtrArray *
list_items (const ReportRow *row)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);

  if (row->value && row->attribute && row->attribute->kind == ATTRIBUTE_KIND_WORDS)
    {
      g_auto (GStrv) words = g_strsplit_set (g_variant_get_string (row->value, NULL), " ;", -1);

      for (GStrv word = words; *word; word++)
        if (**word)
          add_item (items, row, g_variant_new_string (*word));
    }
  else if (row->value && row->attribute && row->attribute->kind == ATTRIBUTE_KIND_NAME_VERSIONS)
    for (gsize i = 0; i < g_variant_n_children (row->value); i++)
      {
        g_autoptr (GVariant) child = g_variant_get_child_value (row->value, i);

        add_item (items, row, g_variant_new_array (NULL, &child, 1));
      }
  return items;
}

/* Two to a line: those that match or, where it is the list's name that does, all. */
static void
add_items (Listing *self, const ReportRow *row, GPtrArray *items)
{
  g_autoptr (GPtrArray) matching = g_ptr_array_new ();

  for (guint i = 0; i < items->len; i++)
    if (report_text_matches (items->pdata[i], self->query))
      g_ptr_array_add (matching, items->pdata[i]);

  GPtrArray *shown = matching->len ? matching : items;
  for (guint i = 0; i < shown->len; i += 2)
    {
      StudioEntry *entry = studio_entry_add_to_group (self->entries, row->group, NULL, NULL);

      entry->cells = g_strdupv ((char *[]){ shown->pdata[i], i + 1 < shown->len ? shown->pdata[i + 1] : "", NULL });
      entry->flags |= ENTRY_ITEMS;
    }
}

static char *
escape_controls (const char *raw)
{
  GString *text = g_string_new (NULL);

  for (; *raw; raw++)
    if (g_ascii_iscntrl (*raw))
      g_string_append_printf (text, "\\x%02x", *raw);
    else
      g_string_append_c (text, *raw);
  return g_string_free (text, FALSE);
}

static void
add_attribute (Listing *self, const ReportRow *row)
{
  g_autoptr (GPtrArray) items = list_items (row);
  const char *cl_name = g_str_equal (row->name, row->cl_name) ? NULL : row->cl_name;
  StudioEntry *entry = studio_entry_add_to_group (self->entries, row->group, row->name, cl_name);

  entry->meaning = *row->meaning ? g_strdup (row->meaning) : NULL;
  entry->flags |= row->value ? 0 : ENTRY_FAILED;
  entry->raw = row->raw && !g_str_equal (row->raw, row->text) ? escape_controls (row->raw) : NULL;
  if (items->len > 1)
    {
      entry->value = g_strdup_printf (ngettext ("%u item", "%u items", items->len), items->len);
      add_items (self, row, items);
    }
  else
    entry->value = g_strdup (row->text);
}

static void
add_table_line (Listing *self, const char *title, GStrv cells, EntryFlags flags)
{
  StudioEntry *entry = studio_entry_add_to_group (self->entries, _ ("Image Formats"), title, NULL);

  entry->cells = g_strdupv (cells);
  entry->flags |= ENTRY_TABLE | flags;
  if (flags & ENTRY_HEADER)
    entry->meaning = g_strdup (_ ("R: a kernel can read it. W: a kernel can write it. RW: one kernel can do both."));
}

/* "2D array" for image2d_array_t. */
static char *
abbreviate_type (const char *type)
{
  char *name = g_strndup (type + strlen ("image"), strlen (type) - strlen ("image_t"));

  name[1] = 'D';
  return g_strdelimit (name, "_", ' ');
}

static char *
abbreviate_accesses (GVariant *types, const char *type)
{
  const char *words = "";
  GString *text = g_string_new (NULL);

  g_variant_lookup (types, type, "&s", &words);
  if (attribute_words_contain (words, "read"))
    g_string_append (text, "R ");
  if (attribute_words_contain (words, "write"))
    g_string_append (text, "W ");
  if (attribute_words_contain (words, "read_write"))
    g_string_append (text, "RW");
  return g_strchomp (g_string_free (text->len ? text : g_string_append (text, "—"), FALSE));
}

static void
add_image_formats (Listing *self, GVariant *formats)
{
  gboolean has_header = FALSE;

  for (gsize i = 0; i < g_variant_n_children (formats); i++)
    {
      g_autoptr (GStrvBuilder) names = g_strv_builder_new (), accesses = g_strv_builder_new ();
      g_autoptr (GVariant) types = NULL;
      g_autofree char *format = NULL;

      g_variant_get_child (formats, i, "{s@a{ss}}", &format, &types);
      g_autofree char *text = g_strjoin (" ", _ ("Image Formats"), format, NULL);
      if (!report_text_matches (text, self->query))
        continue;

      for (const AttributeConstant *type = attribute_image_types; type->text; type++)
        {
          g_autofree char *cell = abbreviate_accesses (types, type->text);
          g_autofree char *name = abbreviate_type (type->text);

          g_strv_builder_add (names, name);
          g_strv_builder_add (accesses, cell);
        }
      g_auto (GStrv) header = g_strv_builder_end (names), cells = g_strv_builder_end (accesses);
      if (!has_header)
        add_table_line (self, _ ("Format"), header, ENTRY_HEADER);
      has_header = TRUE;
      add_table_line (self, format, cells, 0);
    }
}

static void
add_memory_objects (Listing *self, const GArray *objects)
{
  if (objects->len == 0)
    add_fact (self, _ ("Memory Objects"), _ ("None"),
              _ ("Run a kernel on one of this platform’s devices, and its buffers appear here."), NULL);

  for (guint i = 0; i < objects->len; i++)
    {
      const MemoryObject *object = &g_array_index (objects, MemoryObject, i);
      g_autofree char *size = g_format_size_full (object->size, G_FORMAT_SIZE_IEC_UNITS);

      add_fact (self, _ ("Memory Objects"), object->label && *object->label ? object->label : _ ("Unnamed"),
                object->kind, size);
    }
}

/* Takes @rows. */
static void
add_rows (Listing *self, GPtrArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    if (report_row_matches (rows->pdata[i], self->query))
      add_attribute (self, rows->pdata[i]);
  g_ptr_array_unref (rows);
}

static void
add_status (Listing *listing, const StatusRow *row)
{
  g_autofree char *number = g_strdup_printf ("%d", row->status);
  StudioEntry *entry = studio_entry_add_to_group (listing->entries, _ ("Status"), row->name, number);

  entry->value = statuses_explain (row->status);
}

GPtrArray *
attribute_list_build (const StudioEntry *title, const InventoryPlace *place, const char *query)
{
  Listing listing = { g_ptr_array_new_with_free_func (g_object_unref), query };

  if (place->kind == PLACE_DEVICE && *query == '\0')
    {
      g_autofree char *platform = properties_dup_name (&place->report->platform, "CL_PLATFORM_NAME");
      StudioEntry *entry = studio_entry_add (listing.entries, title->title, platform, 0);

      entry->icon_name = title->icon_name;
      entry->summary = device_summarize (place->properties);
    }

  /* A number without a sign is a search for a value. */
  const StatusRow *status = g_ascii_isdigit (*query) ? NULL : statuses_parse (query);
  if (status)
    add_status (&listing, status);

  add_rows (&listing, properties_list_rows (place->properties));
  if (place->kind == PLACE_DEVICE)
    add_image_formats (&listing, place->properties->image_formats);
  if (place->kind == PLACE_CONTEXT)
    add_memory_objects (&listing, place->report->memory_objects);
  else
    add_rows (&listing, platform_report_list_library_rows (place->report));
  return listing.entries;
}
