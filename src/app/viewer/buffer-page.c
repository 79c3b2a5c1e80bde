#include "app/viewer/buffer-page.h"

#include <glib/gi18n.h>

#include "app/viewer/histogram-view.h"
#include "app/viewer/image-view.h"
#include "app/viewer/plot-view.h"
#include "app/viewer/table-view.h"

/* A buffer starts in the last view that suits it, or else in the first. */
const ViewKind view_kinds[] = {
  { "table", N_ ("Table"), studio_table_view_get_type },
  { "plot", N_ ("Plot"), studio_plot_view_get_type },
  { "image", N_ ("Image"), studio_image_view_get_type, studio_image_view_suits },
  { "histogram", N_ ("Histogram"), studio_histogram_view_get_type },
};

void
buffer_page_free (BufferPage *self)
{
  for (guint kind = 0; kind < N_VIEW_KINDS; kind++)
    g_clear_object (&self->views[kind]);
  g_free (self);
}

void
buffer_page_choose (BufferPage *self, const char *id)
{
  for (guint kind = 0; kind < N_VIEW_KINDS; kind++)
    if (g_str_equal (view_kinds[kind].id, id))
      self->chosen_kind = view_kinds[kind].id;
}

static guint
choose_kind (const BufferPage *self, const Array *array)
{
  for (guint kind = N_VIEW_KINDS - 1; kind > 0; kind--)
    if (self->chosen_kind ? self->chosen_kind == view_kinds[kind].id
                          : view_kinds[kind].suits && view_kinds[kind].suits (array))
      return kind;
  return 0;
}

guint
buffer_page_show (BufferPage *self, const ShownBuffer *shown)
{
  guint kind = choose_kind (self, shown->buffer.data);
  gboolean is_difference = shown->buffer.data != shown->data;
  Array *other = is_difference ? NULL : shown->other;

  if (!self->views[kind])
    self->views[kind] = g_object_ref_sink (g_object_new (view_kinds[kind].get_type (), NULL));
  for (guint each = 0; each < N_VIEW_KINDS; each++)
    if (self->views[each]
        && (studio_view_get_buffer (self->views[each])->data != shown->buffer.data
            || studio_view_get_other (self->views[each]) != other))
      studio_view_set_compared_buffer (self->views[each], &shown->buffer, other, is_difference);
  return kind;
}

void
buffer_page_set_buffer (BufferPage *self, const ResultBuffer *buffer)
{
  for (guint kind = 0; kind < N_VIEW_KINDS; kind++)
    if (self->views[kind])
      studio_view_set_buffer (self->views[kind], buffer);
}
