#include "app/viewer/table-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/viewer/table-paint.h"

/* More would hold up the window while the text is made. */
#define MAX_COPIED_CELLS 262144
#define WHEEL_ROWS 3

struct _StudioTableView
{
  StudioView parent_instance;

  GtkAdjustment *rows, *columns;
  GtkWidget *row_scrollbar, *column_scrollbar;
  GtkWidget *selection_box, *current_box; /* empty widgets, so that the theme gives their colours */

  TableLayout layout;
  Cell current, anchor; /* the selection lies between the two */
};

G_DEFINE_FINAL_TYPE (StudioTableView, studio_table_view, STUDIO_TYPE_VIEW)

typedef enum
{
  STEP_CELL,
  STEP_PAGE,
  STEP_END,
} StepSize;

static const struct
{
  guint key, keypad_key;
  GdkModifierType modifiers;
  int down, right;
  StepSize size;
} moves[] = {
  { GDK_KEY_Up, GDK_KEY_KP_Up, 0, -1, 0, STEP_CELL },
  { GDK_KEY_Down, GDK_KEY_KP_Down, 0, 1, 0, STEP_CELL },
  { GDK_KEY_Left, GDK_KEY_KP_Left, 0, 0, -1, STEP_CELL },
  { GDK_KEY_Right, GDK_KEY_KP_Right, 0, 0, 1, STEP_CELL },
  { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, 0, -1, 0, STEP_PAGE },
  { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, 0, 1, 0, STEP_PAGE },
  { GDK_KEY_Up, GDK_KEY_KP_Up, GDK_CONTROL_MASK, -1, 0, STEP_END },
  { GDK_KEY_Down, GDK_KEY_KP_Down, GDK_CONTROL_MASK, 1, 0, STEP_END },
  { GDK_KEY_Home, GDK_KEY_KP_Home, 0, 0, -1, STEP_END },
  { GDK_KEY_End, GDK_KEY_KP_End, 0, 0, 1, STEP_END },
  { GDK_KEY_Home, GDK_KEY_KP_Home, GDK_CONTROL_MASK, -1, -1, STEP_END },
  { GDK_KEY_End, GDK_KEY_KP_End, GDK_CONTROL_MASK, 1, 1, STEP_END },
};

static void
select_cells (StudioTableView *self, Cell anchor, Cell current)
{
  const Grid *grid = &self->layout.grid;
  const char *component = grid_get_component (grid, current)->name;
  char value[GRID_TEXT_SIZE];
  g_autofree char *element = studio_view_name_element (STUDIO_VIEW (self), grid_get_element (grid, current));
  g_autofree char *readout =
      g_strconcat (element, *component ? "." : "", component, " = ", grid_format_cell (grid, current, value), NULL);

  if (grid_is_changed (grid, current))
    {
      g_autofree char *now = readout;

      /* Translators: "out[3] = 5", and the value that it is compared with. */
      readout = g_strdup_printf (_ ("%s instead of %s"), now, grid_format_other (grid, current, value));
    }
  self->anchor = anchor;
  self->current = current;
  studio_view_set_readout (STUDIO_VIEW (self), readout);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
configure_adjustment (GtkAdjustment *adjustment, gsize count, double page)
{
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, count, 1, page, MIN (page, count));
}

static void
update_scrolling (StudioTableView *self)
{
  TableLayout *layout = &self->layout;

  table_layout_measure (layout, GTK_WIDGET (self));
  configure_adjustment (self->rows, layout->grid.n_rows, table_layout_get_page_rows (layout));
  configure_adjustment (self->columns, layout->grid.n_columns, table_layout_get_page_columns (layout));
}

static void
move_to (StudioTableView *self, Cell cell, gboolean extend)
{
  select_cells (self, extend ? self->anchor : cell, cell);

  /* The cells that come into view may widen the columns, and so push this one out again. */
  for (int pass = 0; pass < 2; pass++)
    {
      update_scrolling (self);
      gtk_adjustment_clamp_page (self->rows, cell.row, cell.row + 1);
      gtk_adjustment_clamp_page (self->columns, cell.column, cell.column + 1);
    }
}

gsize
studio_table_view_get_position (StudioTableView *self)
{
  return self->current.row * self->layout.grid.n_columns + self->current.column;
}

void
studio_table_view_set_position (StudioTableView *self, gsize position)
{
  move_to (self, grid_get_cell (&self->layout.grid, position), FALSE);
}

static void
studio_table_view_follow (StudioView *view, StudioView *leader)
{
  const Array *own = studio_view_get_buffer (view)->data, *other = studio_view_get_buffer (leader)->data;
  gsize position = studio_table_view_get_position (STUDIO_TABLE_VIEW (leader)),
        n_components = other->type->n_components;

  if (position / n_components < own->count)
    studio_table_view_set_position (STUDIO_TABLE_VIEW (view),
                                    position / n_components * own->type->n_components
                                        + MIN (position % n_components, own->type->n_components - 1));
}

static void
on_index_entered (StudioTableView *self, GtkEditable *entry)
{
  g_autoptr (GError) error = NULL;
  Cell cell;

  if (!grid_parse_index (&self->layout.grid, gtk_editable_get_text (entry), &cell, &error))
    {
      gtk_widget_add_css_class (GTK_WIDGET (entry), "error");
      studio_view_set_readout (STUDIO_VIEW (self), error->message);
      return;
    }
  gtk_widget_remove_css_class (GTK_WIDGET (entry), "error");
  move_to (self, cell, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static GtkWidget *
get_index_entry (StudioTableView *self)
{
  return gtk_widget_get_first_child (studio_view_get_controls (STUDIO_VIEW (self)));
}

static Cell
offset_cell (StudioTableView *self, Cell cell, double down, double right)
{
  const Grid *grid = &self->layout.grid;

  return (Cell){ CLAMP (cell.row + down, 0, grid->n_rows - 1), CLAMP (cell.column + right, 0, grid->n_columns - 1) };
}

static gboolean
on_move_key (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  StudioTableView *self = STUDIO_TABLE_VIEW (widget);
  double distances[] = {
    [STEP_CELL] = 1,
    [STEP_PAGE] = floor (table_layout_get_page_rows (&self->layout)),
    [STEP_END] = G_MAXDOUBLE,
  };
  gboolean extend;
  guint i;

  g_variant_get (arguments, "(ub)", &i, &extend);
  double distance = distances[moves[i].size];
  move_to (self, offset_cell (self, self->current, moves[i].down * distance, moves[i].right * distance), extend);
  return TRUE;
}

static void
on_drag_begin (StudioTableView *self, double x, double y, GtkGesture *gesture)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  if (x >= self->layout.width || y >= self->layout.height || y < self->layout.row_height)
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
      return;
    }
  gtk_widget_grab_focus (GTK_WIDGET (self));
  Cell cell = table_layout_find_cell (&self->layout, MAX (x, self->layout.gutter_width), y);
  select_cells (self, modifiers & GDK_SHIFT_MASK ? self->anchor : cell, cell);
}

static void
on_drag_update (StudioTableView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  if (gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, dx, dy) && gtk_gesture_drag_get_start_point (gesture, &x, &y))
    move_to (self, table_layout_find_cell (&self->layout, x + dx, y + dy), TRUE);
}

static gboolean
on_scroll (StudioTableView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean sideways = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_SHIFT_MASK;
  gboolean wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double rows = (sideways ? dx : dy) * (wheel ? WHEEL_ROWS : 1.0 / self->layout.row_height);
  double columns = (sideways ? dy : dx) * (wheel ? 1 : 1.0 / self->layout.column_width);

  gtk_adjustment_set_value (self->rows, self->layout.top + rows);
  gtk_adjustment_set_value (self->columns, self->layout.left + columns);
  return TRUE;
}

static void
on_scrolled (StudioTableView *self)
{
  self->layout.top = gtk_adjustment_get_value (self->rows);
  self->layout.left = gtk_adjustment_get_value (self->columns);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
copy (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  StudioTableView *self = view;
  CellRange range = cell_range_between (self->anchor, self->current);
  g_autofree char *text = NULL;

  if ((range.last.row - range.first.row + 1) * (range.last.column - range.first.column + 1) > MAX_COPIED_CELLS)
    {
      text = g_strdup_printf (_ ("Too many cells to copy. Select at most %d."), MAX_COPIED_CELLS);
      studio_view_set_readout (view, text);
      gtk_widget_error_bell (view);
      return;
    }
  text = grid_format_range (&self->layout.grid, range);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (view), text);
}

static void
select_all (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  StudioTableView *self = view;

  select_cells (self, (Cell){ self->layout.grid.n_rows - 1, self->layout.grid.n_columns - 1 }, (Cell){ 0, 0 });
}

static void
go_to (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  gtk_widget_grab_focus (get_index_entry (view));
}

static void
set_hex (GSimpleAction *action, GVariant *state, gpointer view)
{
  StudioTableView *self = view;

  g_simple_action_set_state (action, state);
  self->layout.grid.hex = g_variant_get_boolean (state);
  self->layout.column_width = 0;
  select_cells (self, self->anchor, self->current);
}

static const GActionEntry actions[] = {
  { "copy", copy },
  { "select-all", select_all },
  { "go-to", go_to },
  { "hex", .state = "false", .change_state = set_hex },
};

static void
studio_table_view_buffer_changed (StudioView *view)
{
  StudioTableView *self = STUDIO_TABLE_VIEW (view);

  grid_set_arrays (&self->layout.grid, studio_view_get_buffer (view)->data, studio_view_get_other (view));

  /* Narrower columns would shift a table that is scrolled sideways. */
  if (self->layout.left == 0)
    self->layout.column_width = 0;
  select_cells (self, offset_cell (self, self->anchor, 0, 0), offset_cell (self, self->current, 0, 0));
}

static int
get_thickness (GtkWidget *scrollbar, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (scrollbar, orientation, -1, &size, NULL, NULL, NULL);
  return size;
}

static void
place (GtkWidget *child, gboolean shown, GdkRectangle area)
{
  shown = shown && area.width >= get_thickness (child, GTK_ORIENTATION_HORIZONTAL)
          && area.height >= get_thickness (child, GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_child_visible (child, shown);
  if (shown)
    gtk_widget_size_allocate (child, &area, -1);
}

static void
studio_table_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  StudioTableView *self = STUDIO_TABLE_VIEW (widget);
  TableLayout *layout = &self->layout;
  int bar_width = get_thickness (self->row_scrollbar, GTK_ORIENTATION_HORIZONTAL);
  int bar_height = get_thickness (self->column_scrollbar, GTK_ORIENTATION_VERTICAL);

  layout->width = MAX (0, width - bar_width);
  layout->height = height;
  table_layout_measure (layout, widget);
  gboolean too_wide = table_layout_get_page_columns (layout) < layout->grid.n_columns;
  if (too_wide)
    layout->height = MAX (0, height - bar_height);
  gboolean too_long = table_layout_get_page_rows (layout) < layout->grid.n_rows;
  if (!too_long)
    layout->width = width;

  g_signal_handlers_block_by_func (self->rows, on_scrolled, self);
  g_signal_handlers_block_by_func (self->columns, on_scrolled, self);
  update_scrolling (self);
  g_signal_handlers_unblock_by_func (self->rows, on_scrolled, self);
  g_signal_handlers_unblock_by_func (self->columns, on_scrolled, self);
  layout->top = gtk_adjustment_get_value (self->rows);
  layout->left = gtk_adjustment_get_value (self->columns);
  table_layout_measure (layout, widget);

  place (self->row_scrollbar, too_long, (GdkRectangle){ layout->width, 0, bar_width, layout->height });
  place (self->column_scrollbar, too_wide, (GdkRectangle){ 0, layout->height, layout->width, bar_height });
  place (self->selection_box, TRUE, table_layout_get_bounds (layout, cell_range_between (self->anchor, self->current)));
  place (self->current_box, TRUE, table_layout_get_bounds (layout, (CellRange){ self->current, self->current }));
}

static void
studio_table_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioTableView *self = STUDIO_TABLE_VIEW (widget);
  graphene_rect_t body = table_layout_get_body (&self->layout);

  gtk_snapshot_push_clip (snapshot, &body);
  gtk_widget_snapshot_child (widget, self->selection_box, snapshot);
  gtk_widget_snapshot_child (widget, self->current_box, snapshot);
  gtk_snapshot_pop (snapshot);
  table_paint (&self->layout, self->current, widget, snapshot);
  gtk_widget_snapshot_child (widget, self->row_scrollbar, snapshot);
  gtk_widget_snapshot_child (widget, self->column_scrollbar, snapshot);
}

static void
studio_table_view_constructed (GObject *object)
{
  G_OBJECT_CLASS (studio_table_view_parent_class)->constructed (object);
  g_signal_connect_object (get_index_entry (STUDIO_TABLE_VIEW (object)), "activate", G_CALLBACK (on_index_entered),
                           object, G_CONNECT_SWAPPED);
}

static void
studio_table_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), STUDIO_TYPE_TABLE_VIEW);
  G_OBJECT_CLASS (studio_table_view_parent_class)->dispose (object);
}

static void
add_bindings (GtkWidgetClass *class)
{
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    for (gboolean extend = FALSE; extend <= TRUE; extend++)
      {
        GdkModifierType modifiers = moves[i].modifiers | (extend ? GDK_SHIFT_MASK : 0);

        gtk_widget_class_add_binding (class, moves[i].key, modifiers, on_move_key, "(ub)", i, extend);
        gtk_widget_class_add_binding (class, moves[i].keypad_key, modifiers, on_move_key, "(ub)", i, extend);
      }
  gtk_widget_class_add_binding_action (class, GDK_KEY_c, GDK_CONTROL_MASK, "view.copy", NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_a, GDK_CONTROL_MASK, "view.select-all", NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_g, 0, "view.go-to", NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_x, 0, "view.hex", NULL);
}

static void
studio_table_view_class_init (StudioTableViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  StudioViewClass *view_class = STUDIO_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->constructed = studio_table_view_constructed;
  G_OBJECT_CLASS (class)->dispose = studio_table_view_dispose;
  widget_class->size_allocate = studio_table_view_size_allocate;
  widget_class->snapshot = studio_table_view_snapshot;
  view_class->buffer_changed = studio_table_view_buffer_changed;
  view_class->follow = studio_table_view_follow;
  view_class->actions = actions;
  view_class->n_actions = G_N_ELEMENTS (actions);
  view_class->controls_resource = "/org/opcl/Studio/viewer/table-controls.ui";

  gtk_widget_class_set_css_name (widget_class, "buffertable");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTableView, rows);
  gtk_widget_class_bind_template_child (widget_class, StudioTableView, columns);
  gtk_widget_class_bind_template_child (widget_class, StudioTableView, row_scrollbar);
  gtk_widget_class_bind_template_child (widget_class, StudioTableView, column_scrollbar);
  gtk_widget_class_bind_template_child (widget_class, StudioTableView, selection_box);
  gtk_widget_class_bind_template_child (widget_class, StudioTableView, current_box);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_scrolled);
  add_bindings (widget_class);
}

static void
studio_table_view_init (StudioTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
