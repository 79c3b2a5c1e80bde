#include "engine/run/caches.h"

#include "engine/build/builder.h"
#include "engine/result/result.h"

static gpointer
caches_new (void)
{
  Caches *self = g_new0 (Caches, 1);
  self->inputs = inputs_new ();
  self->references = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) result_unref);
  g_mutex_init (&self->bounds_lock);
  self->bounds_results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) result_unref);
  self->rewritten = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, message_unref);
  self->builds = builder_new_cache ();
  self->sent_inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->image_formats = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  return self;
}

static void
caches_free (gpointer data)
{
  Caches *self = data;
  inputs_free (self->inputs);
  g_hash_table_unref (self->rewritten);
  g_clear_pointer (&self->reference_device, device_unref);
  g_hash_table_unref (self->references);
  g_mutex_clear (&self->bounds_lock);
  g_clear_pointer (&self->bounds_device, device_unref);
  g_hash_table_unref (self->bounds_results);
  g_weak_ref_clear (&self->worker);
  g_ptr_array_unref (self->builds);
  g_hash_table_unref (self->sent_inputs);
  g_ptr_array_unref (self->image_formats);
  g_free (self);
}

Caches *
caches_get (Supervisor *supervisor)
{
  return supervisor_get_caches (supervisor, caches_new, caches_free);
}

void
caches_set_worker (Caches *self, Helper *worker)
{
  g_autoptr (Helper) known = g_weak_ref_get (&self->worker);
  if (known == worker)
    return;

  g_weak_ref_set (&self->worker, worker);
  g_ptr_array_set_size (self->builds, 0);
  g_hash_table_remove_all (self->sent_inputs);
  g_ptr_array_set_size (self->image_formats, 0);
}
