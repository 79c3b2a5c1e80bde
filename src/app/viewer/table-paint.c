#include "app/viewer/table-paint.h"

#include <math.h>

#include "app/widgets/style.h"

#define PADDING_X 10
#define PADDING_Y 3
#define MIN_CHARS 3

/* Faint enough for text of either theme to be read on them. */
static const GdkRGBA not_finite_color = { 0.88, 0.11, 0.14, 0.35 };
static const GdkRGBA changed_color = { 0.9, 0.65, 0.04, 0.35 };

typedef struct
{
  const TableLayout *layout;
  GtkSnapshot *snapshot;
  PangoLayout *text;
  GdkRGBA ink;
  CellRange visible;
} Painter;

static double
get_x (const TableLayout *self, gsize column)
{
  return self->gutter_width + round ((column - self->left) * self->column_width);
}

static double
get_y (const TableLayout *self, gsize row)
{
  return self->row_height + round ((row - self->top) * self->row_height);
}

double
table_layout_get_page_rows (const TableLayout *self)
{
  return MAX (1, (double) (self->height - self->row_height) / MAX (1, self->row_height));
}

double
table_layout_get_page_columns (const TableLayout *self)
{
  return MAX (1, (double) (self->width - self->gutter_width) / MAX (1, self->column_width));
}

Cell
table_layout_find_cell (const TableLayout *self, double x, double y)
{
  double row = self->top + (y - self->row_height) / self->row_height;
  double column = self->left + (x - self->gutter_width) / self->column_width;

  return (Cell){ CLAMP (row, 0, self->grid.n_rows - 1), CLAMP (column, 0, self->grid.n_columns - 1) };
}

static CellRange
get_visible (const TableLayout *self)
{
  return cell_range_between (table_layout_find_cell (self, self->gutter_width, self->row_height),
                             table_layout_find_cell (self, self->width, self->height));
}

GdkRectangle
table_layout_get_bounds (const TableLayout *self, CellRange range)
{
  int margin = self->row_height;
  int left = CLAMP (get_x (self, range.first.column), -margin, self->width + margin);
  int right = CLAMP (get_x (self, range.last.column + 1), -margin, self->width + margin);
  int top = CLAMP (get_y (self, range.first.row), -margin, self->height + margin);
  int bottom = CLAMP (get_y (self, range.last.row + 1), -margin, self->height + margin);

  return (GdkRectangle){ left, top, right - left, bottom - top };
}

graphene_rect_t
table_layout_get_body (const TableLayout *self)
{
  return GRAPHENE_RECT_INIT (self->gutter_width, self->row_height, MAX (0, self->width - self->gutter_width),
                             MAX (0, self->height - self->row_height));
}

static int
count_widest_visible_text (const TableLayout *self)
{
  CellRange visible = get_visible (self);
  char text[GRID_TEXT_SIZE];
  glong widest = 0;

  for (gsize column = visible.first.column; column <= visible.last.column; column++)
    {
      glong heading = g_utf8_strlen (grid_format_column_heading (&self->grid, column, text), -1);

      widest = MAX (widest, heading);
      for (gsize row = visible.first.row; row <= visible.last.row; row++)
        {
          glong length = strlen (grid_format_cell (&self->grid, (Cell){ row, column }, text));

          widest = MAX (widest, length);
        }
    }
  return widest;
}

void
table_layout_measure (TableLayout *self, GtkWidget *widget)
{
  g_autoptr (PangoLayout) digit = gtk_widget_create_pango_layout (widget, "0");
  char text[GRID_TEXT_SIZE];
  int heading_chars = strlen (grid_format_row_heading (&self->grid, self->grid.n_rows - 1, text));
  int char_width, line_height, cell_chars;

  pango_layout_get_pixel_size (digit, &char_width, &line_height);
  self->row_height = line_height + 2 * PADDING_Y;
  self->gutter_width = MAX (MIN_CHARS, heading_chars) * char_width + 2 * PADDING_X;
  self->column_width = MAX (self->column_width, MIN_CHARS * char_width + 2 * PADDING_X);
  cell_chars = count_widest_visible_text (self);
  self->column_width = MAX (self->column_width, cell_chars * char_width + 2 * PADDING_X);
}

static GdkRGBA
get_ink (GtkWidget *widget)
{
  GdkRGBA color;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, &color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
#endif
  return color;
}

static GdkRGBA
dilute (GdkRGBA color, float strength)
{
  color.alpha *= style_adjust_alpha (strength);
  return color;
}

static void
paint_box (Painter *self, float strength, float x, float y, float width, float height)
{
  GdkRGBA color = dilute (self->ink, strength);

  gtk_snapshot_append_color (self->snapshot, &color, &GRAPHENE_RECT_INIT (x, y, width, height));
}

/* Numbers are aligned on the right, at the edge @right of their cell. */
static void
paint_text (Painter *self, float strength, const char *text, float right, float top)
{
  GdkRGBA color = dilute (self->ink, strength);
  int width;

  pango_layout_set_text (self->text, text, -1);
  pango_layout_get_pixel_size (self->text, &width, NULL);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (self->snapshot, &GRAPHENE_POINT_INIT (right - PADDING_X - width, top + PADDING_Y));
  gtk_snapshot_append_layout (self->snapshot, self->text, &color);
  gtk_snapshot_restore (self->snapshot);
}

static void
paint_rows (Painter *self, gsize current)
{
  const TableLayout *layout = self->layout;
  char text[GRID_TEXT_SIZE];

  gtk_snapshot_push_clip (self->snapshot, &GRAPHENE_RECT_INIT (0, layout->row_height, layout->width, layout->height));
  for (gsize row = self->visible.first.row; row <= self->visible.last.row; row++)
    {
      if (row % 2)
        paint_box (self, 0.035, 0, get_y (layout, row), layout->width, layout->row_height);
      paint_text (self, row == current ? 1 : 0.7, grid_format_row_heading (&layout->grid, row, text),
                  layout->gutter_width, get_y (layout, row));
    }
  gtk_snapshot_pop (self->snapshot);
}

static void
paint_column_headings (Painter *self, gsize current)
{
  const TableLayout *layout = self->layout;
  guint n_components = layout->grid.array->type->n_components;
  char text[GRID_TEXT_SIZE];

  gtk_snapshot_push_clip (self->snapshot, &GRAPHENE_RECT_INIT (layout->gutter_width, 0, layout->width, layout->height));
  for (gsize column = self->visible.first.column; column <= self->visible.last.column; column++)
    {
      double right = get_x (layout, column + 1);

      paint_text (self, column == current ? 1 : 0.7, grid_format_column_heading (&layout->grid, column, text), right,
                  0);
      if ((column + 1) % n_components == 0)
        paint_box (self, 0.08, right - 1, 0, 1, MIN (layout->height, get_y (layout, layout->grid.n_rows)));
    }
  gtk_snapshot_pop (self->snapshot);
}

static void
paint_cell (Painter *self, Cell cell)
{
  const TableLayout *layout = self->layout;
  double right = get_x (layout, cell.column + 1), top = get_y (layout, cell.row);
  gboolean is_finite = grid_is_finite (&layout->grid, cell), is_changed = grid_is_changed (&layout->grid, cell);
  graphene_rect_t box =
      GRAPHENE_RECT_INIT (right - layout->column_width + 2, top + 2, layout->column_width - 4, layout->row_height - 4);
  char text[GRID_TEXT_SIZE];

  if (!is_finite || is_changed)
    gtk_snapshot_append_color (self->snapshot, is_finite ? &changed_color : &not_finite_color, &box);
  /* A bar, so that a change does not rest on colour alone. */
  if (is_changed)
    paint_box (self, 0.6, box.origin.x, box.origin.y, 2, box.size.height);
  paint_text (self, 1, grid_format_cell (&layout->grid, cell, text), right, top);
}

static void
paint_cells (Painter *self)
{
  const TableLayout *layout = self->layout;
  graphene_rect_t body = table_layout_get_body (layout);

  gtk_snapshot_push_clip (self->snapshot, &body);
  for (gsize row = self->visible.first.row; row <= self->visible.last.row; row++)
    for (gsize column = self->visible.first.column; column <= self->visible.last.column; column++)
      paint_cell (self, (Cell){ row, column });
  gtk_snapshot_pop (self->snapshot);
}

void
table_paint (const TableLayout *layout, Cell current, GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (PangoLayout) text = gtk_widget_create_pango_layout (widget, NULL);
  Painter painter = { layout, snapshot, text, get_ink (widget), get_visible (layout) };

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, 0, layout->width, layout->height));
  paint_rows (&painter, current.row);
  paint_column_headings (&painter, current.column);
  paint_cells (&painter);
  paint_box (&painter, 0.15, 0, layout->row_height - 1, layout->width, 1);
  paint_box (&painter, 0.15, layout->gutter_width - 1, 0, 1, layout->height);
  gtk_snapshot_pop (snapshot);
}
