#include "app/tools/attribute-list.h"

#include <glib/gi18n.h>

#include "app/tools/entry.h"
#include "opcl/attributes/attributes.h"

/* Takes @value. */
static StudioEntry *
add_row (GPtrArray *entries, const char *title, const char *subtitle, char *value)
{
  StudioEntry *previous = entries->pdata[entries->len - 1];
  EntryFlags flags = ENTRY_NESTED | ENTRY_LAST | (previous->flags & ENTRY_HEADING ? ENTRY_FIRST : 0);
  StudioEntry *entry = studio_entry_add (entries, title, subtitle, flags);

  previous->flags &= ~ENTRY_LAST;
  entry->value = value;
  return entry;
}

static void
add_attributes (GPtrArray *entries, const Properties *properties)
{
  AttributeGroup group = ATTRIBUTE_N_GROUPS;

  for (guint i = 0; i < attribute_count (); i++)
    {
      const Attribute *attribute = attribute_at (i);
      g_autoptr (GVariant) value = g_variant_lookup_value (properties->values, attribute->cl_name, NULL);
      const char *status = NULL;

      if (!value && !g_variant_lookup (properties->errors, attribute->cl_name, "&s", &status))
        continue;
      if (attribute->group != group)
        {
          group = attribute->group;
          studio_entry_add (entries, attribute_group_get_name (group), NULL, ENTRY_HEADING);
        }

      StudioEntry *entry =
          add_row (entries, attribute_get_name (attribute), attribute->cl_name,
                   value ? attribute_format (attribute, value) : g_strdup_printf (_("The query failed: %s"), status));
      entry->tooltip = g_strdup (attribute_get_meaning (attribute));
      entry->flags |= value ? 0 : ENTRY_FAILED;
    }
}

static void
add_memory_objects (GPtrArray *entries, const GArray *objects)
{
  studio_entry_add (entries, _("Memory Objects"), NULL, ENTRY_HEADING);
  if (objects->len == 0)
    add_row (entries, _("None"), _("Run a kernel on one of this platform’s devices, and its buffers appear here."),
                                     NULL);

  for (guint i = 0; i < objects->len; i++)
    {
      const MemoryObject *object = &g_array_index (objects, MemoryObject, i);

      add_row (entries, object->label && *object->label
                            ? object->label
                            : _("Unnamed"), object->kind, g_format_size_full (object->size, G_FORMAT_SIZE_IEC_UNITS));
    }
}

static void
add_driver (GPtrArray *entries, const PlatformReport *report)
{
  studio_entry_add (entries, _("Driver"), NULL, ENTRY_HEADING);
  add_row (entries, _("Name"), NULL, g_strdup (report->driver));
  add_row (entries, _("Library"), NULL, g_strdup (report->library));
}

GPtrArray *
attribute_list_build (const Place *place)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_object_unref);

  add_attributes (entries, place->properties);
  if (place->kind == PLACE_CONTEXT)
    add_memory_objects (entries, place->report->memory_objects);
  else if (place->kind == PLACE_PLATFORM)
    add_driver (entries, place->report);
  return entries;
}
