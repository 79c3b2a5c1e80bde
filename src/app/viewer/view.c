#include "app/viewer/view.h"

#include <glib/gi18n.h>

typedef struct
{
  ResultBuffer buffer;
  Array *other;
  gboolean is_difference;
  char *readout;
  GtkWidget *controls;
} StudioViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (StudioView, studio_view, GTK_TYPE_WIDGET)

static GParamSpec *readout_property;
static guint moved_signal;

static const char *
get_readout (StudioView *self)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);

  return priv->readout ? priv->readout : "";
}

static void
clear_buffer (ResultBuffer *buffer)
{
  g_clear_pointer (&buffer->name, g_free);
  g_clear_pointer (&buffer->data, array_unref);
}

static void
describe (StudioView *self)
{
  const ResultBuffer *buffer = studio_view_get_buffer (self);
  const char *readout = get_readout (self);
  /* Translators: %s is a buffer's name. */
  g_autofree char *text = *readout || buffer->name == NULL
                              ? g_strdup (readout)
                              : g_strdup_printf (_ ("The values of %s. The arrow keys read them."), buffer->name);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

void
studio_view_set_compared_buffer (StudioView *self, const ResultBuffer *buffer, Array *other, gboolean is_difference)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);
  ResultBuffer old = priv->buffer;
  g_autoptr (Array) old_other = priv->other;

  priv->other = other ? array_ref (other) : NULL;
  priv->is_difference = is_difference;
  priv->buffer = *buffer;
  priv->buffer.name = g_strdup (buffer->name);
  array_ref (buffer->data);
  STUDIO_VIEW_GET_CLASS (self)->buffer_changed (self);
  describe (self);
  clear_buffer (&old);
}

void
studio_view_set_buffer (StudioView *self, const ResultBuffer *buffer)
{
  studio_view_set_compared_buffer (self, buffer, NULL, FALSE);
}

gboolean
studio_view_shows_difference (StudioView *self)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);

  return priv->is_difference;
}

const Array *
studio_view_get_other (StudioView *self)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);

  return priv->other;
}

const ResultBuffer *
studio_view_get_buffer (StudioView *self)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);

  return &priv->buffer;
}

GtkWidget *
studio_view_get_controls (StudioView *self)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);

  return priv->controls;
}

void
studio_view_set_readout (StudioView *self, const char *readout)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (self);

  if (g_strcmp0 (priv->readout, readout) != 0)
    {
      g_free (priv->readout);
      priv->readout = g_strdup (readout);
      describe (self);
      g_object_notify_by_pspec (G_OBJECT (self), readout_property);
    }
  g_signal_emit (self, moved_signal, 0);
}

char *
studio_view_name_element (StudioView *self, gsize index)
{
  const ResultBuffer *buffer = studio_view_get_buffer (self);
  const Shape *shape = &buffer->data->shape;
  GString *name = g_string_new (buffer->name);
  gsize stride = buffer->data->count;

  for (guint axis = 0; axis < shape->rank; axis++)
    {
      stride /= shape->sizes[axis];
      g_string_append_printf (name, "[%zu]", index / stride);
      index %= stride;
    }
  return g_string_free (name, FALSE);
}

/* GTK 4.8 leaves buttons insensitive once their box has been out of the window, until their actions come anew. */
static void
offer_actions (GtkWidget *controls, GActionGroup *actions)
{
  gtk_widget_insert_action_group (controls, "view", actions);
}

static void
studio_view_constructed (GObject *object)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (STUDIO_VIEW (object));
  StudioViewClass *class = STUDIO_VIEW_GET_CLASS (object);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (class->controls_resource);

  G_OBJECT_CLASS (studio_view_parent_class)->constructed (object);

  priv->controls = GTK_WIDGET (g_object_ref (gtk_builder_get_object (builder, "controls")));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), class->actions, class->n_actions, object);
  gtk_widget_insert_action_group (GTK_WIDGET (object), "view", G_ACTION_GROUP (actions));
  g_signal_connect_object (priv->controls, "map", G_CALLBACK (offer_actions), actions, 0);
}

static void
studio_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, get_readout (STUDIO_VIEW (object)));
}

static void
studio_view_finalize (GObject *object)
{
  StudioViewPrivate *priv = studio_view_get_instance_private (STUDIO_VIEW (object));

  clear_buffer (&priv->buffer);
  g_clear_pointer (&priv->other, array_unref);
  g_free (priv->readout);
  g_object_unref (priv->controls);
  G_OBJECT_CLASS (studio_view_parent_class)->finalize (object);
}

static void
studio_view_class_init (StudioViewClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->constructed = studio_view_constructed;
  object_class->get_property = studio_view_get_property;
  object_class->finalize = studio_view_finalize;

  readout_property = g_param_spec_string ("readout", NULL, NULL, "", G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, readout_property);
  moved_signal = g_signal_new ("moved", STUDIO_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_view_init (StudioView *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
