#include "app/learn/range-diagram.h"

#include <glib/gi18n.h>

#include "app/charts/chart.h"

/* The side of a work-item's square, in pixels. */
#define LEAST_CELL 6
#define MOST_CELL 28

struct _StudioRangeDiagram
{
  GtkWidget parent_instance;

  Range global, local, offset;
  gsize picked; /* a work-item's place, with the first dimension running fastest */
  gboolean has_pick;
  double pointer_x, pointer_y;
  gsize left, top; /* the first column and row in view */
};

G_DEFINE_FINAL_TYPE (StudioRangeDiagram, studio_range_diagram, GTK_TYPE_WIDGET)

/* One dimension wraps into rows; the planes of three lie one below another. */
typedef struct
{
  gsize cell, columns, rows, columns_in_view, rows_in_view;
} Grid;

static guint described_signal;

static gsize
count_items (StudioRangeDiagram *self)
{
  return self->global.dimensions ? range_get_count (&self->global) : 0;
}

static Grid
lay_out (StudioRangeDiagram *self)
{
  gsize count = MAX (count_items (self), 1), group = self->local.dimensions ? self->local.sizes[0] : 1;
  Grid grid;

  for (grid.cell = MOST_CELL;; grid.cell--)
    {
      grid.columns_in_view = MAX (gtk_widget_get_width (GTK_WIDGET (self)) / grid.cell, 1);
      grid.rows_in_view = MAX (gtk_widget_get_height (GTK_WIDGET (self)) / grid.cell, 1);
      grid.columns = self->global.dimensions > 1 ? self->global.sizes[0] : grid.columns_in_view;
      if (self->global.dimensions == 1 && group <= grid.columns)
        grid.columns -= grid.columns % group;
      grid.rows = (count - 1) / grid.columns + 1;
      if (grid.cell == LEAST_CELL || (grid.columns <= grid.columns_in_view && grid.rows <= grid.rows_in_view))
        return grid;
    }
}

/* The work-item at @column and @row of the view. */
static gboolean
find_item (StudioRangeDiagram *self, const Grid *grid, gsize column, gsize row, gsize *item)
{
  *item = (self->top + row) * grid->columns + self->left + column;
  return column < grid->columns_in_view && row < grid->rows_in_view && self->left + column < grid->columns
         && *item < count_items (self);
}

typedef struct
{
  Range global, group, local;
} Ids;

static Ids
get_ids (StudioRangeDiagram *self, gsize item)
{
  Ids ids = { self->global, self->global, self->global };

  for (guint i = 0; i < self->global.dimensions; i++)
    {
      gsize place = item % self->global.sizes[i];
      gsize size = i < self->local.dimensions ? self->local.sizes[i] : self->global.sizes[i];

      ids.global.sizes[i] = place + (i < self->offset.dimensions ? self->offset.sizes[i] : 0);
      ids.group.sizes[i] = place / size;
      ids.local.sizes[i] = place % size;
      item /= self->global.sizes[i];
    }
  return ids;
}

static char *
describe_item (StudioRangeDiagram *self)
{
  Ids ids = get_ids (self, self->picked);
  g_autofree char *global = range_to_string (&ids.global), *group = range_to_string (&ids.group),
                  *local = range_to_string (&ids.local);

  return self->local.dimensions ? g_strdup_printf (_ ("Global id %s · group id %s · local id %s"), global, group, local)
                                : g_strdup_printf (_ ("Global id %s"), global);
}

static char *
describe_sizes (StudioRangeDiagram *self)
{
  if (count_items (self) == 0)
    return g_strdup (_ ("The range appears once the kernel builds."));

  g_autofree char *global = range_to_string (&self->global);
  if (self->local.dimensions == 0)
    return g_strdup_printf (_ ("Global size %s · the driver picks the groups"), global);

  g_autofree char *local = range_to_string (&self->local);
  return g_strdup_printf (_ ("Global size %s · local size %s"), global, local);
}

static void
pick (StudioRangeDiagram *self, gboolean has_pick, gsize item)
{
  self->has_pick = has_pick;
  self->picked = has_pick ? item : 0;

  g_autofree char *text = has_pick ? describe_item (self) : describe_sizes (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  g_signal_emit (self, described_signal, 0, text);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A line before and above each group, so that the groups do not differ by colour alone. */
static void
draw_borders (StudioRangeDiagram *self, const Chart *chart, const Ids *ids, double x, double y, double side)
{
  GdkRGBA ink = chart_get_ink (chart, 0.8f);

  if (ids->local.sizes[0] == 0)
    chart_fill (chart, ink, x - 1, y - 1, 2, side + 1);
  if (self->global.dimensions > 1 && ids->local.sizes[1] == 0)
    chart_fill (chart, ink, x - 1, y - 1, side + 1, 2);
}

static void
draw_item (StudioRangeDiagram *self, const Chart *chart, gsize item, double x, double y, double side)
{
  Ids ids = get_ids (self, item), picked = get_ids (self, self->picked);
  gboolean is_in_group = self->has_pick && self->local.dimensions;
  guint series = 0;

  for (guint i = 0; i < self->global.dimensions; i++)
    {
      series += (guint) (ids.group.sizes[i] % 6) * (i + 1);
      is_in_group &= ids.group.sizes[i] == picked.group.sizes[i];
    }

  GdkRGBA color = color_of_series (series % 6);
  color.alpha = is_in_group ? 0.8f : 0.45f;
  chart_fill (chart, color, x, y, side, side);
  if (self->local.dimensions)
    draw_borders (self, chart, &ids, x, y, side);
  if (self->has_pick && item == self->picked)
    {
      GdkRGBA ink = chart_get_ink (chart, 1);
      GskRoundedRect outline = GSK_ROUNDED_RECT_INIT ((float) x, (float) y, (float) side, (float) side);
      gtk_snapshot_append_border (chart->snapshot, &outline, (float[]){ 2, 2, 2, 2 },
                                  (GdkRGBA[]){ ink, ink, ink, ink });
    }

  if (self->global.dimensions == 1 && side >= 18)
    {
      g_autofree char *id = range_to_string (&ids.global);
      if (chart_measure_text (chart->widget, id) <= side)
        chart_draw_text (chart, id, x + side / 2, y + side / 2, 0.5);
    }
}

static void
studio_range_diagram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioRangeDiagram *self = STUDIO_RANGE_DIAGRAM (widget);
  Chart chart = { widget, snapshot };
  Grid grid = lay_out (self);
  gsize item;

  for (gsize row = 0; row < grid.rows_in_view; row++)
    for (gsize column = 0; find_item (self, &grid, column, row, &item); column++)
      draw_item (self, &chart, item, (double) (column * grid.cell), (double) (row * grid.cell), (double) grid.cell - 1);

  /* Bars along the edges tell which part of a larger range is in view. */
  double width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  double per_row = height / (double) grid.rows, per_column = width / (double) grid.columns;
  if (grid.rows > grid.rows_in_view)
    chart_fill (&chart, chart_get_ink (&chart, 0.6f), width + 2, per_row * (double) self->top, 3,
                MAX (per_row * (double) grid.rows_in_view, 4));
  if (grid.columns > grid.columns_in_view)
    chart_fill (&chart, chart_get_ink (&chart, 0.6f), per_column * (double) self->left, height + 1,
                MAX (per_column * (double) grid.columns_in_view, 4), 3);
}

static void
on_motion (StudioRangeDiagram *self, double x, double y)
{
  /* GTK repeats the last motion after a layout, which must not undo a choice made by key. */
  if (x == self->pointer_x && y == self->pointer_y)
    return;
  self->pointer_x = x;
  self->pointer_y = y;
  Grid grid = lay_out (self);
  gsize item = 0;
  gboolean found = x >= 0 && y >= 0 && find_item (self, &grid, (gsize) x / grid.cell, (gsize) y / grid.cell, &item);

  pick (self, found, item);
}

static void
on_leave (StudioRangeDiagram *self)
{
  self->pointer_x = -1;
  pick (self, FALSE, 0);
}

/* The first of @in_view places, moved as little as it takes to include @place. */
static gsize
follow (gsize first, gsize in_view, gsize place)
{
  return place < first ? place : place >= first + in_view ? place - in_view + 1 : first;
}

static gboolean
on_key (StudioRangeDiagram *self, guint key)
{
  Grid grid = lay_out (self);
  gsize count = count_items (self), item = self->picked;
  gsize stride = key == GDK_KEY_Left || key == GDK_KEY_Right          ? 1
                 : key == GDK_KEY_Up || key == GDK_KEY_Down           ? grid.columns
                 : key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down ? grid.columns * grid.rows_in_view
                 : key == GDK_KEY_Home || key == GDK_KEY_End          ? count
                                                                      : 0;

  if (count == 0 || stride == 0)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Up || key == GDK_KEY_Page_Up || key == GDK_KEY_Home)
    item -= MIN (stride, item);
  else if (self->has_pick || key == GDK_KEY_End)
    item += MIN (stride, count - 1 - item);

  self->left = follow (self->left, grid.columns_in_view, item % grid.columns);
  self->top = follow (self->top, grid.rows_in_view, item / grid.columns);
  pick (self, TRUE, item);
  return GDK_EVENT_STOP;
}

static void
studio_range_diagram_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  StudioRangeDiagram *self = STUDIO_RANGE_DIAGRAM (widget);
  Grid grid = lay_out (self);

  self->left = MIN (self->left, grid.columns - MIN (grid.columns, grid.columns_in_view));
  self->top = MIN (self->top, grid.rows - MIN (grid.rows, grid.rows_in_view));
}

static void
studio_range_diagram_class_init (StudioRangeDiagramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = studio_range_diagram_snapshot;
  widget_class->size_allocate = studio_range_diagram_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "rangediagram");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  described_signal = g_signal_new ("described", STUDIO_TYPE_RANGE_DIAGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
studio_range_diagram_init (StudioRangeDiagram *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new (), *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (gtk_widget_grab_focus), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
}

static gboolean
is_same (const Range *a, const Range *b)
{
  return a->dimensions == b->dimensions && memcmp (a->sizes, b->sizes, a->dimensions * sizeof (gsize)) == 0;
}

void
studio_range_diagram_show (StudioRangeDiagram *self, const PlanStep *step)
{
  static const PlanStep none;

  step = step ? step : &none;
  if (!is_same (&self->global, &step->global) || !is_same (&self->local, &step->local))
    {
      self->left = self->top = 0;
      self->has_pick = FALSE;
    }
  self->global = step->global;
  self->local = step->local;
  self->offset = step->offset;
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, count_items (self) == 1 ? MOST_CELL : 3 * MOST_CELL);
  pick (self, self->has_pick, self->picked);
}
