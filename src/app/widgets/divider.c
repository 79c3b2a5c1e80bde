#include "app/widgets/divider.h"

struct Divider
{
  GtkPaned *paned;
  GSettings *settings;
  const char *keys[2]; /* by orientation */
  int least, most;     /* the limits of the position at the last restoring */
  int restored;        /* the position after it, or -1 once the user has moved the divider */
  gboolean is_restoring, is_folded;
  double ceiling;        /* of the first pane's share, for now */
  gboolean is_overruled; /* the user has moved the divider since the ceiling was set */
};

static int
get_length (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

static const char *
get_key (Divider *self)
{
  return self->keys[gtk_orientable_get_orientation (GTK_ORIENTABLE (self->paned))];
}

static void
restore (Divider *self, int length)
{
  double share = MIN (g_settings_get_double (self->settings, get_key (self)), self->is_overruled ? 1 : self->ceiling);
  int wanted = self->is_folded ? self->most : (int) (share * length + 0.5);

  self->is_restoring = TRUE;
  gtk_paned_set_position (self->paned, CLAMP (wanted, self->least, self->most));
  self->restored = gtk_paned_get_position (self->paned);
  self->is_restoring = FALSE;
}

static void
on_changed (Divider *self)
{
  int length = get_length (self->paned), least, most;

  g_object_get (self->paned, "min-position", &least, "max-position", &most, NULL);
  if (self->is_restoring || length == 0)
    return;

  /* New limits mean that a layout moved the divider, not the user. It is put back within that layout, since GTK may
   * skip a later one while the window changes size. */
  if (least != self->least || most != self->most || self->is_folded)
    {
      self->least = least;
      self->most = most;
      restore (self, length);
    }
  else if (gtk_paned_get_position (self->paned) != self->restored)
    {
      self->restored = -1;
      self->is_overruled = TRUE;
      g_settings_set_double (self->settings, get_key (self),
                             CLAMP ((double) gtk_paned_get_position (self->paned) / length, 0, 1));
    }
}

static void
divider_free (gpointer data, GClosure *closure)
{
  Divider *self = data;

  g_object_unref (self->settings);
  g_free (self);
}

Divider *
divider_remember (GtkPaned *paned, GSettings *settings, const char *width_key, const char *height_key)
{
  Divider *self = g_new (Divider, 1);

  *self = (Divider){ paned, g_object_ref (settings), { width_key, height_key }, .ceiling = 1 };
  g_signal_connect_swapped (paned, "notify::max-position", G_CALLBACK (on_changed), self);
  g_signal_connect_data (paned, "notify::position", G_CALLBACK (on_changed), self, divider_free, G_CONNECT_SWAPPED);
  return self;
}

void
divider_make_room (Divider *self, double share)
{
  if (self->ceiling == 1 - share)
    return;

  self->ceiling = 1 - share;
  self->is_overruled = FALSE;
  if (get_length (self->paned) > 0)
    restore (self, get_length (self->paned));
}

/* The child's new least size then changes the limits, and so moves the divider. */
void
divider_set_folded (Divider *self, gboolean is_folded)
{
  self->is_folded = is_folded;
}
