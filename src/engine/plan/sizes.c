#include "engine/plan/sizes.h"

#define MAX_CHANNELS 4

/* Where a name has several of the words, as "num_rows" does, the first meaning in this list counts. */
typedef enum
{
  MEANS_WIDTH,
  MEANS_HEIGHT,
  MEANS_DEPTH,
  MEANS_CHANNELS,
  MEANS_TOTAL,
  MEANS_LENGTH, /* all elements to a kernel of one dimension, and a side to others */
  MEANS_NOTHING,
} Meaning;

static const char *const vocabulary[MEANS_NOTHING] = {
  [MEANS_WIDTH] = " width w cols columns ncols ncol nx sizex dimx xsize xdim pitch ",
  [MEANS_HEIGHT] = " height h rows nrows nrow ny sizey dimy ysize ydim ",
  [MEANS_DEPTH] = " depth slices nz sizez dimz zsize zdim ",
  [MEANS_CHANNELS] = " channels nchannels ",
  [MEANS_TOTAL] = " total count elements elems items pixels numel npixels ",
  [MEANS_LENGTH] = " n size length len num dim ",
};

/* Of buffers that help with the work, but do not set its size. */
#define TABLES " filter mask kernel weights coefficients coeffs coeff lut table palette "

/* "imageWidth" and "image_width" both give "image" and "width". */
static GStrv
split_name (const char *name)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  for (const char *c = name; *c; c++)
    {
      if (c > name && g_ascii_isupper (*c) && g_ascii_islower (c[-1]))
        g_string_append_c (spaced, '_');
      g_string_append_c (spaced, g_ascii_tolower (*c));
    }
  return g_strsplit_set (spaced->str, "_.", -1);
}

static gboolean
has_word_of (const char *name, const char *list)
{
  g_auto (GStrv) words = split_name (name);
  for (char **word = words; *word; word++)
    {
      g_autofree char *spaced = g_strconcat (" ", *word, " ", NULL);
      if (strstr (list, spaced))
        return TRUE;
    }
  return FALSE;
}

static Meaning
get_meaning (const Parameter *parameter, guint component)
{
  const ElementType *type = parameter->type;
  if (parameter->is_pointer || type == NULL || scalar_is_float (type->components[component].scalar))
    return MEANS_NOTHING;

  const char *name = type->is_struct ? type->components[component].name : parameter->name;
  Meaning meaning = 0;
  while (meaning < MEANS_NOTHING && !has_word_of (name, vocabulary[meaning]))
    meaning++;
  if (meaning != MEANS_LENGTH)
    return meaning;

  /* "size_y", or the y of "int2 size". */
  if (!type->is_struct && type->n_components > 1)
    return component <= MEANS_DEPTH ? component : MEANS_NOTHING;
  return has_word_of (name, " x ")   ? MEANS_WIDTH
         : has_word_of (name, " y ") ? MEANS_HEIGHT
         : has_word_of (name, " z ") ? MEANS_DEPTH
                                     : meaning;
}

static const PlanArgument *
get_argument (const PlanStep *step, guint position)
{
  return &g_array_index (step->arguments, PlanArgument, position);
}

/* NULL unless the argument is a buffer that was given. */
static const Shape *
get_given_shape (const Plan *plan, const PlanArgument *argument)
{
  gboolean is_given = argument->spec && argument->kind == ARGUMENT_BUFFER && !argument->guessed;
  return is_given ? &g_array_index (plan->buffers, PlanBuffer, argument->buffer).input->shape : NULL;
}

/* The value of the first given parameter with this meaning, or 0. */
static gsize
get_given_size (const PlanStep *step, Meaning meaning)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = get_argument (step, i);
      if (argument->value && !argument->guessed && get_meaning (argument->parameter, 0) == meaning)
        {
          g_autofree char *text = array_format_element (argument->value, 0);
          return *text == '-' ? 0 : g_ascii_strtoull (text, NULL, 10);
        }
    }
  return 0;
}

static Sizes
adopt_shape (Sizes self, const Shape *shape, const PlanStep *step, gboolean takes_depth)
{
  self.shape = *shape;
  self.has_channels =
      shape->rank == 3 && shape->sizes[2] <= MAX_CHANNELS && !takes_depth && step->global.dimensions < 3;
  return self;
}

static int
find_parameter (const PlanStep *step, const char *lower, const char *upper)
{
  return MAX (kernel_find_parameter (step->kernel, lower), kernel_find_parameter (step->kernel, upper));
}

/* In a product of an M × K and a K × N matrix, gives M, N and K. */
static gboolean
find_product (const Plan *plan, const PlanStep *step, gsize sides[3])
{
  const Shape *factors[2];
  guint count = 0;
  for (guint i = 0; i < step->arguments->len && count < 2; i++)
    if ((factors[count] = get_given_shape (plan, get_argument (step, i))) && factors[count]->rank == 2)
      count++;
  if (count < 2 || factors[0]->sizes[1] != factors[1]->sizes[0] || find_parameter (step, "m", "M") < 0
      || find_parameter (step, "n", "N") < 0 || find_parameter (step, "k", "K") < 0)
    return FALSE;

  sides[0] = factors[0]->sizes[0];
  sides[1] = factors[1]->sizes[1];
  sides[2] = factors[0]->sizes[1];
  return TRUE;
}

Sizes
sizes_find (const Plan *plan, const PlanStep *step)
{
  Sizes self = { plan };
  gboolean takes_depth = FALSE;
  for (guint i = 0; i < step->arguments->len; i++)
    {
      Meaning meaning = get_meaning (get_argument (step, i)->parameter, 0);
      self.takes_size |= meaning != MEANS_NOTHING;
      self.lacks_size |= meaning != MEANS_NOTHING && get_argument (step, i)->spec == NULL;
      takes_depth |= meaning == MEANS_DEPTH;
    }

  gsize sides[3];
  if (find_product (plan, step, sides))
    return adopt_shape (self, &(Shape){ 2, { sides[0], sides[1] } }, step, FALSE);

  /* The first buffer that matches the range, or else the first that is no mere table. */
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const Shape *shape = get_given_shape (plan, get_argument (step, i));
      Sizes candidate = shape ? adopt_shape (self, shape, step, takes_depth) : self;
      if (shape && sizes_match_range (&candidate, step))
        return candidate;
      if (shape && self.shape.rank == 0 && !has_word_of (get_argument (step, i)->parameter->name, TABLES))
        self = candidate;
    }

  gsize width = get_given_size (step, MEANS_WIDTH), height = get_given_size (step, MEANS_HEIGHT), area;
  if (self.shape.rank == 0 && !takes_depth && g_size_checked_mul (&area, width, height) && area > 0)
    self.shape = (Shape){ 2, { height, width } };
  return self;
}

Range
sizes_to_range (const Sizes *self, guint dimensions)
{
  Shape shape = self->shape;
  shape.rank -= self->has_channels && dimensions == 2;
  return range_from_shape (&shape, dimensions);
}

gboolean
sizes_match_range (const Sizes *self, const PlanStep *step)
{
  if (self->shape.rank == 0 || step->global.dimensions == 0 || (self->shape.rank == 1 && step->global.dimensions > 1))
    return FALSE;

  Range own = sizes_to_range (self, step->global.dimensions);
  for (guint i = 0; i < own.dimensions; i++)
    {
      gsize reach = step->global.sizes[i] + step->offset.sizes[i];
      if (reach < own.sizes[i] || reach - own.sizes[i] >= MAX (step->local.sizes[i], own.sizes[i]))
        return FALSE;
    }
  return TRUE;
}

/* For data without rows, the range has to tell them, unless the other side was given. */
static gsize
guess_side (const Sizes *self, const PlanStep *step, Meaning axis)
{
  guint rank = self->shape.rank - self->has_channels;
  if (rank > 1)
    return axis < rank ? self->shape.sizes[rank - 1 - axis] : 1;

  gsize count = rank ? self->shape.sizes[0] : 0;
  gsize other = axis == MEANS_DEPTH ? 0 : get_given_size (step, axis == MEANS_WIDTH ? MEANS_HEIGHT : MEANS_WIDTH);
  if (count > 0 && other > 0 && count % other == 0)
    return count / other;
  if (count > 0 && step->global.dimensions == 1 && axis == MEANS_WIDTH)
    return count;
  return axis < step->global.dimensions ? step->global.sizes[axis] : 1;
}

static gsize
guess_length (const Sizes *self, const PlanStep *step)
{
  /* A work-item for each row, as in the product of a matrix and a vector. */
  gboolean goes_by_rows = self->shape.rank == 2 && step->global.sizes[0] / self->shape.sizes[0] == 1
                          && step->global.sizes[0] < shape_get_count (&self->shape);
  return self->shape.rank > 0 && step->global.dimensions == 1 && !goes_by_rows ? shape_get_count (&self->shape)
                                                                               : guess_side (self, step, MEANS_WIDTH);
}

/* "mask_width" is about the buffer "mask". */
static Sizes
find_subject (const Sizes *self, const PlanStep *step, const Parameter *parameter)
{
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const Shape *shape = get_given_shape (self->plan, get_argument (step, i));
      g_autofree char *lower = g_ascii_strdown (get_argument (step, i)->parameter->name, -1);
      g_autofree char *word = g_strconcat (" ", lower, " ", NULL);
      if (shape && has_word_of (parameter->name, word))
        return adopt_shape (*self, shape, step, shape->rank == 3 && !self->has_channels);
    }
  return *self;
}

gsize
sizes_guess (const Sizes *self, const PlanStep *step, const Parameter *parameter, guint component)
{
  static const char letters[] = "mnk";
  gsize sides[3];
  const char *letter = strlen (parameter->name) == 1 ? strchr (letters, g_ascii_tolower (*parameter->name)) : NULL;
  if (letter && find_product (self->plan, step, sides))
    return sides[letter - letters];

  if (letter && letter < letters + 2 && self->shape.rank == 2 && find_parameter (step, "m", "M") >= 0
      && find_parameter (step, "n", "N") >= 0)
    return self->shape.sizes[letter - letters];

  Sizes subject = find_subject (self, step, parameter);
  Meaning meaning = get_meaning (parameter, component);
  gsize channels = subject.has_channels ? subject.shape.sizes[2] : 1;
  switch (meaning)
    {
    case MEANS_CHANNELS:
      return channels;
    case MEANS_TOTAL:
      if (subject.shape.rank == 0)
        return range_get_count (&step->global);
      return shape_get_count (&subject.shape) / (has_word_of (parameter->name, " pixels npixels ") ? channels : 1);
    case MEANS_LENGTH:
      return guess_length (&subject, step);
    case MEANS_NOTHING:
      return sizes_match_range (self, step) ? guess_length (self, step) : step->global.sizes[0];
    default:
      return guess_side (&subject, step, meaning);
    }
}
