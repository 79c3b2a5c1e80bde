#include "worker/steps.h"

#include "protocol/channel.h"
#include "worker/guarded-buffer.h"
#include "worker/loaded-driver.h"

typedef struct
{
  GVariantClass kind;
  GBytes *value;
  gboolean varies;
  guint64 number; /* a buffer's place, or bytes of local memory */
  OpclSampler *sampler;
} Argument;

struct Step
{
  const WarmProgram *program;
  char *kernel_name;
  OpclKernel *kernel; /* the program's */
  guint dimensions;
  guint64 ranges[3][3];
  GArray *arguments;

  gboolean ranges_vary;
  GBytes *table;
  gsize row_size;
};

static void
argument_clear (gpointer data)
{
  g_clear_pointer (&((Argument *) data)->value, g_bytes_unref);
  g_clear_object (&((Argument *) data)->sampler);
}

static OpclSampler *
make_sampler (GVariant *description, OpclDevice *device, GError **error)
{
  guint normalized, addressing, filter;
  g_variant_get (description, "(uuu)", &normalized, &addressing, &filter);
  OpclContext *context = loaded_driver_get_context (opcl_device_get_platform (device), error);
  return context ? opcl_sampler_new (context, (gboolean) normalized, addressing, filter, error) : NULL;
}

static Argument
read_argument (GVariant *arguments, gsize position, OpclDevice *device, GError **error)
{
  Argument self = { 0 };
  g_autoptr (GVariant) content = NULL;
  g_variant_get_child (arguments, position, "(bv)", &self.varies, &content);

  self.kind = g_variant_classify (content);
  if (self.kind == G_VARIANT_CLASS_ARRAY)
    self.value = g_variant_get_data_as_bytes (content);
  else if (self.kind == G_VARIANT_CLASS_UINT64)
    self.number = g_variant_get_uint64 (content);
  else if (self.kind == G_VARIANT_CLASS_UINT32)
    self.number = g_variant_get_uint32 (content);
  else if (self.kind == G_VARIANT_CLASS_TUPLE)
    self.sampler = make_sampler (content, device, error);
  return self;
}

Step *
step_new (GVariant *description, guint place, const WarmProgram *program, GDBusConnection *channel, GError **error)
{
  g_autoptr (Step) self = g_new0 (Step, 1);
  const char *name;
  g_variant_get_child (description, 0, "&s", &name);
  g_variant_get_child (description, 1, "u", &self->dimensions);
  for (guint i = 0; i < 3; i++)
    g_variant_get_child (description, 2 + i, "(ttt)", &self->ranges[i][0], &self->ranges[i][1], &self->ranges[i][2]);
  g_variant_get_child (description, 5, "b", &self->ranges_vary);
  self->row_size = self->ranges_vary ? sizeof self->ranges : 0;

  g_autoptr (GVariant) arguments = g_variant_get_child_value (description, 6);
  self->arguments = g_array_new (FALSE, FALSE, sizeof (Argument));
  g_array_set_clear_func (self->arguments, argument_clear);
  for (gsize i = 0; i < g_variant_n_children (arguments); i++)
    {
      Argument argument = read_argument (arguments, i, program->device, error);
      if (argument.kind == G_VARIANT_CLASS_TUPLE && argument.sampler == NULL)
        return NULL;
      self->row_size += argument.varies ? g_bytes_get_size (argument.value) : 0;
      g_array_append_val (self->arguments, argument);
    }

  g_autofree char *id = g_strdup_printf ("[%u]", place);
  if (self->row_size > 0 && (self->table = inbox_take (channel_get_inbox (channel), id, error)) == NULL)
    return NULL;

  self->program = program;
  self->kernel_name = g_strdup (name);
  return g_steal_pointer (&self);
}

gboolean
step_find_kernel (Step *self, GError **error)
{
  self->kernel = warm_program_find_kernel (self->program, self->kernel_name, error);
  return self->kernel != NULL;
}

void
step_free (Step *self)
{
  g_array_unref (self->arguments);
  g_clear_pointer (&self->table, g_bytes_unref);
  g_free (self->kernel_name);
  g_free (self);
}

static gboolean
set_argument (Step *self, guint index, const guint8 **row, GPtrArray *buffers, GError **error)
{
  const Argument *argument = &g_array_index (self->arguments, Argument, index);
  switch (argument->kind)
    {
    case G_VARIANT_CLASS_ARRAY:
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
    case G_VARIANT_CLASS_TUPLE:
      return opcl_kernel_set_sampler (self->kernel, index, argument->sampler, error);
    case G_VARIANT_CLASS_UINT64:
      return opcl_kernel_set_local (self->kernel, index, argument->number, error);
    case G_VARIANT_CLASS_UINT32:
      g_assert (argument->number < buffers->len);
      return opcl_kernel_set_mem_object (self->kernel, index,
                                         guarded_buffer_get_object (buffers->pdata[argument->number]), error);
    default:
      return opcl_kernel_set_mem_object (self->kernel, index, NULL, error);
    }
}

gboolean
step_enqueue (Step *self, guint64 pass, GPtrArray *buffers, OpclEvent **event, GError **error)
{
  const guint8 *row = self->table ? g_bytes_get_region (self->table, self->row_size, pass * self->row_size, 1) : NULL;
  g_assert (row != NULL || self->row_size == 0);
  if (self->ranges_vary)
    {
      memcpy (self->ranges, row, sizeof self->ranges);
      row += sizeof self->ranges;
    }

  OpclRange range = { self->dimensions };
  for (guint i = 0; i < MIN (self->dimensions, 3); i++)
    {
      range.global[i] = self->ranges[0][i];
      range.local[i] = self->ranges[1][i];
      range.offset[i] = self->ranges[2][i];
      if (range.global[i] == 0)
        return TRUE;
    }

  for (guint i = 0; i < self->arguments->len; i++)
    if (!set_argument (self, i, &row, buffers, error))
      return FALSE;
  return opcl_kernel_enqueue (self->kernel, self->program->device, &range, event, error);
}
