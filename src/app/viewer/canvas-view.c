#include "app/viewer/canvas-view.h"

#include <math.h>

#include "base/tasks.h"

#define WHEEL_ZOOM 1.25
#define TOUCHPAD_STEP 30.0 /* the pixels of a swipe that count as one click of a wheel */
#define KEY_PAN 48
#define LONG_STEP 10
#define LEAST_MOTION 3

/* Up to this size an analysis takes less time than the frame that waiting for it would cost. */
#define QUICK_BYTES (1 << 20)

typedef struct
{
  GtkWidget *control;
  GtkDropDown *chooser;
  const ElementType *type;
  gsize count;
  int component;

  gpointer analysis;
  gboolean stale, analyzing;
  guint subject; /* counts the changes after which an earlier analysis is of no use */

  gboolean pointing, follows_keys;
  Point pointer, drag_offset;
  double pinch_scale;
} StudioCanvasViewPrivate;

typedef struct
{
  StudioCanvasViewClass *class;
  Array *array;
  Statistics statistics;
  int component;
  guint subject;
} Assignment;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (StudioCanvasView, studio_canvas_view, STUDIO_TYPE_VIEW)

#define PRIVATE(view) ((StudioCanvasViewPrivate *) studio_canvas_view_get_instance_private (STUDIO_CANVAS_VIEW (view)))
#define CLASS(view) STUDIO_CANVAS_VIEW_GET_CLASS (view)

static void update_analysis (StudioCanvasView *self);

void
studio_canvas_view_refresh (StudioCanvasView *self)
{
  if (!PRIVATE (self)->type)
    return;

  g_autofree char *readout = CLASS (self)->update_layout (self);
  studio_view_set_readout (STUDIO_VIEW (self), readout ? readout : "");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_analysis (StudioCanvasView *self, gpointer analysis)
{
  if (PRIVATE (self)->analysis)
    CLASS (self)->free_analysis (PRIVATE (self)->analysis);
  PRIVATE (self)->analysis = analysis;
}

static void
drop_analysis (StudioCanvasView *self)
{
  set_analysis (self, NULL);
  PRIVATE (self)->subject++;
  PRIVATE (self)->stale = TRUE;
}

static void
analysis_in_thread (GTask *task, gpointer view, gpointer data, GCancellable *cancellable)
{
  Assignment *job = data;
  gpointer analysis = job->class->analyze (job->array, &job->statistics, job->component);

  array_unref (job->array);
  g_task_return_pointer (task, analysis, NULL);
}

static void
on_analyzed (GObject *source, GAsyncResult *result, gpointer view)
{
  g_autoptr (StudioCanvasView) self = view;
  const Assignment *job = g_task_get_task_data (G_TASK (result));

  PRIVATE (self)->analyzing = FALSE;
  set_analysis (self, g_task_propagate_pointer (G_TASK (result), NULL));
  if (job->subject != PRIVATE (self)->subject)
    drop_analysis (self);
  update_analysis (self);
}

/* One analysis runs at a time, and the next is of the newest buffer. */
static void
update_analysis (StudioCanvasView *self)
{
  StudioCanvasViewPrivate *priv = PRIVATE (self);
  const ResultBuffer *buffer = studio_view_get_buffer (STUDIO_VIEW (self));

  if (priv->stale && !priv->analyzing && gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      priv->stale = FALSE;
      priv->analyzing = g_bytes_get_size (buffer->data->bytes) > QUICK_BYTES;
      if (priv->analyzing)
        {
          /* The task does not hold the view, which must not be finalized on its thread. */
          g_autoptr (GTask) task = g_task_new (NULL, NULL, on_analyzed, g_object_ref (self));
          Assignment job = { CLASS (self), array_ref (buffer->data), buffer->statistics, priv->component,
                             priv->subject };

          g_task_set_task_data (task, g_memdup2 (&job, sizeof job), g_free);
          task_run_in_thread (task, analysis_in_thread);
        }
      else
        set_analysis (self, CLASS (self)->analyze (buffer->data, &buffer->statistics, priv->component));
    }
  studio_canvas_view_refresh (self);
}

static void
on_component_chosen (StudioCanvasView *self)
{
  StudioCanvasViewPrivate *priv = PRIVATE (self);

  priv->component = (int) gtk_drop_down_get_selected (priv->chooser) - (CLASS (self)->name_all (priv->type) ? 1 : 0);
  drop_analysis (self);
  update_analysis (self);
}

static void
list_components (StudioCanvasView *self)
{
  StudioCanvasViewPrivate *priv = PRIVATE (self);
  const char *all = CLASS (self)->name_all (priv->type);
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ all, NULL });

  for (guint c = 0; c < priv->type->n_components; c++)
    gtk_string_list_append (names, priv->type->components[c].name);
  priv->component = all ? ALL_COMPONENTS : 0;
  g_signal_handlers_block_by_func (priv->chooser, on_component_chosen, self);
  gtk_drop_down_set_model (priv->chooser, G_LIST_MODEL (names));
  g_signal_handlers_unblock_by_func (priv->chooser, on_component_chosen, self);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (priv->chooser)), priv->type->n_components > 1);
}

void
studio_canvas_view_add_control (StudioCanvasView *self, GtkWidget *control, GtkDropDown *chooser)
{
  PRIVATE (self)->control = control;
  PRIVATE (self)->chooser = chooser;
  if (chooser)
    g_signal_connect_object (chooser, "notify::selected", G_CALLBACK (on_component_chosen), self, G_CONNECT_SWAPPED);
}

int
studio_canvas_view_get_component (StudioCanvasView *self)
{
  return PRIVATE (self)->component;
}

gconstpointer
studio_canvas_view_get_analysis (StudioCanvasView *self)
{
  return PRIVATE (self)->analysis;
}

gboolean
studio_canvas_view_is_analyzing (StudioCanvasView *self)
{
  return PRIVATE (self)->analyzing;
}

const Point *
studio_canvas_view_get_pointer (StudioCanvasView *self)
{
  return PRIVATE (self)->pointing && !PRIVATE (self)->follows_keys ? &PRIVATE (self)->pointer : NULL;
}

gboolean
studio_canvas_view_follows_keys (StudioCanvasView *self)
{
  return PRIVATE (self)->follows_keys;
}

char *
studio_canvas_view_describe (StudioCanvasView *self, const char *element, const Array *array, gsize index)
{
  int component = PRIVATE (self)->component;
  char text[SCALAR_TEXT_SIZE];

  if (component != ALL_COMPONENTS && array->type->n_components > 1)
    return g_strdup_printf ("%s.%s = %s", element, array->type->components[component].name,
                            array_format_component (array, index, component, text));

  g_autofree char *value = array_format_element (array, index);
  return g_strconcat (element, " = ", value, NULL);
}

static void
zoom (gpointer self, double factor, const Point *fixed)
{
  CLASS (self)->zoom (self, factor, fixed);
  studio_canvas_view_refresh (self);
}

static void
pan (gpointer self, double dx, double dy)
{
  CLASS (self)->pan (self, dx, dy);
  studio_canvas_view_refresh (self);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  zoom (self, 2, NULL);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  zoom (self, 0.5, NULL);
}

static void
zoom_original (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  zoom (self, 0, NULL);
}

static void
zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CLASS (self)->fit (self);
  studio_canvas_view_refresh (self);
}

static void
pan_by_key (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  double right, down;

  g_variant_get (parameter, "(dd)", &right, &down);
  pan (self, right * KEY_PAN, down * KEY_PAN);
}

static void
step_by_key (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  double right, down;

  g_variant_get (parameter, "(dd)", &right, &down);
  CLASS (self)->step (self, right, down);
  PRIVATE (self)->follows_keys = TRUE;
  studio_canvas_view_refresh (self);
}

static const GActionEntry actions[] = {
  { "zoom-in", zoom_in },   { "zoom-out", zoom_out },      { "zoom-original", zoom_original },
  { "zoom-fit", zoom_fit }, { "pan", pan_by_key, "(dd)" }, { "step", step_by_key, "(dd)" },
};

static void
on_motion (StudioCanvasView *self, double x, double y)
{
  StudioCanvasViewPrivate *priv = PRIVATE (self);

  /* GTK repeats the last motion after a layout, and that must not take the cursor from the keys. */
  if (priv->follows_keys && priv->pointing && hypot (x - priv->pointer.x, y - priv->pointer.y) < LEAST_MOTION)
    return;

  priv->follows_keys = priv->follows_keys && !priv->pointing;
  priv->pointing = TRUE;
  priv->pointer = (Point){ x, y };
  studio_canvas_view_refresh (self);
}

static void
on_leave (StudioCanvasView *self)
{
  PRIVATE (self)->pointing = FALSE;
  studio_canvas_view_refresh (self);
}

static gboolean
on_scroll (StudioCanvasView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double click = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? 1 : TOUCHPAD_STEP;

  if (fabs (dx) > fabs (dy))
    pan (self, dx / click * KEY_PAN, 0);
  else
    zoom (self, pow (WHEEL_ZOOM, -dy / click), &PRIVATE (self)->pointer);
  return TRUE;
}

static void
on_drag_begin (StudioCanvasView *self)
{
  PRIVATE (self)->drag_offset = (Point){ 0, 0 };
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (StudioCanvasView *self, double dx, double dy)
{
  Point *offset = &PRIVATE (self)->drag_offset;

  pan (self, offset->x - dx, offset->y - dy);
  *offset = (Point){ dx, dy };
}

static void
on_pinch_begin (StudioCanvasView *self)
{
  PRIVATE (self)->pinch_scale = 1;
}

static void
on_pinch (StudioCanvasView *self, double scale, GtkGesture *gesture)
{
  Point fixed;

  if (scale > 0 && gtk_gesture_get_bounding_box_center (gesture, &fixed.x, &fixed.y))
    {
      zoom (self, scale / PRIVATE (self)->pinch_scale, &fixed);
      PRIVATE (self)->pinch_scale = scale;
    }
}

static void
studio_canvas_view_buffer_changed (StudioView *view)
{
  StudioCanvasView *self = STUDIO_CANVAS_VIEW (view);
  StudioCanvasViewPrivate *priv = PRIVATE (self);
  const Array *array = studio_view_get_buffer (view)->data;
  gboolean retyped = array->type != priv->type;

  if (retyped || array->count != priv->count || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    drop_analysis (self);
  priv->type = array->type;
  priv->count = array->count;
  priv->stale = TRUE;
  if (retyped && priv->chooser)
    list_components (self);
  update_analysis (self);
}

static void
studio_canvas_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (studio_canvas_view_parent_class)->map (widget);
  update_analysis (STUDIO_CANVAS_VIEW (widget));
}

/* The readout is left as it is: a label must not change size in the middle of a layout. */
static void
studio_canvas_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  g_free (CLASS (widget)->update_layout (STUDIO_CANVAS_VIEW (widget)));
}

static void
studio_canvas_view_constructed (GObject *object)
{
  G_OBJECT_CLASS (studio_canvas_view_parent_class)->constructed (object);
  gtk_box_prepend (GTK_BOX (studio_view_get_controls (STUDIO_VIEW (object))), PRIVATE (object)->control);
}

static void
studio_canvas_view_dispose (GObject *object)
{
  PRIVATE (object)->type = NULL;
  drop_analysis (STUDIO_CANVAS_VIEW (object));
  gtk_widget_dispose_template (GTK_WIDGET (object), G_OBJECT_TYPE (object));
  G_OBJECT_CLASS (studio_canvas_view_parent_class)->dispose (object);
}

static void
add_bindings (GtkWidgetClass *class)
{
  static const struct
  {
    guint key;
    const char *action;
  } zoom_keys[] = {
    { GDK_KEY_plus, "view.zoom-in" },   { GDK_KEY_equal, "view.zoom-in" },        { GDK_KEY_KP_Add, "view.zoom-in" },
    { GDK_KEY_minus, "view.zoom-out" }, { GDK_KEY_KP_Subtract, "view.zoom-out" }, { GDK_KEY_1, "view.zoom-original" },
    { GDK_KEY_0, "view.zoom-fit" },
  };
  static const struct
  {
    guint key;
    double right, down;
  } arrows[] = { { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 }, { GDK_KEY_Up, 0, -1 }, { GDK_KEY_Down, 0, 1 } };

  for (guint i = 0; i < G_N_ELEMENTS (zoom_keys); i++)
    gtk_widget_class_add_binding_action (class, zoom_keys[i].key, 0, zoom_keys[i].action, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (arrows); i++)
    {
      double right = arrows[i].right, down = arrows[i].down;

      gtk_widget_class_add_binding_action (class, arrows[i].key, 0, "view.step", "(dd)", right, down);
      gtk_widget_class_add_binding_action (class, arrows[i].key, GDK_SHIFT_MASK, "view.step", "(dd)", right * LONG_STEP,
                                           down * LONG_STEP);
      gtk_widget_class_add_binding_action (class, arrows[i].key, GDK_CONTROL_MASK, "view.pan", "(dd)", right, down);
    }
  gtk_widget_class_add_binding_action (class, GDK_KEY_Home, 0, "view.step", "(dd)", (double) -INFINITY, 0.0);
  gtk_widget_class_add_binding_action (class, GDK_KEY_End, 0, "view.step", "(dd)", (double) INFINITY, 0.0);
}

static void
studio_canvas_view_class_init (StudioCanvasViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  StudioViewClass *view_class = STUDIO_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->constructed = studio_canvas_view_constructed;
  G_OBJECT_CLASS (class)->dispose = studio_canvas_view_dispose;
  widget_class->map = studio_canvas_view_map;
  widget_class->size_allocate = studio_canvas_view_size_allocate;
  view_class->buffer_changed = studio_canvas_view_buffer_changed;
  view_class->actions = actions;
  view_class->n_actions = G_N_ELEMENTS (actions);
  view_class->controls_resource = "/org/opcl/Studio/viewer/zoom-controls.ui";

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/canvas-view.ui");
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_pinch);
  add_bindings (widget_class);
}

static void
studio_canvas_view_init (StudioCanvasView *self)
{
  PRIVATE (self)->component = ALL_COMPONENTS;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
}
