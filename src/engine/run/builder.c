#include "engine/run/builder.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/run/resolution.h"

#define WARM_PROGRAMS 16
#define MAX_FETCHED (512UL << 20)

/* A short timeout is meant for the kernel, not for the compiler. */
#define MIN_BUILD_TIMEOUT 120.0

/* A Build's paths belong to one copy of the sources, so the reply is kept too. */
typedef struct
{
  char *key;
  GVariant *reply;
  Resolution resolution;
  Build *build; /* the last one made from it, if that is good */
} Remembered;

static void
remembered_free (gpointer data)
{
  Remembered *self = data;
  g_free (self->key);
  g_variant_unref (self->reply);
  g_clear_pointer (&self->build, build_unref);
  resolution_clear (&self->resolution);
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
builder_get_key (const Device *device, const Sources *sources, gboolean as_library)
{
  return g_strdup_printf ("%u-%s%s", device->number, sources->hash, as_library ? "-library" : "");
}

static GVariant *
describe_job (const Device *device, const Sources *sources, gboolean as_library, const char *key,
              const GPtrArray *memory)
{
  GVariantBuilder keep = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < memory->len; i++)
    g_variant_builder_add (&keep, "s", ((Remembered *) memory->pdata[i])->key);

  GVariantBuilder files = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ayay)"));
  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      g_autoptr (GBytes) copy = source_file_dup_copy (file);
      g_variant_builder_add (&files, "(^ay@ay)", file->path, variant_from_bytes (copy));
    }
  for (guint i = 0; i < sources->passages->len; i++)
    {
      g_autofree char *folder = g_strconcat (sources->passages->pdata[i], "/", NULL);
      g_variant_builder_add (&files, "(^ay^ay)", folder, "");
    }

  GVariantBuilder units = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(usay)"));
  for (guint i = 0; i < sources->n_units; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      g_autoptr (GBytes) contents = sources_dup_unit (sources, i);
      g_variant_builder_add (&units, "(us@ay)", file->form, file->name, variant_from_bytes (contents));
    }
  return g_variant_new ("(usasa(ayay)^aayb^aya(usay)b)", device->number, key, &keep, &files, sources->folders,
                        sources->incomplete && device->machine == NULL, sources->driver_options, &units, as_library);
}

static void
explain_failure (Helper *worker, const Device *device, GError *failure, GError **error)
{
  if (g_error_matches (failure, FAULT, FAULT_CRASH))
    {
      g_set_error (error, FAULT, FAULT_CRASH,
                   _ ("The compiler of %s crashed on this source (%s). That is a fault in the driver: try another "
                      "device, or write the part that you last changed another way."),
                   device->title, failure->message);
      worker_add_last_words (worker, error);
    }
  else if (g_error_matches (failure, FAULT, FAULT_TIMEOUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT,
                 _ ("The compiler of %s was stopped (%s). Unroll less, or raise the time limit (--timeout, or in "
                    "the app's main menu)."),
                 device->title, failure->message);
  else
    g_propagate_error (error, g_error_copy (failure));
}

/* Oclgrind ends the process when a function is defined twice, or not at all. That is a verdict on the sources. */
static Build *
explain_exit_in_link (Helper *worker, Sources *sources, gboolean as_library, const GError *failure)
{
  g_autofree char *words = helper_get_last_words (worker);
  gboolean names_symbol = strstr (words, "multiply defined") || strstr (words, "Undefined external function");
  if (!g_error_matches (failure, FAULT, FAULT_CRASH) || !names_symbol)
    return NULL;

  GVariantDict dictionary = G_VARIANT_DICT_INIT (NULL);
  g_autoptr (GBytes) log = g_bytes_new (words, strlen (words));
  g_variant_dict_insert (&dictionary, "status", "i", CL_LINK_PROGRAM_FAILURE);
  g_variant_dict_insert_value (&dictionary, "log", variant_from_bytes (log));
  g_autoptr (GVariant) reply = g_variant_ref_sink (g_variant_dict_end (&dictionary));
  return build_new (sources, as_library, reply);
}

static double
get_patience (double timeout)
{
  return timeout > 0 ? MAX (timeout, MIN_BUILD_TIMEOUT) : 0;
}

/* For sources of one hash. */
static gboolean
is_same_copy (const Sources *a, const Sources *b)
{
  gboolean same = a->files->len == b->files->len
                  && g_strv_equal ((const char *const *) a->watched, (const char *const *) b->watched);
  for (guint i = 0; same && i < a->files->len; i++)
    same = g_str_equal (((SourceFile *) a->files->pdata[i])->name, ((SourceFile *) b->files->pdata[i])->name);
  return same;
}

/* The same Build again also tells the window that it has nothing new to show. */
static Build *
recall (Remembered *known, const Device *device, Sources *sources, gboolean as_library, GCancellable *cancellable,
        GError **error)
{
  if (known->build && is_same_copy (known->build->sources, sources))
    return build_ref (known->build);

  g_autoptr (Build) build = build_new (sources, as_library, known->reply);
  if (!resolution_apply (&known->resolution, build, device, cancellable, error))
    return NULL;
  g_clear_pointer (&known->build, build_unref);
  known->build = build->ok ? build_ref (build) : NULL;
  return g_steal_pointer (&build);
}

Build *
builder_build (Helper *worker, const Device *device, Sources *sources, gboolean as_library, double timeout,
               gboolean *built, GCancellable *cancellable, GError **error)
{
  GPtrArray *memory = get_memory (worker);
  g_autofree char *key = builder_get_key (device, sources, as_library);
  *built = FALSE;

  for (guint i = 0; i < memory->len; i++)
    if (g_str_equal (((Remembered *) memory->pdata[i])->key, key))
      {
        Remembered *known = g_ptr_array_steal_index (memory, i);
        g_ptr_array_insert (memory, 0, known);
        return recall (known, device, sources, as_library, cancellable, error);
      }

  if (memory->len == WARM_PROGRAMS)
    g_ptr_array_remove_index (memory, WARM_PROGRAMS - 1);

  g_autoptr (GError) failure = NULL;
  g_autoptr (GVariant) reply = helper_perform (worker, "Build", describe_job (device, sources, as_library, key, memory),
                                               get_patience (timeout), cancellable, &failure);
  if (reply == NULL)
    {
      Build *refused = explain_exit_in_link (worker, sources, as_library, failure);
      *built = refused != NULL;
      if (refused == NULL)
        explain_failure (worker, device, failure, error);
      return refused;
    }

  Remembered *made = g_new (Remembered, 1);
  *made = (Remembered){ g_steal_pointer (&key), g_variant_get_child_value (reply, 0) };
  g_ptr_array_insert (memory, 0, made);
  *built = TRUE;
  return recall (made, device, sources, as_library, cancellable, error);
}

GBytes *
builder_fetch (Helper *worker, const Device *device, const Build *build, char **language, double timeout,
               GCancellable *cancellable, GError **error)
{
  g_autofree char *key = builder_get_key (device, build->sources, build->is_library);
  g_autoptr (GError) failure = NULL;
  helper_expect_bytes (worker, key, MAX_FETCHED);
  g_autoptr (GVariant) reply = helper_perform (worker, "Fetch", g_variant_new ("(sb)", key, language != NULL),
                                               get_patience (timeout), cancellable, &failure);
  if (reply == NULL)
    {
      explain_failure (worker, device, failure, error);
      return NULL;
    }

  g_variant_get (reply, "(s)", language);
  return helper_take_bytes (worker, key, error);
}
