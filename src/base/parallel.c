#include "base/parallel.h"

#define MIN_PART_BYTES (2UL << 20)

typedef struct
{
  LaneFunc func;
  gpointer data;
  guint number;
  GThread *thread;
} Lane;

typedef struct
{
  ParallelFunc func;
  gpointer data;
  gsize count;
  guint n_parts;
} Split;

typedef struct
{
  guint8 *to;
  const guint8 *from;
} Copy;

static gpointer
run_lane (gpointer data)
{
  const Lane *lane = data;
  lane->func (lane->number, lane->data);
  return NULL;
}

void
parallel_lanes (guint count, LaneFunc func, gpointer data)
{
  g_autofree Lane *lanes = g_new (Lane, count);
  for (guint i = 0; i < count; i++)
    {
      lanes[i] = (Lane){ func, data, i };
      lanes[i].thread = i == count - 1 ? NULL : g_thread_try_new ("parallel", run_lane, &lanes[i], NULL);
      if (lanes[i].thread == NULL)
        run_lane (&lanes[i]);
    }
  for (guint i = 0; i < count; i++)
    if (lanes[i].thread)
      g_thread_join (lanes[i].thread);
}

static void
run_part (guint part, gpointer data)
{
  const Split *split = data;
  gsize size = split->count / split->n_parts;
  split->func (part, size * part, part == split->n_parts - 1 ? split->count : size * (part + 1), split->data);
}

guint
parallel_for (gsize count, gsize item_size, ParallelFunc func, gpointer data)
{
  gsize worthwhile = MIN (count, count * item_size / MIN_PART_BYTES);
  guint n_parts = worthwhile < 2 ? 1 : MIN (worthwhile, MIN (g_get_num_processors (), PARALLEL_MAX_PARTS));
  parallel_lanes (n_parts, run_part, &(Split){ func, data, count, n_parts });
  return n_parts;
}

static void
copy_part (guint part, gsize start, gsize end, gpointer data)
{
  const Copy *copy = data;
  memcpy (copy->to + start, copy->from + start, end - start);
}

void
parallel_copy (gpointer to, gconstpointer from, gsize size)
{
  if (size > 0)
    parallel_for (size, 1, copy_part, &(Copy){ to, from });
}
