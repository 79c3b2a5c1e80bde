#include "worker/bench/setup.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "worker/bench/compute.h"
#include "worker/bench/memory.h"
#include "worker/loaded-driver.h"

#define GROUPS_PER_UNIT 32
#define SERIAL_GROUPS_PER_UNIT 256

static gsize
round_down_to_power_of_two (guint64 number)
{
  return (gsize) 1 << (g_bit_storage (MAX (number, 1)) - 1);
}

/* A GPU gets as much as it can spare, since drivers leave its last cache out of what they report. On a CPU, each page
 * costs a fault. */
static gsize
choose_data_size (const BenchSetup *self)
{
  guint64 wanted = self->is_cpu ? MAX (8 * (guint64) self->cache_size, 256 * MIB) : 4096 * (guint64) MIB;
  guint64 spare = MIN (opcl_device_query_number (self->device, CL_DEVICE_GLOBAL_MEM_SIZE) / 8,
                       opcl_device_query_number (self->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  return round_down_to_power_of_two (MIN (wanted, spare));
}

gboolean
bench_setup_init (BenchSetup *self, OpclDevice *device, GError **error)
{
  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (device), error);
  if (context == NULL)
    return FALSE;

  self->device = device;
  self->context = context;
  self->is_cpu = (opcl_device_query_number (device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;

  /* llvmpipe is a CPU that plays a GPU: it has scalar work-items, or local memory of its own. */
  self->is_serial = self->is_cpu && opcl_device_query_number (device, CL_DEVICE_LOCAL_MEM_TYPE) == CL_GLOBAL
                    && opcl_device_query_number (device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) > 1;

  guint64 largest = opcl_device_query_number (device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  guint64 units = MAX (opcl_device_query_number (device, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
  self->group_size = self->is_serial ? 1 : round_down_to_power_of_two (MIN (largest, 256));
  self->items = units * self->group_size * (self->is_serial ? SERIAL_GROUPS_PER_UNIT : GROUPS_PER_UNIT);
  self->cache_size = opcl_device_query_number (device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
  self->data_size = choose_data_size (self);
  self->transfer_size = MIN (self->data_size, MAX (128 * MIB, self->is_cpu ? 2 * self->cache_size : 0));
  return TRUE;
}

OpclBuffer *
bench_setup_get_data (BenchSetup *self, GError **error)
{
  if (self->data == NULL)
    self->data = opcl_buffer_new (self->context, CL_MEM_READ_WRITE, self->data_size, NULL, error);
  if (self->data == NULL || !opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->data), self->device, error))
    return NULL;
  return self->data;
}

/* OpenCL has no call that pins memory, but drivers do it for a mapped buffer that they allocated on the host. */
gpointer
bench_setup_get_host_memory (BenchSetup *self, gboolean pinned, GError **error)
{
  if (!pinned)
    return self->pageable ? self->pageable : (self->pageable = g_aligned_alloc (1, self->transfer_size, 4096));

  if (self->pinned == NULL)
    self->pinned =
        opcl_buffer_new (self->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, self->transfer_size, NULL, error);
  if (self->pinned && self->mapped == NULL
      && opcl_mem_object_set_device (OPCL_MEM_OBJECT (self->pinned), self->device, error))
    self->mapped = opcl_buffer_map (self->pinned, CL_MAP_READ | CL_MAP_WRITE, 0, self->transfer_size, error);
  return self->mapped;
}

void
bench_setup_append_file (GString *source, const char *name)
{
  g_autofree char *path = g_strconcat ("/org/opcl/bench/", name, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);
  g_string_append (source, g_bytes_get_data (text, NULL));
}

static OpclProgram *
build (const BenchSetup *self, GError **error)
{
  g_autoptr (GString) source = g_string_new (NULL);
  bench_setup_append_file (source, "common.cl");
  memory_append_source (self, source);
  compute_append_source (self, source);

  g_autoptr (OpclProgram) program = opcl_program_new_from_source (self->context, source->str, source->len, error);
  return program && opcl_program_build (program, self->device, "-w", error) ? g_steal_pointer (&program) : NULL;
}

OpclKernel *
bench_setup_new_kernel (BenchSetup *self, const char *name, GError **error)
{
  if (self->program == NULL)
    self->program = build (self, error);
  return self->program ? opcl_kernel_new (self->program, name, error) : NULL;
}

gboolean
fail_as_wrong (GError **error)
{
  return refuse (error, _ ("The device gave a wrong result, so its time means nothing. Update its driver."));
}
