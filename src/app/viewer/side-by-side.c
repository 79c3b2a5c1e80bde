#include "app/viewer/side-by-side.h"

#include <adwaita.h>

#define N_PANES (1 + MAX_COMPANIONS)

typedef struct
{
  GtkWidget *box, *heading;
  GtkLabel *caption, *readout;
  AdwBin *bin;
  GBinding *binding; /* of @readout */

  /* One buffer is completed at a time, so that fast results do not pile up. */
  gboolean is_completing, is_wanted;
  Companion next;
} Pane;

struct _StudioSideBySide
{
  GtkBox parent_instance;

  Pane panes[N_PANES];
  gboolean is_following;
};

G_DEFINE_FINAL_TYPE (StudioSideBySide, studio_side_by_side, GTK_TYPE_BOX)

static StudioView *
get_view (const Pane *pane)
{
  return pane->bin ? STUDIO_VIEW (adw_bin_get_child (pane->bin)) : NULL;
}

static void
lead (StudioSideBySide *self, StudioView *leader)
{
  if (self->is_following || STUDIO_VIEW_GET_CLASS (leader)->follow == NULL)
    return;

  self->is_following = TRUE;
  for (guint i = 0; i < N_PANES; i++)
    {
      StudioView *view = get_view (&self->panes[i]);
      if (view && view != leader && G_OBJECT_TYPE (view) == G_OBJECT_TYPE (leader))
        STUDIO_VIEW_GET_CLASS (view)->follow (view, leader);
    }
  self->is_following = FALSE;
}

static void
set_view (StudioSideBySide *self, Pane *pane, StudioView *view)
{
  if (view == get_view (pane))
    return;
  if (get_view (pane))
    g_signal_handlers_disconnect_by_func (get_view (pane), lead, self);
  g_clear_pointer (&pane->binding, g_binding_unbind);
  adw_bin_set_child (pane->bin, GTK_WIDGET (view));
  if (view == NULL)
    return;
  pane->binding = g_object_bind_property (view, "readout", pane->readout, "label", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (view, "moved", G_CALLBACK (lead), self);
}

static void complete_next (StudioSideBySide *self, Pane *pane);

static void
on_completed (StudioSideBySide *self, Pane *pane, GAsyncResult *result)
{
  g_autoptr (ShownBuffer) shown = shown_buffer_complete_finish (result);
  StudioView *first = get_view (&self->panes[0]), *view = get_view (pane);

  pane->is_completing = FALSE;
  if (first && pane->is_wanted)
    {
      if (view == NULL || G_OBJECT_TYPE (view) != G_OBJECT_TYPE (first))
        view = g_object_new (G_OBJECT_TYPE (first), NULL);
      self->is_following = TRUE;
      studio_view_set_compared_buffer (view, &shown->buffer, NULL, shown->buffer.data != shown->data);
      set_view (self, pane, view);
      self->is_following = FALSE;
      lead (self, first);
    }
  complete_next (self, pane);
}

static void
on_pane_completed (GObject *box, GAsyncResult *result, gpointer unused)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (box));

  for (guint i = 1; parent && i < N_PANES; i++)
    if (STUDIO_SIDE_BY_SIDE (parent)->panes[i].box == GTK_WIDGET (box))
      on_completed (STUDIO_SIDE_BY_SIDE (parent), &STUDIO_SIDE_BY_SIDE (parent)->panes[i], result);
}

static void
complete_next (StudioSideBySide *self, Pane *pane)
{
  if (pane->is_completing || pane->next.shown == NULL)
    return;
  pane->is_completing = TRUE;
  shown_buffer_complete_async (g_steal_pointer (&pane->next.shown), pane->next.as_difference, pane->box,
                               on_pane_completed);
}

void
studio_side_by_side_show (StudioSideBySide *self, StudioView *view, const char *caption, const Companion *companions,
                          guint count)
{
  set_view (self, &self->panes[0], view);
  gtk_label_set_text (self->panes[0].caption, caption ?: "");
  gtk_widget_set_visible (self->panes[0].heading, count > 0);
  for (guint i = 0; i < MAX_COMPANIONS; i++)
    {
      Pane *pane = &self->panes[i + 1];

      g_clear_pointer (&pane->next.shown, shown_buffer_free);
      pane->is_wanted = i < count;
      gtk_widget_set_visible (pane->box, pane->is_wanted);
      if (!pane->is_wanted)
        {
          set_view (self, pane, NULL);
          continue;
        }
      pane->next = companions[i];
      gtk_label_set_text (pane->caption, companions[i].caption);
      complete_next (self, pane);
    }
  g_object_notify (G_OBJECT (self), "view");
}

static void
studio_side_by_side_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, get_view (&STUDIO_SIDE_BY_SIDE (object)->panes[0]));
}

static void
studio_side_by_side_dispose (GObject *object)
{
  for (guint i = 0; i < N_PANES; i++)
    {
      Pane *pane = &STUDIO_SIDE_BY_SIDE (object)->panes[i];

      set_view (STUDIO_SIDE_BY_SIDE (object), pane, NULL);
      g_clear_pointer (&pane->next.shown, shown_buffer_free);
      pane->bin = NULL;
    }
  G_OBJECT_CLASS (studio_side_by_side_parent_class)->dispose (object);
}

static void
studio_side_by_side_class_init (StudioSideBySideClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = studio_side_by_side_get_property;
  G_OBJECT_CLASS (klass)->dispose = studio_side_by_side_dispose;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_object ("view", NULL, NULL, STUDIO_TYPE_VIEW, G_PARAM_READABLE));
}

static void
studio_side_by_side_init (StudioSideBySide *self)
{
  g_object_set (self, "homogeneous", TRUE, "spacing", 6, NULL);
  for (guint i = 0; i < N_PANES; i++)
    {
      Pane *pane = &self->panes[i];

      pane->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", i == 0, NULL);
      pane->heading = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", i > 0,
                                    "css-classes", (const char *[]){ "pane-heading", NULL }, NULL);
      pane->caption = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "css-classes",
                                    (const char *[]){ "heading", NULL }, NULL);
      pane->readout = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START, "css-classes",
                                    (const char *[]){ "caption", "numeric", NULL }, NULL);
      pane->bin = g_object_new (ADW_TYPE_BIN, "vexpand", TRUE, "hexpand", TRUE, NULL);
      gtk_box_append (GTK_BOX (pane->heading), GTK_WIDGET (pane->caption));
      gtk_box_append (GTK_BOX (pane->heading), GTK_WIDGET (pane->readout));
      gtk_box_append (GTK_BOX (pane->box), pane->heading);
      gtk_box_append (GTK_BOX (pane->box), GTK_WIDGET (pane->bin));
      gtk_box_append (GTK_BOX (self), pane->box);
    }
}
