#include "engine/tune/build-pool.h"

#include "engine/goals/goals.h"

#define MAX_WORKERS 4

/* Each worker has the buffers on the device. Together they take no more than one part in so many of its memory. */
#define MEMORY_SHARE 4

struct BuildPool
{
  Engine *engine;
  GPtrArray *devices;
  GHashTable *homes; /* the hash of a program → the device that has it */
  GThreadPool *builders;
  GCancellable *cancellable;
};

static guint
count_workers (const Result *first)
{
  if (!g_str_equal (first->device->type, "gpu") && !g_str_equal (first->device->type, "accelerator"))
    return 1;

  guint64 bytes = 1;
  for (guint i = 0; i < first->plan->buffers->len; i++)
    bytes += g_bytes_get_size (g_array_index (first->plan->buffers, PlanBuffer, i).input->bytes);
  guint64 room = device_get_number (first->device, "CL_DEVICE_GLOBAL_MEM_SIZE") / MEMORY_SHARE / bytes;
  return CLAMP (MIN (room, g_get_num_processors () - 1), 1, MAX_WORKERS);
}

/* The worker keeps the program, or the reason why there is none, for the run that follows. */
static void
build (gpointer data, gpointer user_data)
{
  BuildPool *self = user_data;
  g_autoptr (Request) request = data;
  if (!g_cancellable_is_cancelled (self->cancellable))
    result_unref (request_perform (request, self->engine, self->cancellable));
}

BuildPool *
build_pool_new (const Result *first, Engine *engine)
{
  BuildPool *self = g_new0 (BuildPool, 1);
  guint count = count_workers (first);
  self->engine = engine;
  self->devices = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  self->homes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->builders = g_thread_pool_new (build, self, (int) count, FALSE, NULL);
  self->cancellable = g_cancellable_new ();

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (self->devices, i ? device_new_sibling (first->device, NULL) : device_ref (first->device));
  g_hash_table_insert (self->homes, g_strdup (first->build->sources->hash), first->device);
  return self;
}

void
build_pool_free (BuildPool *self)
{
  g_cancellable_cancel (self->cancellable);
  g_thread_pool_free (self->builders, FALSE, TRUE);
  g_object_unref (self->cancellable);
  g_hash_table_unref (self->homes);
  g_ptr_array_unref (self->devices);
  g_free (self);
}

guint
build_pool_get_depth (const BuildPool *self)
{
  return self->devices->len - 1;
}

gboolean
build_pool_assign (BuildPool *self, Request *request)
{
  /* Where they cannot be collected, the run says why. */
  request->build.sources = sources_collect (request->experiment, request->context->unsaved, FALSE, NULL);
  Device *home = request->build.sources ? g_hash_table_lookup (self->homes, request->build.sources->hash)
                                        : self->devices->pdata[0];
  request_set_device (request, home ?: self->devices->pdata[g_hash_table_size (self->homes) % self->devices->len]);
  if (home)
    return FALSE;

  g_hash_table_insert (self->homes, g_strdup (request->build.sources->hash), request->context->device);
  if (build_pool_get_depth (self) > 0)
    {
      Request *ahead = request_new (
          GOAL_BUILD, &(Context){ request->context->device, .timeout = REQUEST_DEFAULT_TIMEOUT }, request->experiment);
      ahead->build.sources = sources_ref (request->build.sources);
      g_thread_pool_push (self->builders, ahead, NULL);
    }
  return TRUE;
}
