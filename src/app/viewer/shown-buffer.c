#include "app/viewer/shown-buffer.h"

#include <glib/gi18n.h>

#include "array/difference.h"
#include "array/search.h"
#include "base/tasks.h"

typedef struct
{
  Array *array, *other;
  gboolean backwards;
  gsize position;
} Search;

ShownBuffer *
shown_buffer_new (const ResultBuffer *buffer, const Slice *slice, Array *other)
{
  ShownBuffer *self = g_new0 (ShownBuffer, 1);

  self->data = array_slice (buffer->data, slice, &self->error);
  if (!self->data)
    self->data = array_ref (buffer->data);
  if (other)
    self->other = self->error ? array_ref (other) : array_slice (other, slice, NULL);
  self->buffer = *buffer;
  self->buffer.name = g_strdup (buffer->name);
  array_ref (buffer->data);
  return self;
}

void
shown_buffer_free (ShownBuffer *self)
{
  g_free (self->buffer.name);
  array_unref (self->buffer.data);
  array_unref (self->data);
  g_clear_pointer (&self->other, array_unref);
  g_clear_error (&self->error);
  g_free (self);
}

char *
shown_buffer_describe_statistics (const ShownBuffer *self)
{
  const Statistics *statistics = &self->buffer.statistics;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *nan = g_strdup_printf (_ ("NaN %zu"), statistics->n_nan);
  g_autofree char *inf = g_strdup_printf (_ ("infinite %zu"), statistics->n_inf);
  char mean[G_ASCII_DTOSTR_BUF_SIZE], deviation[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *range = g_strdup_printf (_ ("min %s   max %s   mean %s"), statistics->min_text, statistics->max_text,
                                            g_ascii_formatd (mean, sizeof mean, "%.7g", statistics->mean));
  g_autofree char *spread =
      g_strconcat ("σ ", g_ascii_formatd (deviation, sizeof deviation, "%.4g", statistics->deviation), NULL);

  /* The counts come first, since a narrow window cuts off the end. */
  if (statistics->n_nan > 0)
    g_strv_builder_add (builder, nan);
  if (statistics->n_inf > 0)
    g_strv_builder_add (builder, inf);
  if (statistics->n_finite > 0)
    g_strv_builder_add_many (builder, range, spread, NULL);

  g_auto (GStrv) parts = g_strv_builder_end (builder);
  return g_strjoinv ("   ", parts);
}

static void
complete (GTask *task, ShownBuffer *self, gboolean as_difference)
{
  g_autoptr (Array) shown = NULL;

  if (self->other)
    self->n_different = difference_count (self->data, self->other);
  if (self->other && as_difference)
    shown = difference_compute (self->data, self->other, self->error ? NULL : &self->error);
  if (!shown)
    shown = array_ref (self->data);
  if (shown != self->buffer.data)
    {
      array_unref (self->buffer.data);
      self->buffer.data = g_steal_pointer (&shown);
      statistics_compute (self->buffer.data, &self->buffer.statistics);
    }
  g_task_return_pointer (task, self, (GDestroyNotify) shown_buffer_free);
}

static void
complete_as_values (GTask *task, gpointer source, gpointer self, GCancellable *cancellable)
{
  complete (task, self, FALSE);
}

static void
complete_as_difference (GTask *task, gpointer source, gpointer self, GCancellable *cancellable)
{
  complete (task, self, TRUE);
}

void
shown_buffer_complete_async (ShownBuffer *self, gboolean as_difference, gpointer source, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, NULL);

  g_task_set_task_data (task, self, NULL);
  task_run_in_thread (task, as_difference ? complete_as_difference : complete_as_values);
}

ShownBuffer *
shown_buffer_complete_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  array_unref (search->array);
  g_clear_pointer (&search->other, array_unref);
  g_free (search);
}

static void
run_search (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  gboolean found = array_search (search->array, search->other, search->backwards, &search->position, cancellable);

  g_task_return_int (task, found ? (gssize) search->position : -1);
}

void
shown_buffer_search_async (const ShownBuffer *self, gboolean for_difference, gboolean backwards, gsize position,
                           gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, NULL);
  Search *search = g_new (Search, 1);

  *search = (Search){ array_ref (for_difference ? self->data : self->buffer.data),
                      for_difference ? array_ref (self->other) : NULL, backwards, position };
  g_task_set_task_data (task, search, search_free);
  task_run_in_thread (task, run_search);
}

gssize
shown_buffer_search_finish (GAsyncResult *result)
{
  return g_task_propagate_int (G_TASK (result), NULL);
}
