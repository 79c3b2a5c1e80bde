#include "base/parallel.h"

#define MIN_PART_BYTES (2UL << 20)

typedef struct
{
  ParallelFunc func;
  gpointer data;
  guint number;
  gsize start, end;
} Part;

typedef struct
{
  guint8 *to;
  const guint8 *from;
} Copy;

static gpointer
run_part (gpointer data)
{
  const Part *part = data;
  part->func (part->number, part->start, part->end, part->data);
  return NULL;
}

guint
parallel_for (gsize count, gsize item_size, ParallelFunc func, gpointer data)
{
  gsize worthwhile = MIN (count, count * item_size / MIN_PART_BYTES);
  guint n_parts = worthwhile < 2 ? 1 : MIN (worthwhile, MIN (g_get_num_processors (), PARALLEL_MAX_PARTS));
  Part parts[PARALLEL_MAX_PARTS];
  GThread *threads[PARALLEL_MAX_PARTS];

  for (guint i = 0; i < n_parts; i++)
    {
      gboolean last = i == n_parts - 1;
      parts[i] = (Part){ func, data, i, count / n_parts * i, last ? count : count / n_parts * (i + 1) };
      threads[i] = last ? NULL : g_thread_try_new ("parallel", run_part, &parts[i], NULL);
      if (threads[i] == NULL)
        run_part (&parts[i]);
    }
  for (guint i = 0; i < n_parts; i++)
    if (threads[i])
      g_thread_join (threads[i]);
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
