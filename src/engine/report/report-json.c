#include "engine/report/report-json.h"

static void
add_properties (json_object *owner, const Properties *properties)
{
  json_object_object_add (owner, "properties", json_from_variant (properties->values));
  if (g_variant_n_children (properties->errors) > 0)
    json_object_object_add (owner, "errors", json_from_variant (properties->errors));
}

json_object *
platform_report_to_json (const PlatformReport *self, int only_device)
{
  json_object *platform = json_object_new_object ();
  json_set_text (platform, "driver", self->driver);
  json_set_text (platform, "library", self->library);
  add_properties (platform, &self->platform);

  json_object *context = json_ensure_object (platform, "context");
  add_properties (context, &self->context);
  if (self->context_error)
    json_set_text (context, "error", self->context_error);

  json_object *devices = json_ensure_array (platform, "devices");
  for (int i = 0; i < (int) self->devices->len; i++)
    if (only_device == REPORT_ALL_DEVICES || only_device == i)
      add_properties (json_append_object (devices), &g_array_index (self->devices, Properties, i));
  return platform;
}
