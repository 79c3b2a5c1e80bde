#include "engine/devices/platform-report.h"

#define PROPERTIES_TYPE "(a{sv}a{ss})"
#define IMAGE_FORMATS_TYPE "a{sa{ss}}"

static GVariant *
get_child_or_empty (GVariant *parent, gsize index, const char *type)
{
  return parent && index < g_variant_n_children (parent) ? g_variant_get_child_value (parent, index)
                                                         : g_variant_ref_sink (g_variant_new (type, NULL));
}

/* @pair and @matrices may be NULL. */
static Properties
properties_from_pair (GVariant *pair, GVariant *matrices, gsize index)
{
  return (Properties){ get_child_or_empty (pair, 0, "a{sv}"), get_child_or_empty (pair, 1, "a{ss}"),
                       get_child_or_empty (matrices, index, IMAGE_FORMATS_TYPE) };
}

static char *
lookup_text (GVariant *description, const char *key)
{
  const char *text = "";
  g_variant_lookup (description, key, "&s", &text);
  return g_strdup (text);
}

static Properties
lookup_properties (GVariant *description, const char *key)
{
  g_autoptr (GVariant) pair = g_variant_lookup_value (description, key, G_VARIANT_TYPE (PROPERTIES_TYPE));
  return properties_from_pair (pair, NULL, 0);
}

static void
properties_clear (gpointer data)
{
  Properties *self = data;
  g_variant_unref (self->values);
  g_variant_unref (self->errors);
  g_variant_unref (self->image_formats);
}

static void
memory_object_clear (gpointer data)
{
  MemoryObject *self = data;
  g_free (self->label);
  g_free (self->kind);
}

PlatformReport *
platform_report_new (const char *driver, const char *library, GVariant *description)
{
  PlatformReport *self = g_atomic_rc_box_new0 (PlatformReport);
  self->driver = g_strdup (driver);
  self->library = g_filename_display_name (library);
  self->library_file = lookup_text (description, "library-file");
  self->loader.file = lookup_text (description, "loader-file");
  self->loader.name = lookup_text (description, "loader-name");
  self->loader.version = lookup_text (description, "loader-version");
  self->platform = lookup_properties (description, "platform");
  self->context = lookup_properties (description, "context");
  g_variant_lookup (description, "context-error", "s", &self->context_error);

  self->memory_objects = g_array_new (FALSE, FALSE, sizeof (MemoryObject));
  g_array_set_clear_func (self->memory_objects, memory_object_clear);
  g_autoptr (GVariantIter) memory = NULL;
  g_variant_lookup (description, "memory", "a(sst)", &memory);
  for (MemoryObject object; memory && g_variant_iter_next (memory, "(sst)", &object.label, &object.kind, &object.size);)
    g_array_append_val (self->memory_objects, object);

  self->devices = g_array_new (FALSE, FALSE, sizeof (Properties));
  g_array_set_clear_func (self->devices, properties_clear);
  g_autoptr (GVariant) devices = g_variant_lookup_value (description, "devices", G_VARIANT_TYPE ("a" PROPERTIES_TYPE));
  g_autoptr (GVariant) matrices =
      g_variant_lookup_value (description, "image-formats", G_VARIANT_TYPE ("a" IMAGE_FORMATS_TYPE));
  for (gsize i = 0; devices && i < g_variant_n_children (devices); i++)
    {
      g_autoptr (GVariant) pair = g_variant_get_child_value (devices, i);
      Properties device = properties_from_pair (pair, matrices, i);
      g_array_append_val (self->devices, device);
    }
  return self;
}

PlatformReport *
platform_report_ref (PlatformReport *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
platform_report_clear (gpointer data)
{
  PlatformReport *self = data;
  g_free (self->driver);
  g_free (self->library);
  g_free (self->library_file);
  g_free (self->loader.file);
  g_free (self->loader.name);
  g_free (self->loader.version);
  properties_clear (&self->platform);
  properties_clear (&self->context);
  g_free (self->context_error);
  g_array_unref (self->memory_objects);
  g_array_unref (self->devices);
}

void
platform_report_unref (PlatformReport *self)
{
  g_atomic_rc_box_release_full (self, platform_report_clear);
}
