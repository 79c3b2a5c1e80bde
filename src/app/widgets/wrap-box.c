#include "app/widgets/wrap-box.h"

struct _StudioWrapBox
{
  GtkWidget parent_instance;

  int spacing, row_spacing;
  gboolean is_homogeneous;
};

G_DEFINE_FINAL_TYPE (StudioWrapBox, studio_wrap_box, GTK_TYPE_WIDGET)

enum
{
  PROP_SPACING = 1,
  PROP_ROW_SPACING,
  PROP_HOMOGENEOUS,
};

typedef struct
{
  GtkWidget *widget;
  int least, wanted;
  gboolean expands;
  GtkAllocation place;
} Child;

static GArray *
list_children (StudioWrapBox *self)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (Child));

  for (GtkWidget *each = gtk_widget_get_first_child (GTK_WIDGET (self)); each;
       each = gtk_widget_get_next_sibling (each))
    if (gtk_widget_should_layout (each))
      {
        Child child = { each, .expands = gtk_widget_compute_expand (each, GTK_ORIENTATION_HORIZONTAL) };

        gtk_widget_measure (each, GTK_ORIENTATION_HORIZONTAL, -1, &child.least, &child.wanted, NULL, NULL);
        child.wanted = child.expands ? child.least : child.wanted;
        g_array_append_val (children, child);
      }
  return children;
}

static void
make_columns (StudioWrapBox *self, Child *children, int count, int width)
{
  int widest = 1;

  for (int i = 0; i < count; i++)
    widest = MAX (widest, children[i].wanted);

  int n_columns = CLAMP ((width + self->spacing) / (widest + self->spacing), 1, MAX (count, 1));
  /* Four in three columns would leave one alone, where two and two take as many rows. */
  int n_rows = (count + n_columns - 1) / n_columns;
  n_columns = n_rows == 2 ? (count + 1) / 2 : n_columns;
  for (int i = 0; i < count; i++)
    {
      children[i].wanted = (width + self->spacing) / n_columns - self->spacing;
      children[i].expands = FALSE;
    }
}

/* Places the children from @first on that fit in one row at @y. Returns the first of the next row. */
static Child *
place_row (StudioWrapBox *self, Child *first, const Child *end, int width, int y)
{
  Child *next = first;
  int spare = width + self->spacing, n_expanding = 0, x = 0, height = 0;

  for (; next < end && (next == first || next->wanted + self->spacing <= spare); next++)
    {
      spare -= next->wanted + self->spacing;
      n_expanding += next->expands;
    }
  for (Child *child = first; child < next; child++)
    {
      int own = child->wanted + (spare < 0 ? spare : child->expands ? spare / MAX (n_expanding, 1) : 0), own_height;

      child->place = (GtkAllocation){ x, y, MAX (own, child->least) };
      gtk_widget_measure (child->widget, GTK_ORIENTATION_VERTICAL, child->place.width, NULL, &own_height, NULL, NULL);
      height = MAX (height, own_height);
      x += child->place.width + self->spacing;
    }
  for (Child *child = first; child < next; child++)
    child->place.height = height;
  return next;
}

/* Returns the height. */
static int
place_all (StudioWrapBox *self, GArray *list, int width)
{
  if (list->len == 0)
    return 0;

  Child *children = &g_array_index (list, Child, 0), *end = children + list->len;
  int y = 0;

  if (self->is_homogeneous)
    make_columns (self, children, (int) list->len, width);
  for (Child *row = children; row < end; y += row[-1].place.height + self->row_spacing)
    row = place_row (self, row, end, width, y);
  return y - self->row_spacing;
}

static void
studio_wrap_box_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                         int *minimum_baseline, int *natural_baseline)
{
  StudioWrapBox *self = STUDIO_WRAP_BOX (widget);
  g_autoptr (GArray) children = list_children (self);

  *minimum = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = place_all (self, children, for_size < 0 ? G_MAXINT / 1024 : for_size);
  else
    for (guint i = 0; i < children->len; i++)
      {
        *minimum = MAX (*minimum, g_array_index (children, Child, i).least);
        *natural += g_array_index (children, Child, i).wanted + (i > 0 ? self->spacing : 0);
      }
}

static void
studio_wrap_box_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  g_autoptr (GArray) children = list_children (STUDIO_WRAP_BOX (widget));

  place_all (STUDIO_WRAP_BOX (widget), children, width);
  for (guint i = 0; i < children->len; i++)
    {
      Child *child = &g_array_index (children, Child, i);

      if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
        child->place.x = width - child->place.x - child->place.width;
      gtk_widget_size_allocate (child->widget, &child->place, -1);
    }
}

static GtkSizeRequestMode
studio_wrap_box_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
studio_wrap_box_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  StudioWrapBox *self = STUDIO_WRAP_BOX (object);

  if (id == PROP_HOMOGENEOUS)
    self->is_homogeneous = g_value_get_boolean (value);
  else
    *(id == PROP_SPACING ? &self->spacing : &self->row_spacing) = g_value_get_int (value);
}

static void
studio_wrap_box_dispose (GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object)));)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (studio_wrap_box_parent_class)->dispose (object);
}

static void
studio_wrap_box_class_init (StudioWrapBoxClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY;

  object_class->set_property = studio_wrap_box_set_property;
  object_class->dispose = studio_wrap_box_dispose;
  widget_class->measure = studio_wrap_box_measure;
  widget_class->size_allocate = studio_wrap_box_size_allocate;
  widget_class->get_request_mode = studio_wrap_box_get_request_mode;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  g_object_class_install_property (object_class, PROP_SPACING,
                                   g_param_spec_int ("spacing", NULL, NULL, 0, G_MAXINT16, 6, flags));
  g_object_class_install_property (object_class, PROP_ROW_SPACING,
                                   g_param_spec_int ("row-spacing", NULL, NULL, 0, G_MAXINT16, 4, flags));
  g_object_class_install_property (object_class, PROP_HOMOGENEOUS,
                                   g_param_spec_boolean ("homogeneous", NULL, NULL, FALSE, flags));
}

static void
studio_wrap_box_init (StudioWrapBox *self)
{
}
