#include "worker/steps.h"

#include "protocol/channel.h"
#include "worker/guarded-buffer.h"
#include "worker/loaded-driver.h"

struct Step
{
  const RunStep *description;
  const WarmProgram *program;
  OpclKernel *kernel;     /* the program's */
  OpclSampler **samplers; /* one for each argument; NULL for other kinds */
  guint64 ranges[3][3];   /* the global size, the local size and the offset in this pass */
  OpclBuffer *scratch;
  GBytes *table;
  gsize row_size;
};

static OpclSampler *
make_sampler (const Sampler *sampler, OpclDevice *device, GError **error)
{
  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (device), error);
  return context
             ? opcl_sampler_new (context, (gboolean) sampler->normalized, sampler->addressing, sampler->filter, error)
             : NULL;
}

gboolean
steps_make_scratch (const RunRequest *request, OpclDevice *device, OpclBuffer **scratch, GError **error)
{
  guint64 size = 0;

  for (guint i = 0; i < request->steps.len; i++)
    for (guint k = 0; k < request->steps.items[i].arguments.len; k++)
      if (request->steps.items[i].arguments.items[k].kind == ARGUMENT_SCRATCH)
        size = MAX (size, request->steps.items[i].arguments.items[k].number);
  if (size == 0)
    return TRUE;

  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (device), error);
  return context && (*scratch = opcl_buffer_new (context, CL_MEM_READ_WRITE, size, NULL, error))
         && opcl_mem_object_set_device (OPCL_MEM_OBJECT (*scratch), device, error);
}

Step *
step_new (const RunRequest *request, guint index, const WarmProgram *program, OpclBuffer *scratch, Channel *channel,
          GError **error)
{
  const RunStep *description = &request->steps.items[index];
  g_autoptr (Step) self = g_new (Step, 1);
  *self = (Step){ description, program, .samplers = g_new0 (OpclSampler *, description->arguments.len),
                  .scratch = scratch };
  memcpy (self->ranges[0], description->global, sizeof self->ranges[0]);
  memcpy (self->ranges[1], description->local, sizeof self->ranges[1]);
  memcpy (self->ranges[2], description->offset, sizeof self->ranges[2]);
  self->row_size = description->ranges_vary ? sizeof self->ranges : 0;

  for (guint i = 0; i < description->arguments.len; i++)
    {
      const RunArgument *argument = &description->arguments.items[i];
      if (argument->kind == ARGUMENT_SAMPLER
          && !(self->samplers[i] = make_sampler (&argument->sampler, program->device, error)))
        return NULL;
      self->row_size += argument->varies ? g_bytes_get_size (argument->value) : 0;
    }

  g_autofree char *id = g_strdup_printf (RUN_TABLE_ID, index);
  if (self->row_size > 0 && (self->table = inbox_take (channel_get_inbox (channel), id, error)) == NULL)
    return NULL;
  return g_steal_pointer (&self);
}

gboolean
step_find_kernel (Step *self, GError **error)
{
  self->kernel = warm_program_find_kernel (self->program, self->description->kernel, error);
  return self->kernel != NULL;
}

void
step_free (Step *self)
{
  for (guint i = 0; i < self->description->arguments.len; i++)
    g_clear_object (&self->samplers[i]);
  g_free (self->samplers);
  g_clear_pointer (&self->table, g_bytes_unref);
  g_free (self);
}

static gboolean
set_argument (Step *self, guint index, const Moment *moment, const guint8 **row, GPtrArray *buffers, GError **error)
{
  const RunArgument *argument = &self->description->arguments.items[index];
  switch (argument->kind)
    {
    case ARGUMENT_VALUE:
      {
        gsize size;
        gconstpointer value = g_bytes_get_data (argument->value, &size);
        if (argument->varies)
          {
            value = *row;
            *row += size;
          }
        return opcl_kernel_set_bytes (self->kernel, index, value, size, error);
      }
    case ARGUMENT_SAMPLER:
      return opcl_kernel_set_sampler (self->kernel, index, self->samplers[index], error);
    case ARGUMENT_SCRATCH:
      return (argument->number == 0 || opcl_buffer_fill (self->scratch, 0, argument->number, &(guint32){ 0 }, 4, error))
             && opcl_kernel_set_mem_object (self->kernel, index, self->scratch, error);
    case ARGUMENT_LAUNCH:
      return opcl_kernel_set_bytes (self->kernel, index, (guint32[4]){ moment->launch, moment->pass, argument->number },
                                    sizeof (guint32[4]), error);
    case ARGUMENT_LOCAL:
      return opcl_kernel_set_local (self->kernel, index, argument->number, error);
    case ARGUMENT_BUFFER:
      g_assert (argument->number < buffers->len);
      return opcl_kernel_set_mem_object (self->kernel, index,
                                         guarded_buffer_get_object (buffers->pdata[argument->number]), error);
    default:
      return opcl_kernel_set_mem_object (self->kernel, index, NULL, error);
    }
}

gboolean
step_enqueue (Step *self, const Moment *moment, GPtrArray *buffers, OpclEvent **event, GError **error)
{
  const guint8 *row =
      self->table ? g_bytes_get_region (self->table, self->row_size, moment->pass * self->row_size, 1) : NULL;
  g_assert (row != NULL || self->row_size == 0);
  if (self->description->ranges_vary)
    {
      memcpy (self->ranges, row, sizeof self->ranges);
      row += sizeof self->ranges;
    }

  OpclRange range = { self->description->dimensions };
  for (guint i = 0; i < MIN (range.dimensions, 3); i++)
    {
      range.global[i] = self->ranges[0][i];
      range.local[i] = self->ranges[1][i];
      range.offset[i] = self->ranges[2][i];
      if (range.global[i] == 0)
        return TRUE;
    }

  for (guint i = 0; i < self->description->arguments.len; i++)
    if (!set_argument (self, i, moment, &row, buffers, error))
      return FALSE;
  return opcl_kernel_enqueue (self->kernel, self->program->device, &range, event, error);
}
