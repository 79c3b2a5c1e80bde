#include "app/viewer/baseline.h"

#include <glib/gi18n.h>

#include "array/difference.h"

#define COSTLY_SIZE (64UL << 20)

struct Baseline
{
  char *name;
  GHashTable *arrays; /* buffer's name → Array */
};

Baseline *
baseline_new (const Result *result, const char *name)
{
  Baseline *self = g_new (Baseline, 1);

  self->name = g_strdup (name);
  self->arrays = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) array_unref);
  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);

      g_hash_table_insert (self->arrays, g_strdup (buffer->name), array_ref (buffer->data));
    }
  return self;
}

void
baseline_free (Baseline *self)
{
  g_free (self->name);
  g_hash_table_unref (self->arrays);
  g_free (self);
}

static gboolean
result_holds (const Result *result, const Array *array)
{
  for (guint i = 0; result && i < result->buffers->len; i++)
    if (g_array_index (result->buffers, ResultBuffer, i).data->bytes == array->bytes)
      return TRUE;
  return FALSE;
}

gboolean
baseline_is_costly (const Baseline *self, const Result *shown)
{
  GHashTableIter iter;
  Array *array;
  gsize size = 0;

  g_hash_table_iter_init (&iter, self->arrays);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &array))
    if (!result_holds (shown, array))
      size += g_bytes_get_size (array->bytes);
  return !self->name && size > COSTLY_SIZE;
}

Array *
baseline_find (const Baseline *self, const ResultBuffer *buffer)
{
  Array *array = self ? g_hash_table_lookup (self->arrays, buffer->name) : NULL;

  return array && difference_is_defined (buffer->data, array) ? array : NULL;
}

char *
baseline_describe (const Baseline *self, const ResultBuffer *buffer, gsize n_different, gsize count)
{
  if (!self)
    return g_strdup (_ ("What the next run changes will show here"));
  if (!baseline_find (self, buffer))
    return self->name ? g_strdup_printf (_ ("%s has no such buffer of this type and size"), self->name)
                      : g_strdup (_ ("The last run had no such buffer of this type and size"));
  if (n_different == 0)
    return self->name ? g_strdup_printf (_ ("Nothing differs from %s"), self->name)
                      : g_strdup (_ ("Nothing changed since the last run"));
  if (self->name)
    return g_strdup_printf (
        ngettext ("%zu element of %zu differs from %s", "%zu elements of %zu differ from %s", n_different), n_different,
        count, self->name);
  return g_strdup_printf (ngettext ("%zu element of %zu changed since the last run",
                                    "%zu elements of %zu changed since the last run", n_different),
                          n_different, count);
}
