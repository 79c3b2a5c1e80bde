#include "app/viewer/companions.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT (MAX_COMPANIONS == 2);

void
companions_clear (Companions *self)
{
  for (guint i = 0; i < 2; i++)
    {
      g_clear_pointer (&self->names[i], g_free);
      g_clear_pointer (&self->captions[i], g_free);
    }
}

void
companions_toggle (Companions *self, const char *name)
{
  gboolean is_first = g_strcmp0 (self->names[0], name) == 0;

  if (g_strcmp0 (self->names[1], name) == 0)
    {
      g_clear_pointer (&self->names[1], g_free);
      return;
    }
  if (is_first || self->names[1])
    {
      g_free (self->names[0]);
      self->names[0] = g_steal_pointer (&self->names[1]);
    }
  if (!is_first)
    self->names[self->names[0] != NULL] = g_strdup (name);
}

void
companions_compare (Companions *self, const char *const *captions)
{
  companions_clear (self);
  for (guint i = 0; i < 2; i++)
    self->captions[i] = g_strdup (captions[i]);
}

/* The same buffer with other values, which completing it then gives their statistics. */
static ShownBuffer *
make_like (const ShownBuffer *shown, Array *data, Array *other)
{
  ShownBuffer *like = shown_buffer_new (&shown->buffer, &(Slice){ 0 }, NULL);

  array_unref (like->data);
  like->data = array_ref (data);
  like->other = other ? array_ref (other) : NULL;
  return like;
}

void
companions_show (const Companions *self, StudioSideBySide *panes, StudioView *view, const Result *result,
                 const ShownBuffer *shown, const Slice *slice)
{
  Companion list[MAX_COMPANIONS];
  gboolean compares = self->captions[0] && shown->other && shown->buffer.data == shown->data;
  guint count = 0;

  if (compares)
    {
      list[count++] = (Companion){ self->captions[1], make_like (shown, shown->other, NULL) };
      list[count++] = (Companion){ _ ("Difference"), make_like (shown, shown->data, shown->other), TRUE };
    }
  for (guint i = 0; !compares && i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      if ((g_strcmp0 (buffer->name, self->names[0]) == 0 || g_strcmp0 (buffer->name, self->names[1]) == 0)
          && !g_str_equal (buffer->name, shown->buffer.name))
        list[count++] = (Companion){ buffer->name, shown_buffer_new (buffer, slice, NULL) };
    }
  studio_side_by_side_show (panes, view, compares ? self->captions[0] : shown->buffer.name, list, count);
}
