#include "engine/run/builder.h"

#include <glib/gi18n.h>

#include "base/fault.h"

#define WARM_PROGRAMS 16

/* A short timeout is meant for the kernel, not for the compiler. */
#define MIN_BUILD_TIMEOUT 120.0

/* The reply is kept rather than the Build, whose paths belong to one copy of the sources. */
typedef struct
{
  char *key;
  GVariant *reply;
} Remembered;

static void
remembered_free (gpointer data)
{
  Remembered *self = data;
  g_free (self->key);
  g_variant_unref (self->reply);
  g_free (self);
}

/* The latest first. It lives and dies with the worker. */
static GPtrArray *
get_memory (Helper *worker)
{
  GPtrArray *memory = g_object_get_data (G_OBJECT (worker), "builds");
  if (memory == NULL)
    {
      memory = g_ptr_array_new_with_free_func (remembered_free);
      g_object_set_data_full (G_OBJECT (worker), "builds", memory, (GDestroyNotify) g_ptr_array_unref);
    }
  return memory;
}

char *
builder_get_key (const Device *device, const Sources *sources)
{
  return g_strdup_printf ("%u-%s", device->number, sources->hash);
}

static GVariant *
describe_job (const Device *device, const Sources *sources, const char *key, const GPtrArray *memory)
{
  GVariantBuilder keep = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < memory->len; i++)
    g_variant_builder_add (&keep, "s", ((Remembered *) memory->pdata[i])->key);

  GVariantBuilder files = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ayay)"));
  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      g_variant_builder_add (&files, "(^ay@ay)", file->path, variant_from_bytes (file->text));
    }
  return g_variant_new ("(usasa(ayay)^aayb^ay)", device->number, key, &keep, &files, sources->folders,
                        sources->incomplete, sources->driver_options);
}

static void
explain_failure (Helper *worker, const Device *device, GError *failure, GError **error)
{
  if (g_error_matches (failure, FAULT, FAULT_CRASH))
    {
      g_set_error (error, FAULT, FAULT_CRASH,
                   _("The compiler of %s crashed on this source (%s). That is a fault in the driver: try another "
                     "device, or write the part that you last changed another way."),
                      device->name, failure->message);
      worker_add_last_words (worker, error);
    }
  else if (g_error_matches (failure, FAULT, FAULT_TIMEOUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT,
                 _("The compiler of %s was stopped (%s). Unroll less, or allow more time with --timeout."),
                    device->name, failure->message);
  else
    g_propagate_error (error, g_error_copy (failure));
}

Build *
builder_build (Helper *worker, const Device *device, Sources *sources, double timeout, gboolean *built,
               GCancellable *cancellable, GError **error)
{
  GPtrArray *memory = get_memory (worker);
  g_autofree char *key = builder_get_key (device, sources);
  *built = FALSE;

  for (guint i = 0; i < memory->len; i++)
    if (g_str_equal (((Remembered *) memory->pdata[i])->key, key))
      {
        Remembered *known = g_ptr_array_steal_index (memory, i);
        g_ptr_array_insert (memory, 0, known);
        return build_new (sources, known->reply);
      }

  if (memory->len == WARM_PROGRAMS)
    g_ptr_array_remove_index (memory, WARM_PROGRAMS - 1);

  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) reply =
      helper_perform (worker, "Build", describe_job (device, sources, key, memory),
                      timeout > 0 ? MAX (timeout, MIN_BUILD_TIMEOUT) : 0, cancellable, &failure);
  if (reply == NULL)
    {
      explain_failure (worker, device, failure, error);
      return NULL;
    }

  Remembered *made = g_new (Remembered, 1);
  *made = (Remembered){ g_steal_pointer (&key), g_variant_get_child_value (reply, 0) };
  g_ptr_array_insert (memory, 0, made);
  *built = TRUE;
  return build_new (sources, made->reply);
}
