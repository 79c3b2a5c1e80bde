#include "app/tune/heat-map.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/charts/chart.h"
#include "app/tune/map-axes.h"
#include "app/tune/trials.h"

#define GAP 8
#define BAR_SPACE 40
#define FAILED_COLOR 0xe01b24

struct _StudioHeatMap
{
  GtkBox parent_instance;

  GtkDropDown *across, *up;
  GtkStringList *labels;
  GtkWidget *area; /* an empty place, on which the map is drawn */
  GtkLabel *readout;
  guint column, row; /* the cell that the keys are on */

  GPtrArray *trials;
  TuneSpace *space;
  GPtrArray *map_axes;
};

G_DEFINE_FINAL_TYPE (StudioHeatMap, studio_heat_map, GTK_TYPE_BOX)

typedef struct
{
  const MapAxis *across, *up; /* @up is NULL for a single row */
  guint n_columns, n_rows;
  double left, bottom, width, height; /* the corner of the first cell, and a cell's size */
  int line;                           /* the height of a text */
} Layout;

static const MapAxis *
get_map_axis (StudioHeatMap *self, GtkDropDown *choice)
{
  guint place = gtk_drop_down_get_selected (choice);
  return self->map_axes && place < self->map_axes->len ? self->map_axes->pdata[place] : NULL;
}

static int
measure_values (StudioHeatMap *self, const MapAxis *map_axis)
{
  int widest = 0;

  for (guint i = 0; map_axis && i < map_axis->values->len; i++)
    {
      int width = chart_measure_text (GTK_WIDGET (self), map_axis->values->pdata[i]);
      widest = MAX (widest, width);
    }
  return widest;
}

static gboolean
lay_out (StudioHeatMap *self, Layout *layout)
{
  graphene_rect_t area;

  *layout = (Layout){ get_map_axis (self, self->across), get_map_axis (self, self->up) };
  if (layout->across == NULL || !gtk_widget_compute_bounds (self->area, GTK_WIDGET (self), &area))
    return FALSE;
  if (layout->up == layout->across)
    layout->up = NULL;

  double labels = fmin (measure_values (self, layout->up), area.size.width / 4) + GAP;
  layout->line = chart_measure_line (GTK_WIDGET (self));
  layout->n_columns = layout->across->values->len;
  layout->n_rows = layout->up ? layout->up->values->len : 1;
  layout->left = area.origin.x + labels;
  layout->bottom = area.origin.y + area.size.height - layout->line;
  layout->width =
      (area.size.width - labels - BAR_SPACE - chart_measure_text (GTK_WIDGET (self), "100")) / layout->n_columns;
  layout->height = (area.size.height - layout->line - GAP) / layout->n_rows;
  return TRUE;
}

/* -1 for a trial that is not on this map. */
static gint64
find_cell (const Layout *layout, const TuneTrial *trial)
{
  int column = map_axis_locate (layout->across, trial), row = layout->up ? map_axis_locate (layout->up, trial) : 0;
  return column < 0 || row < 0 ? -1 : (gint64) row * layout->n_columns + column;
}

/* The trial that stands for each cell that has one, by the cell's number. */
static GHashTable *
fill_cells (StudioHeatMap *self, const Layout *layout)
{
  GHashTable *cells = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->trials->len; i++)
    {
      TuneTrial *trial = self->trials->pdata[i];
      gint64 cell = find_cell (layout, trial);

      if (cell >= 0 && trials_is_ahead (trial, g_hash_table_lookup (cells, GSIZE_TO_POINTER (cell))))
        g_hash_table_insert (cells, GSIZE_TO_POINTER (cell), trial);
    }
  return cells;
}

static double
find_least_time (const GPtrArray *trials)
{
  double least = INFINITY;

  for (guint i = 0; i < trials->len; i++)
    if (((TuneTrial *) trials->pdata[i])->message == NULL)
      least = fmin (least, ((TuneTrial *) trials->pdata[i])->time_ms);
  return least;
}

/* Where the verdict does not fit, a sign stands for it, so that it does not rest on colour. */
static void
write_verdict (const Chart *chart, const Layout *layout, const TuneTrial *trial, double x, double y)
{
  const char *verdict = tune_trial_get_verdict (trial);

  if (chart_measure_text (chart->widget, verdict) + GAP <= layout->width && layout->line <= layout->height)
    chart_draw_tag (chart, verdict, x, y);
  else if (trial->message)
    {
      double arm = fmin (GAP / 2.0, fmin (layout->width, layout->height) / 3);
      GdkRGBA ink = trial->outcome == TUNE_ILLEGAL ? chart_get_ink (chart, 1) : color_from_rgb (0xffffff);

      gtk_snapshot_save (chart->snapshot);
      gtk_snapshot_translate (chart->snapshot, &GRAPHENE_POINT_INIT (x, y));
      if (trial->outcome != TUNE_ILLEGAL)
        {
          gtk_snapshot_rotate (chart->snapshot, 45);
          chart_fill (chart, ink, -1, -arm, 2, 2 * arm);
        }
      chart_fill (chart, ink, -arm, -1, 2 * arm, 2);
      gtk_snapshot_restore (chart->snapshot);
    }
}

static void
draw_cell (const Chart *chart, const Layout *layout, gsize cell, const TuneTrial *trial, double best_ms)
{
  gsize column = cell % layout->n_columns, row = cell / layout->n_columns;
  double x = layout->left + column * layout->width, y = layout->bottom - (row + 1) * layout->height;
  GdkRGBA color = trial->outcome == TUNE_ILLEGAL ? chart_get_ink (chart, 0.25f)
                  : trial->message
                      ? color_from_rgb (FAILED_COLOR)
                      : color_map_get (COLOR_MAP_VIRIDIS, trial->time_ms > best_ms ? best_ms / trial->time_ms : 1);

  chart_fill (chart, color, round (x), round (y), fmax (1, round (x + layout->width) - round (x) - 1),
              fmax (1, round (y + layout->height) - round (y) - 1));
  if (trial->message || trial->is_best || trial->is_tied)
    write_verdict (chart, layout, trial, x + layout->width / 2, y + layout->height / 2);
}

/* Where they are too close, some are left out. */
static void
draw_values (StudioHeatMap *self, const Chart *chart, const Layout *layout)
{
  guint stride = (guint) fmax (1, ceil ((measure_values (self, layout->across) + GAP) / layout->width));

  for (guint i = 0; i < layout->n_columns; i += stride)
    chart_draw_text (chart, layout->across->values->pdata[i], layout->left + (i + 0.5) * layout->width,
                     layout->bottom + layout->line / 2.0, 0.5);
  stride = (guint) fmax (1, ceil (layout->line / layout->height));
  for (guint i = 0; layout->up && i < layout->n_rows; i += stride)
    chart_draw_text (chart, layout->up->values->pdata[i], layout->left - GAP,
                     layout->bottom - (i + 0.5) * layout->height, 1);
}

/* Light within dark, so that it shows on any cell. */
static void
draw_cursor (StudioHeatMap *self, const Chart *chart, const Layout *layout)
{
  GskRoundedRect box = GSK_ROUNDED_RECT_INIT (round (layout->left + self->column * layout->width) - 1,
                                              round (layout->bottom - (self->row + 1) * layout->height) - 1,
                                              round (layout->width) + 1, round (layout->height) + 1);

  gtk_snapshot_append_inset_shadow (chart->snapshot, &box, &(GdkRGBA){ 1, 1, 1, 1 }, 0, 0, 4, 0);
  gtk_snapshot_append_inset_shadow (chart->snapshot, &box, &(GdkRGBA){ 0, 0, 0, 1 }, 0, 0, 2, 0);
}

static void
studio_heat_map_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioHeatMap *self = STUDIO_HEAT_MAP (widget);
  const Chart chart = { widget, snapshot };
  Layout layout;

  GTK_WIDGET_CLASS (studio_heat_map_parent_class)->snapshot (widget, snapshot);
  if (!lay_out (self, &layout))
    return;

  g_autoptr (GHashTable) cells = fill_cells (self, &layout);
  double best_ms = find_least_time (self->trials);
  double width = layout.n_columns * layout.width, height = layout.n_rows * layout.height;
  const Axis percent = { .from = 0, .to = 100, .start = layout.bottom, .end = layout.bottom - height };
  GHashTableIter iter;
  gpointer cell, trial;

  chart_fill (&chart, chart_get_ink (&chart, 0.05f), layout.left, percent.end, width, height);
  g_hash_table_iter_init (&iter, cells);
  while (g_hash_table_iter_next (&iter, &cell, &trial))
    draw_cell (&chart, &layout, GPOINTER_TO_SIZE (cell), trial, best_ms);
  if (gtk_widget_has_focus (self->area))
    draw_cursor (self, &chart, &layout);
  draw_values (self, &chart, &layout);
  chart_draw_color_bar (&chart, COLOR_MAP_VIRIDIS, &percent, layout.left + width + 2 * GAP);
}

static char *
explain_cell (StudioHeatMap *self, const Layout *layout, gsize column, gsize row)
{
  g_autoptr (GHashTable) cells = fill_cells (self, layout);
  const TuneTrial *trial = g_hash_table_lookup (cells, GSIZE_TO_POINTER (row * layout->n_columns + column));

  return trial ? trials_explain (trial) : g_strdup (_ ("Not tried."));
}

static void
refresh (StudioHeatMap *self)
{
  g_autofree char *text = NULL;
  Layout layout;

  if (gtk_widget_has_focus (self->area) && lay_out (self, &layout))
    {
      self->column = MIN (self->column, layout.n_columns - 1);
      self->row = MIN (self->row, layout.n_rows - 1);
      text = g_strdelimit (explain_cell (self, &layout, self->column, self->row), "\n", ' ');
    }
  gtk_label_set_text (self->readout,
                      text ? text : _ ("Speed, in percent of the fastest. The arrow keys read the cells."));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gtk_label_get_text (self->readout), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_key (StudioHeatMap *self, guint key)
{
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left), up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);

  if (right == 0 && up == 0)
    return GDK_EVENT_PROPAGATE;
  self->column = MAX (0, (int) self->column + right);
  self->row = MAX (0, (int) self->row + up);
  refresh (self);
  return GDK_EVENT_STOP;
}

static gboolean
studio_heat_map_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  StudioHeatMap *self = STUDIO_HEAT_MAP (widget);
  Layout layout;

  if (by_keyboard || !lay_out (self, &layout))
    return FALSE;

  double column = floor ((x - layout.left) / layout.width), row = floor ((layout.bottom - y) / layout.height);
  if (column < 0 || column >= layout.n_columns || row < 0 || row >= layout.n_rows)
    return FALSE;

  g_autofree char *text = explain_cell (self, &layout, (gsize) column, (gsize) row);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
set_space (StudioHeatMap *self, TuneSpace *space)
{
  g_clear_pointer (&self->map_axes, g_ptr_array_unref);
  g_clear_pointer (&self->space, tune_space_unref);
  gtk_string_list_splice (self->labels, 0, g_list_model_get_n_items (G_LIST_MODEL (self->labels)), NULL);
  if (space == NULL)
    return;

  self->space = tune_space_ref (space);
  self->map_axes = map_axes_list (space);
  for (guint i = 0; i < self->map_axes->len; i++)
    gtk_string_list_append (self->labels, ((MapAxis *) self->map_axes->pdata[i])->label);
  if (self->map_axes->len > 1)
    gtk_drop_down_set_selected (self->up, 1);
  gtk_widget_set_sensitive (GTK_WIDGET (self->up), self->map_axes->len > 1);
}

void
studio_heat_map_show (StudioHeatMap *self, GPtrArray *trials)
{
  TuneSpace *space = trials->len > 0 ? ((TuneTrial *) trials->pdata[0])->space : NULL;
  g_autoptr (GPtrArray) old = self->trials;

  self->trials = g_ptr_array_ref (trials);
  if (space != self->space)
    set_space (self, space);
  gtk_widget_set_visible (GTK_WIDGET (self), space && space->axes->len > 0);
  refresh (self);
}

static void
studio_heat_map_finalize (GObject *object)
{
  StudioHeatMap *self = STUDIO_HEAT_MAP (object);

  g_clear_pointer (&self->trials, g_ptr_array_unref);
  g_clear_pointer (&self->map_axes, g_ptr_array_unref);
  g_clear_pointer (&self->space, tune_space_unref);
  G_OBJECT_CLASS (studio_heat_map_parent_class)->finalize (object);
}

static void
studio_heat_map_class_init (StudioHeatMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_heat_map_finalize;
  widget_class->snapshot = studio_heat_map_snapshot;
  widget_class->query_tooltip = studio_heat_map_query_tooltip;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tune/heat-map.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioHeatMap, across);
  gtk_widget_class_bind_template_child (widget_class, StudioHeatMap, up);
  gtk_widget_class_bind_template_child (widget_class, StudioHeatMap, labels);
  gtk_widget_class_bind_template_child (widget_class, StudioHeatMap, area);
  gtk_widget_class_bind_template_child (widget_class, StudioHeatMap, readout);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
}

static void
studio_heat_map_init (StudioHeatMap *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
