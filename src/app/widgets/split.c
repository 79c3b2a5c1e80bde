#include "app/widgets/split.h"

#define MAX_LEAST_HEIGHT 600

struct _StudioSplit
{
  GtkWidget parent_instance;

  guint turn_idle;
};

G_DEFINE_FINAL_TYPE (StudioSplit, studio_split, GTK_TYPE_WIDGET)

static GtkPaned *
get_paned (gpointer self)
{
  return GTK_PANED (gtk_widget_get_first_child (self));
}

static int
measure_least (gpointer widget, GtkOrientation orientation)
{
  int least;

  gtk_widget_measure (widget, orientation, -1, &least, NULL, NULL, NULL);
  return least;
}

static GtkOrientation
choose_orientation (GtkPaned *paned, int width)
{
  int needed = measure_least (gtk_paned_get_start_child (paned), GTK_ORIENTATION_HORIZONTAL)
               + measure_least (gtk_paned_get_end_child (paned), GTK_ORIENTATION_HORIZONTAL);

  return width > needed ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL;
}

static gboolean
turn (gpointer data)
{
  GtkPaned *paned = get_paned (data);

  STUDIO_SPLIT (data)->turn_idle = 0;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (paned), choose_orientation (paned, gtk_widget_get_width (data)));
  gtk_paned_set_position (paned, -1);
  return G_SOURCE_REMOVE;
}

static void
studio_split_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                      int *minimum_baseline, int *natural_baseline)
{
  GtkPaned *paned = get_paned (widget);
  gboolean is_width = orientation == GTK_ORIENTATION_HORIZONTAL;

  gtk_widget_measure (GTK_WIDGET (paned), orientation, -1, minimum, natural, NULL, NULL);
  /* Stacked panes may ask for more than the screen has, if only for a frame, and the window would stay that tall. */
  if (!is_width)
    *minimum = MIN (*minimum, MAX_LEAST_HEIGHT);
  else
    *minimum = MAX (measure_least (gtk_paned_get_start_child (paned), orientation),
                    measure_least (gtk_paned_get_end_child (paned), orientation));
}

/* A widget must not change its size in the middle of a layout, so for one frame the panes may be cut off. */
static void
studio_split_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  StudioSplit *self = STUDIO_SPLIT (widget);
  GtkPaned *paned = get_paned (self);
  int given = MAX (width, measure_least (paned, GTK_ORIENTATION_HORIZONTAL));

  if (self->turn_idle == 0
      && choose_orientation (paned, width) != gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)))
    self->turn_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, turn, self, NULL);
  gtk_widget_allocate (GTK_WIDGET (paned), given, MAX (height, measure_least (paned, GTK_ORIENTATION_VERTICAL)), -1,
                       NULL);
}

static void
studio_split_dispose (GObject *object)
{
  g_clear_handle_id (&STUDIO_SPLIT (object)->turn_idle, g_source_remove);
  if (get_paned (object))
    gtk_widget_unparent (GTK_WIDGET (get_paned (object)));
  G_OBJECT_CLASS (studio_split_parent_class)->dispose (object);
}

static void
studio_split_class_init (StudioSplitClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_split_dispose;
  widget_class->measure = studio_split_measure;
  widget_class->size_allocate = studio_split_size_allocate;
}

static void
studio_split_init (StudioSplit *self)
{
  g_object_set (self, "hexpand", TRUE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
}
