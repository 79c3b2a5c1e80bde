#include "app/widgets/steady-bin.h"

struct _StudioSteadyBin
{
  AdwBin parent_instance;

  int width;  /* 0 until it has been laid out */
  int height; /* that it last asked for */
  guint resize_idle;
};

G_DEFINE_FINAL_TYPE (StudioSteadyBin, studio_steady_bin, ADW_TYPE_BIN)

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural, int *minimum_baseline,
         int *natural_baseline)
{
  StudioSteadyBin *self = STUDIO_STEADY_BIN (widget);
  GtkWidget *child = gtk_widget_get_first_child (widget);

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;
  gtk_widget_measure (child, orientation, MAX (*minimum, self->width ?: *natural), minimum, natural, NULL, NULL);
  self->height = *minimum;
}

static void
resize (gpointer self)
{
  STUDIO_STEADY_BIN (self)->resize_idle = 0;
  gtk_widget_queue_resize (self);
}

/* A widget must not change its size in the middle of a layout, so for one frame the child may be cut off. */
static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  StudioSteadyBin *self = STUDIO_STEADY_BIN (widget);
  GtkWidget *child = gtk_widget_get_first_child (widget);
  int needed;

  self->width = width;
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &needed, NULL, NULL, NULL);
  if (needed != self->height && self->resize_idle == 0)
    self->resize_idle = g_idle_add_once (resize, self);
  gtk_widget_allocate (child, width, MAX (height, needed), -1, NULL);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void
studio_steady_bin_dispose (GObject *object)
{
  g_clear_handle_id (&STUDIO_STEADY_BIN (object)->resize_idle, g_source_remove);
  G_OBJECT_CLASS (studio_steady_bin_parent_class)->dispose (object);
}

static void
studio_steady_bin_class_init (StudioSteadyBinClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = studio_steady_bin_dispose;
}

static void
studio_steady_bin_init (StudioSteadyBin *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), gtk_custom_layout_new (get_request_mode, measure, allocate));
}
