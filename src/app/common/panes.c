#include "app/common/panes.h"

typedef struct
{
  GtkPaned *paned;
  GSettings *settings;
  char *key;
  int least, most; /* the limits of the position at the last restoring */
  guint restoring; /* an idle source, while the divider is where a change of size has put it */
} Divider;

static int
get_length (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned), gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

static gboolean
restore (gpointer data)
{
  Divider *self = data;
  int wanted = (int) (g_settings_get_double (self->settings, self->key) * get_length (self->paned) + 0.5);

  g_object_get (self->paned, "min-position", &self->least, "max-position", &self->most, NULL);
  gtk_paned_set_position (self->paned, CLAMP (wanted, self->least, self->most));
  self->restoring = 0;
  return G_SOURCE_REMOVE;
}

static void
on_changed (Divider *self)
{
  int length = get_length (self->paned), least, most;

  g_object_get (self->paned, "min-position", &least, "max-position", &most, NULL);
  if (self->restoring || length == 0)
    return;

  /* New limits mean that a layout moved the divider, not the user. That layout must end before it moves again. */
  if (least != self->least || most != self->most)
    self->restoring = g_idle_add_full (G_PRIORITY_HIGH_IDLE, restore, self, NULL);
  else
    g_settings_set_double (self->settings, self->key,
                           CLAMP ((double) gtk_paned_get_position (self->paned) / length, 0, 1));
}

static void
divider_free (gpointer data)
{
  Divider *self = data;

  g_clear_handle_id (&self->restoring, g_source_remove);
  g_object_unref (self->settings);
  g_free (self->key);
  g_free (self);
}

void
panes_remember (GtkPaned *paned, GSettings *settings, const char *key)
{
  Divider *self = g_new (Divider, 1);

  *self = (Divider){ paned, g_object_ref (settings), g_strdup (key) };
  g_object_set_data_full (G_OBJECT (paned), "divider", self, divider_free);
  g_signal_connect_swapped (paned, "notify::max-position", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (on_changed), self);
}
