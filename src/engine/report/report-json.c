#include "engine/report/report-json.h"

static void
add_properties (json_object *owner, const Properties *properties)
{
  json_object_object_add (owner, "properties", json_from_variant (properties->values));
  if (g_variant_n_children (properties->errors) > 0)
    json_object_object_add (owner, "errors", json_from_variant (properties->errors));
  if (g_variant_n_children (properties->image_formats) > 0)
    json_object_object_add (owner, "image_formats", json_from_variant (properties->image_formats));
}

json_object *
platform_report_to_json (const PlatformReport *self, int only_device)
{
  json_object *platform = json_object_new_object ();
  json_set_text (platform, "driver", self->driver);
  json_set_text (platform, "library", self->library);
  json_set_text (platform, "library_file", self->library_file);

  json_object *loader = json_ensure_object (platform, "loader");
  json_set_text (loader, "name", self->loader.name);
  json_set_text (loader, "version", self->loader.version);
  json_set_text (loader, "file", self->loader.file);
  add_properties (platform, &self->platform);

  json_object *context = json_ensure_object (platform, "context");
  add_properties (context, &self->context);
  if (self->context_error)
    json_set_text (context, "error", self->context_error);

  json_object *memory = json_ensure_array (context, "memory_objects");
  for (guint i = 0; i < self->memory_objects->len; i++)
    {
      const MemoryObject *object = &g_array_index (self->memory_objects, MemoryObject, i);
      json_object *json = json_append_object (memory);
      json_set_text (json, "label", object->label);
      json_set_text (json, "kind", object->kind);
      json_object_object_add (json, "size", json_object_new_uint64 (object->size));
    }

  json_object *devices = json_ensure_array (platform, "devices");
  for (int i = 0; i < (int) self->devices->len; i++)
    if (only_device == REPORT_ALL_DEVICES || only_device == i)
      add_properties (json_append_object (devices), &g_array_index (self->devices, Properties, i));
  return platform;
}

PlatformReport *
platform_report_narrow (const PlatformReport *self, int place)
{
  g_autoptr (json_object) json = platform_report_to_json (self, place);
  return platform_report_from_json (json, NULL);
}
