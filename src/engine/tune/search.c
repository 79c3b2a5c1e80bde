#include "engine/tune/search.h"

#include <math.h>

/* A space of no more variants is tried whole. Of a larger one, at most one in SHARE is. */
#define SMALL_SPACE 32
#define SHARE 3

#define SAMPLE_SHARE 12
#define MIN_SAMPLE 8
#define MAX_SAMPLE 48

/* How many of the fastest are explored around, and how many of the nearest values on each axis. */
#define N_LEADERS 4
#define REACH 8

struct Search
{
  TuneSpace *space;
  gsize size; /* of a variant, in bytes */
  guint *start;
  gboolean whole;
  GRand *random;
  GHashTable *proposed; /* of GBytes */
  guint next_axis;
};

Search *
search_new (TuneSpace *space, const guint *start, gboolean exhaustive, guint32 seed)
{
  Search *self = g_new0 (Search, 1);
  self->space = tune_space_ref (space);
  self->size = (space->axes->len + 1) * sizeof (guint);
  self->start = g_memdup2 (start, self->size);
  self->whole = exhaustive || space->n_variants <= SMALL_SPACE;
  self->random = g_rand_new_with_seed (seed);
  self->proposed = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  return self;
}

void
search_free (Search *self)
{
  tune_space_unref (self->space);
  g_free (self->start);
  g_rand_free (self->random);
  g_hash_table_unref (self->proposed);
  g_free (self);
}

static void
offer (Search *self, const guint *choices, GPtrArray *batch)
{
  if (g_hash_table_add (self->proposed, g_bytes_new (choices, self->size)))
    g_ptr_array_add (batch, g_memdup2 (choices, self->size));
}

/* The last axis turns fastest: that of the local size, which needs no new build. */
static void
offer_all (Search *self, GPtrArray *batch)
{
  g_autofree guint *choices = g_malloc0 (self->size);
  for (guint variant = 0; variant < self->space->n_variants; variant++)
    {
      for (guint i = self->space->axes->len, rest = variant; i-- > 0;)
        {
          guint n_values = tune_space_get_axis (self->space, i)->n_values;
          choices[i] = rest % n_values;
          rest /= n_values;
        }
      offer (self, choices, batch);
    }
}

/* A Latin hypercube: each axis is covered evenly, in an order of its own. */
static void
offer_sample (Search *self, GPtrArray *batch)
{
  guint count = CLAMP (self->space->n_variants / SAMPLE_SHARE, MIN_SAMPLE, MAX_SAMPLE);
  gsize width = self->size / sizeof (guint);
  g_autofree guint *rows = g_malloc0_n (count, self->size);

  for (guint axis = 0; axis < self->space->axes->len; axis++)
    for (guint row = 0; row < count; row++)
      {
        guint n_values = tune_space_get_axis (self->space, axis)->n_values;
        guint other = g_rand_int_range (self->random, 0, (gint32) row + 1);
        rows[row * width + axis] = rows[other * width + axis];
        rows[other * width + axis] = (row * n_values + g_rand_int_range (self->random, 0, (gint32) n_values)) / count;
      }
  for (guint row = 0; row < count; row++)
    offer (self, &rows[row * width], batch);
}

/* Local sizes are as far apart as their sides are in doublings. The driver's choice is next to all. */
static double
get_distance (const TuneAxis *axis, guint from, guint to)
{
  if (axis->kind != TUNE_AXIS_LOCAL)
    return fabs ((double) from - to);

  Range a, b;
  if (!range_parse (axis->values[to], 1, &b, NULL))
    return 0;
  if (!range_parse (axis->values[from], 1, &a, NULL))
    return to % MAX (axis->n_values / REACH, 1) + 1.0 / to;

  double distance = 0;
  for (guint i = 0; i < a.dimensions; i++)
    distance += pow (log2 ((double) a.sizes[i] / b.sizes[i]), 2);
  return distance;
}

static void
offer_line (Search *self, const TuneTrial *through, guint place, guint reach, GPtrArray *batch)
{
  const TuneAxis *axis = tune_space_get_axis (self->space, place);
  g_autofree guint *choices = g_memdup2 (through->choices, self->size);
  g_autofree double *distances = g_new (double, axis->n_values);
  for (guint i = 0; i < axis->n_values; i++)
    distances[i] = i == choices[place] ? INFINITY : get_distance (axis, choices[place], i);

  for (guint n = 0; n < MIN (reach, axis->n_values - 1); n++)
    {
      for (guint i = 0; i < axis->n_values; i++)
        if (distances[i] < distances[choices[place]])
          choices[place] = i;
      distances[choices[place]] = INFINITY;
      offer (self, choices, batch);
    }
}

GPtrArray *
search_propose (Search *self, const GPtrArray *trials)
{
  GPtrArray *batch = g_ptr_array_new_with_free_func (g_free);
  if (trials->len == 0)
    {
      if (self->start)
        offer (self, self->start, batch);
      (self->whole ? offer_all : offer_sample) (self, batch);
      return batch;
    }

  g_autoptr (GPtrArray) ranked = tune_trials_rank (trials);
  if (!tune_trial_has_time (ranked->pdata[0]))
    {
      /* Nothing is right so far, and the few variants that are may be anywhere. */
      offer_sample (self, batch);
      if (batch->len == 0 && self->space->n_variants <= TUNE_MAX_VARIANTS)
        offer_all (self, batch);
      return batch;
    }

  /* Past its share, the search only finishes its climb. */
  gboolean has_share = trials->len < MAX (SMALL_SPACE, self->space->n_variants / SHARE);
  guint n_leaders = MIN (has_share ? N_LEADERS : 1, ranked->len), n_axes = self->space->axes->len;
  for (guint leader = 0; leader < n_leaders && tune_trial_has_time (ranked->pdata[leader]); leader++)
    for (guint i = 0; i < n_axes && batch->len == 0; i++)
      offer_line (self, ranked->pdata[leader], self->next_axis++ % n_axes, leader ? REACH / 2 : REACH, batch);
  return batch;
}
