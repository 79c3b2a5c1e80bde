#include "engine/plan/guesses.h"

#include <stdint.h>

#include "engine/plan/images.h"
#include "engine/plan/launch-limits.h"

#define GUESSED_GROUP 64
#define ITEMS_WITHOUT_BUFFERS 8
#define START_BETWEEN_BUFFERS 100

static const Parameter *
get_parameter (const PlanStep *step, guint position)
{
  return &g_array_index (step->kernel->parameters, Parameter, position);
}

static gboolean
has_buffer (const PlanStep *step)
{
  for (guint i = 0; i < step->arguments->len; i++)
    if (parameter_takes_buffer (get_parameter (step, i)))
      return TRUE;
  return FALSE;
}

/* A kernel that is told a size can leave out the work-items that fill up the last group. */
static Range
guess_global (const PlanStep *step, const Sizes *sizes, guint dimensions)
{
  static const gsize usual_sides[] = { 1024, 32, 8 };
  static const gsize sides_of_eight[][3] = { { ITEMS_WITHOUT_BUFFERS }, { 4, 2 }, { 2, 2, 2 } };

  gboolean has_data = sizes->shape.rank > 0;
  Range global = has_data ? sizes_to_range (sizes, dimensions) : (Range){ dimensions };
  for (guint i = 0; i < dimensions && (!has_data || sizes->takes_size); i++)
    {
      gsize side = has_data            ? global.sizes[i]
                   : has_buffer (step) ? usual_sides[dimensions - 1]
                                       : sides_of_eight[dimensions - 1][i];
      gsize group = MAX (step->local.dimensions ? step->local.sizes[i] : step->kernel->required_group[i], 1);
      global.sizes[i] = (side + group - 1) / group * group;
    }
  return global;
}

void
guess_group (const Device *device, PlanStep *step)
{
  step->local = launch_limits_find_group (device, step, GUESSED_GROUP);
  step->local.guessed = TRUE;
}

void
guess_ranges (const Device *device, const Usage *usage, const Sizes *sizes, PlanStep *step)
{
  const gsize *required = step->kernel->required_group;
  if (step->global.dimensions == 0)
    {
      guint dimensions = MAX (usage->dimensions, required[2] > 1 ? 3 : required[1] > 1 ? 2 : 1);
      if (step->local.dimensions || step->offset.dimensions)
        dimensions = MAX (step->local.dimensions, step->offset.dimensions);
      step->global = guess_global (step, sizes, dimensions);
      step->global.guessed = TRUE;
    }

  if (step->local.dimensions)
    return;
  if (required[0])
    step->local = (Range){ step->global.dimensions, { required[0], required[1], required[2] } };
  else if (usage->uses_groups || device->is_simulator)
    guess_group (device, step);
}

static char *
guess_value (const PlanStep *step, const Parameter *parameter, const Sizes *sizes)
{
  const ElementType *type = parameter->type;
  GString *spec = g_string_new (NULL);
  for (guint i = 0; i < type->n_components; i++)
    {
      Scalar scalar = type->components[i].scalar;
      guint64 largest = G_MAXUINT64 >> (64 - 8 * scalar_get_size (scalar) + scalar_is_signed (scalar));
      guint64 value = scalar_is_float (scalar) ? 1 : MIN (sizes_guess (sizes, step, parameter, i), largest);
      g_string_append_printf (spec, i ? ",%ju" : "%ju", (uintmax_t) value);
    }
  return g_string_free (spec, FALSE);
}

static char *
guess_shape (const PlanStep *step, const Sizes *sizes)
{
  Range reach = step->global;
  for (guint i = 0; i < reach.dimensions; i++)
    reach.sizes[i] += step->offset.sizes[i];

  Shape shape = range_to_shape (&reach);
  const Shape *data = &sizes->shape;
  gboolean is_guarded = sizes->lacks_size || (sizes->takes_size && sizes_match_range (sizes, step));
  gboolean follows_data =
      data->rank >= shape.rank && (is_guarded || shape_get_count (data) >= range_get_count (&reach));
  return shape_to_string (follows_data ? data : &shape);
}

static char *
guess_buffer (const PlanStep *step, guint position, const Sizes *sizes)
{
  guint n_buffers = 0, last_writable = G_MAXUINT, start = 0;
  for (guint i = 0; i < step->arguments->len; i++)
    if (parameter_takes_buffer (get_parameter (step, i)))
      {
        n_buffers++;
        last_writable = get_parameter (step, i)->is_const ? last_writable : i;
      }
  for (guint i = 0; i < position; i++)
    start += parameter_takes_buffer (get_parameter (step, i)) && i != last_writable ? START_BETWEEN_BUFFERS : 0;

  const ElementType *type = get_parameter (step, position)->type;
  for (guint i = 0; i < type->n_components; i++)
    if (scalar_get_size (type->components[i].scalar) == 1)
      start %= scalar_is_signed (type->components[i].scalar) ? 128 : 256;

  g_autofree char *shape = guess_shape (step, sizes);
  if (n_buffers > 1 && position == last_writable)
    return g_strdup_printf ("zeros:%s", shape);
  return start ? g_strdup_printf ("iota:%s:%u", shape, start) : g_strdup_printf ("iota:%s", shape);
}

static char *
guess_image (const PlanStep *step, const Parameter *parameter, const Sizes *sizes)
{
  PlanStep flat = *step;
  guint dimensions = images_count_dimensions (parameter);
  flat.global.dimensions = MIN (step->global.dimensions, dimensions);

  /* An image tells its own size. */
  Sizes own = *sizes;
  own.takes_size = TRUE;
  own.shape.rank = sizes->shape.rank <= dimensions ? sizes->shape.rank : 0;
  g_autofree char *shape = guess_shape (&flat, &own);
  return g_strconcat (parameter->access == OBJECT_ACCESS_WRITE ? "zeros:" : "iota:", shape, NULL);
}

char *
guess_argument (const PlanStep *step, guint position, const Sizes *sizes)
{
  const Parameter *parameter = get_parameter (step, position);
  if (parameter->object == OBJECT_SAMPLER)
    return g_strdup (SAMPLER_DEFAULT);
  if (parameter->object == OBJECT_IMAGE)
    return guess_image (step, parameter, sizes);
  if (!parameter->is_pointer)
    return guess_value (step, parameter, sizes);
  if (parameter->address == ADDRESS_LOCAL)
    return g_strdup_printf ("local:%zu", step->local.dimensions ? range_get_count (&step->local) : GUESSED_GROUP);
  return guess_buffer (step, position, sizes);
}

void
guess_group_like (const Usage *usage, PlanStep *step, const PlanStep *model)
{
  if (model && usage->uses_groups && step->local.guessed && model->local.guessed
      && step->global.dimensions == model->global.dimensions
      && memcmp (step->global.sizes, model->global.sizes, sizeof step->global.sizes) == 0)
    step->local = model->local;
}

char *
guess_argument_like (const PlanStep *step, guint position, const PlanStep *model)
{
  const Parameter *own = get_parameter (step, position);
  int place = model ? kernel_find_parameter (model->kernel, own->name) : -1;
  if (place < 0 || own->address == ADDRESS_LOCAL)
    return NULL;

  const PlanArgument *argument = &g_array_index (model->arguments, PlanArgument, place);
  const Parameter *other = argument->parameter;
  gboolean alike = other->type == own->type && other->is_pointer == own->is_pointer && other->object == own->object
                   && other->address != ADDRESS_LOCAL;
  return argument->guessed && alike ? g_strdup (argument->spec) : NULL;
}
