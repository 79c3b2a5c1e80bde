#include "engine/check/shadows.h"

#include <CL/cl.h>

#define WORD sizeof (guint32)
#define MAX_BYTES (8UL << 30)
#define MAX_CPU_BYTES (2UL << 30)
#define MIN_BYTES (1UL << 20)
#define MAX_SLOTS 4096

/* Room for what a driver adds to a kernel's local memory, such as padding. */
#define LOCAL_MARGIN 256

/* An object, in one step. */
typedef struct
{
  guint64 size;
  guint shift;
  guint owner; /* the first object that is the same buffer; that has the shift and the shadows */
  gboolean is_shared, is_local;
} Entry;

struct Shadows
{
  const Plan *plan;
  const Device *device;
  const Rewritten *rewritten;
  gboolean all;
  guint64 budget; /* in granules of global memory */
  Entry *entries; /* a row of objects for each step */
};

static Entry *
get_row (const Shadows *self, guint step)
{
  return self->entries + (gsize) step * self->rewritten->objects.len;
}

const PlanArgument *
shadows_find_argument (const PlanStep *step, const SiteObject *object)
{
  if (object->position < 0 || (guint) object->position >= step->arguments->len
      || g_strcmp0 (object->kernel, kernel_get_source_name (step->kernel)) != 0)
    return NULL;
  return &g_array_index (step->arguments, PlanArgument, object->position);
}

static guint
find_shift (guint64 bits)
{
  return g_bit_nth_lsf (bits | 1 << OPCL_MAX_SHIFT, -1);
}

static void
describe_buffer (const Shadows *self, const PlanStep *step, const PlanArgument *argument, Entry *row, Entry *entry)
{
  const PlanBuffer *buffer = &g_array_index (self->plan->buffers, PlanBuffer, argument->buffer);
  gboolean is_image = buffer->image_size.dimensions > 0;

  entry->size =
      is_image ? range_get_count (&buffer->image_size) << OPCL_PIXEL_SHIFT : g_bytes_get_size (buffer->input->bytes);
  entry->shift = argument->parameter->is_const ? OPCL_NO_SHADOW : is_image ? OPCL_PIXEL_SHIFT : entry->shift;
  entry->is_shared = argument->parameter->address != ADDRESS_CONSTANT;
  for (guint i = 0; entry->is_shared && row + i < entry; i++)
    {
      const PlanArgument *other = shadows_find_argument (step, &self->rewritten->objects.items[i]);

      if (other && other->kind == ARGUMENT_BUFFER && other->buffer == argument->buffer && row[i].is_shared)
        {
          entry->owner = i;
          row[i].shift = MIN (row[i].shift, entry->shift);
          return;
        }
    }
}

static void
describe_object (const Shadows *self, const PlanStep *step, Entry *row, guint number)
{
  const SiteObject *object = &self->rewritten->objects.items[number];
  const PlanArgument *argument = shadows_find_argument (step, object);
  gboolean is_here = object->kernel == NULL || g_str_equal (object->kernel, kernel_get_source_name (step->kernel));
  Entry *entry = &row[number];

  *entry = (Entry){ object->size, find_shift (object->element_size), number, .is_local = object->space == OPCL_LOCAL };
  entry->is_shared = is_here && object->size > 0 && (entry->is_local || object->space == OPCL_GLOBAL);
  if (argument && argument->kind == ARGUMENT_BUFFER)
    describe_buffer (self, step, argument, row, entry);
  else if (argument && argument->kind == ARGUMENT_SAMPLER)
    entry->size = argument->sampler.addressing == CL_ADDRESS_NONE && !argument->sampler.normalized;
  else if (argument && argument->kind == ARGUMENT_LOCAL)
    {
      entry->size = argument->local_size;
      entry->is_shared = TRUE;
    }
}

/* Half of what the buffers leave free. */
static guint64
measure_budget (const Plan *plan, const Device *device)
{
  guint64 free = device_get_number (device, "CL_DEVICE_GLOBAL_MEM_SIZE");
  const char *given = g_getenv ("OPCL_SHADOW_BYTES");

  for (guint i = 0; i < plan->buffers->len; i++)
    free -= MIN (free, g_bytes_get_size (g_array_index (plan->buffers, PlanBuffer, i).input->bytes));

  guint64 most = MIN (g_str_equal (device->type, "gpu") ? MAX_BYTES : MAX_CPU_BYTES,
                      device_get_number (device, "CL_DEVICE_MAX_MEM_ALLOC_SIZE") / 4 * 3);
  guint64 bytes = given ? g_ascii_strtoull (given, NULL, 10) : MAX (free / 2, MIN_BYTES);
  return MAX (MIN (bytes, most) / WORD / OPCL_GLOBAL_SHADOW_WORDS, 1);
}

Shadows *
shadows_new (const Plan *plan, const Device *device, const Rewritten *rewritten, gboolean all)
{
  Shadows *self = g_new (Shadows, 1);

  *self = (Shadows){ plan,
                     device,
                     rewritten,
                     all,
                     measure_budget (plan, device),
                     g_new (Entry, (gsize) plan->steps->len * rewritten->objects.len) };
  for (guint step = 0; step < plan->steps->len; step++)
    for (guint i = 0; i < rewritten->objects.len; i++)
      describe_object (self, &g_array_index (plan->steps, PlanStep, step), get_row (self, step), i);
  return self;
}

void
shadows_free (Shadows *self)
{
  g_free (self->entries);
  g_free (self);
}

gboolean
shadows_refine (Shadows *self, const Records *records)
{
  gboolean has_changed = FALSE;

  for (guint step = 0; step < self->plan->steps->len; step++)
    for (guint i = 0; i < self->rewritten->objects.len; i++)
      {
        Entry *row = get_row (self, step), *owner = &row[row[i].owner];
        guint needs = records_get_step_word (records, step, OPCL_STEP_NEEDS + i);

        if (needs != 0 && find_shift (needs) < owner->shift)
          {
            owner->shift = find_shift (needs);
            has_changed = TRUE;
          }
      }
  return has_changed;
}

static guint64
count_granules (const Shadows *self, const Entry *row, guint number)
{
  const Entry *entry = &row[number];
  gboolean has_shadows = self->all && entry->is_shared && entry->owner == number && entry->shift != OPCL_NO_SHADOW;

  return has_shadows ? (entry->size + (1UL << entry->shift) - 1) >> entry->shift : 0;
}

static guint64
sum_granules (const Shadows *self, guint step, gboolean is_local)
{
  const Entry *row = get_row (self, step);
  guint64 sum = 0;

  for (guint i = 0; i < self->rewritten->objects.len; i++)
    sum += row[i].is_local == is_local ? count_granules (self, row, i) : 0;
  return sum;
}

static guint64
count_group_words (const Shadows *self, guint step)
{
  return OPCL_VOTE_WORDS + sum_granules (self, step, TRUE) * OPCL_LOCAL_SHADOW_WORDS;
}

guint
shadows_count_slices (const Shadows *self)
{
  guint64 most = 1;

  for (guint step = 0; step < self->plan->steps->len; step++)
    most = MAX (most, sum_granules (self, step, FALSE));
  return (most + self->budget - 1) / self->budget;
}

gboolean
shadows_fit_locally (const Shadows *self)
{
  for (guint step = 0; self->all && step < self->plan->steps->len; step++)
    {
      const Entry *row = get_row (self, step);
      guint64 used = 0;

      for (guint i = 0; i < self->rewritten->objects.len; i++)
        used += row[i].is_local && row[i].is_shared ? row[i].size + LOCAL_MARGIN : 0;
      used = MAX (used, g_array_index (self->plan->steps, PlanStep, step).kernel->local_memory);
      if (used + count_group_words (self, step) * WORD + LOCAL_MARGIN
          > device_get_number (self->device, "CL_DEVICE_LOCAL_MEM_SIZE"))
        return FALSE;
    }
  return self->all;
}

/* Gives the words that the step's shadows of global memory take. */
static guint64
lay_out (const Shadows *self, guint step, guint slice, guint64 *table)
{
  const Entry *row = get_row (self, step);
  guint64 low = slice * self->budget, high = low + self->budget, before = 0, global = 0, local = OPCL_VOTE_WORDS;

  for (guint i = 0; i < self->rewritten->objects.len; i++)
    {
      guint64 *words = table + OPCL_OBJECTS + (gsize) i * OPCL_OBJECT_WORDS, count = count_granules (self, row, i);

      words[OPCL_OBJECT_SIZE] = row[i].size;
      words[OPCL_OBJECT_SHIFT] = row[i].shift;
      if (row[i].owner != i)
        memcpy (words, table + OPCL_OBJECTS + (gsize) row[i].owner * OPCL_OBJECT_WORDS,
                OPCL_OBJECT_WORDS * sizeof *words);
      else if (row[i].is_local)
        {
          words[OPCL_OBJECT_SHADOW] = local;
          local += count * OPCL_LOCAL_SHADOW_WORDS;
        }
      else
        {
          words[OPCL_OBJECT_SHADOW] = global;
          words[OPCL_OBJECT_FIRST] = CLAMP (low, before, before + count) - before;
          words[OPCL_OBJECT_COUNT] = CLAMP (high, before, before + count) - before - words[OPCL_OBJECT_FIRST];
          global += words[OPCL_OBJECT_COUNT] * OPCL_GLOBAL_SHADOW_WORDS;
          before += count;
        }
    }
  return global;
}

static void
watch (const Shadows *self, const Event *race, guint64 *table)
{
  const guint64 *object = table + OPCL_OBJECTS + (gsize) race->object * OPCL_OBJECT_WORDS;
  guint64 *words = table + OPCL_WATCHED + table[OPCL_N_WATCHED]++ * OPCL_WATCH_WORDS;
  gboolean is_local = get_row (self, race->step)[race->object].is_local;
  guint64 granule = ((guint64) race->details[0] >> object[OPCL_OBJECT_SHIFT]) - object[OPCL_OBJECT_FIRST];
  guint64 place =
      object[OPCL_OBJECT_SHADOW] + granule * (is_local ? OPCL_LOCAL_SHADOW_WORDS : OPCL_GLOBAL_SHADOW_WORDS);

  words[OPCL_WATCH_SITE] = race->site;
  words[OPCL_WATCH_LAUNCH] = race->launch;
  words[OPCL_WATCH_SHADOW] = 2 * place + is_local;
  words[OPCL_WATCH_ITEM] = race->item;
  words[OPCL_WATCH_ACCESS] = race->details[1];
}

void
shadows_describe (const Shadows *self, guint slice, const GPtrArray *races, const CheckOptions *options,
                  Probing *probing)
{
  gsize row_words = OPCL_OBJECTS + (gsize) self->rewritten->objects.len * OPCL_OBJECT_WORDS;
  guint64 *table = g_new0 (guint64, row_words * self->plan->steps->len);
  gboolean is_local = shadows_fit_locally (self);

  for (guint step = 0; step < self->plan->steps->len; step++)
    {
      guint64 *row = table + step * row_words, words = lay_out (self, step, slice, row);
      guint64 group = row[OPCL_GROUP_WORDS] = count_group_words (self, step);
      guint64 items = range_get_count (&g_array_index (self->plan->steps, PlanStep, step).global);

      row[OPCL_IGNORES_BARRIERS] = options->ignores_barriers;
      row[OPCL_REFUSES_EQUAL_WRITES] = options->refuses_equal_writes;
      if (self->all && !is_local)
        {
          row[OPCL_GROUP_START] = words;
          row[OPCL_GROUP_SLOTS] = MAX (MIN (MIN (items, MAX_SLOTS), self->budget / 16 / group), 1);
          words += row[OPCL_GROUP_SLOTS] * group;
        }
      probing->scratch_sizes[step] = words * WORD;
      probing->local_sizes[step] = is_local ? group * WORD : 0;
    }
  for (guint i = 0; races && i < races->len; i++)
    watch (self, races->pdata[i], table + ((Event *) races->pdata[i])->step * row_words);

  g_clear_pointer (&probing->table, g_bytes_unref);
  probing->table = g_bytes_new_take (table, row_words * self->plan->steps->len * sizeof *table);
}
