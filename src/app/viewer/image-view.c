#include "app/viewer/image-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/viewer/picture.h"

#define MIN_PICTURE_SIDE 64
#define MAX_ZOOM 128.0
#define WHEEL_ZOOM 1.25
#define TOUCHPAD_STEP 30.0 /* the pixels of a swipe that count as one click of a wheel */
#define KEY_PAN 48
#define CHECK_SIZE 8

typedef struct
{
  double x, y;
} Point;

struct _StudioImageView
{
  StudioView parent_instance;

  Picture picture;
  gboolean fitted; /* the zoom follows the view's size */
  double zoom;
  Point centre; /* the picture's point in the middle of the view */

  gboolean pointing;
  Point pointer, drag_offset;
  double pinch_zoom;

  GdkTexture *texture;
  PictureRegion region; /* that the texture shows */
};

G_DEFINE_FINAL_TYPE (StudioImageView, studio_image_view, STUDIO_TYPE_VIEW)

gboolean
studio_image_view_suits (const Array *array)
{
  return array->shape.rank == 2 && MIN (array->shape.sizes[0], array->shape.sizes[1]) >= MIN_PICTURE_SIDE
         && !array->type->is_struct;
}

static Point
get_middle (StudioImageView *self)
{
  return (Point){ gtk_widget_get_width (GTK_WIDGET (self)) / 2.0, gtk_widget_get_height (GTK_WIDGET (self)) / 2.0 };
}

/* Where the picture's top left corner lies in the view: on a whole pixel, to keep it sharp. */
static Point
get_origin (StudioImageView *self)
{
  Point middle = get_middle (self);

  return (Point){ round (middle.x - self->centre.x * self->zoom), round (middle.y - self->centre.y * self->zoom) };
}

static double
get_fitting_zoom (StudioImageView *self)
{
  Point middle = get_middle (self);
  double zoom = MIN (MAX (1, 2 * middle.x) / self->picture.width, MAX (1, 2 * middle.y) / self->picture.height);

  /* Pixels that are large enough to tell apart should all have one size. */
  return zoom >= 4 ? MIN (floor (zoom), MAX_ZOOM) : zoom;
}

static void
update_readout (StudioImageView *self)
{
  Point origin = get_origin (self);
  g_autofree char *readout = NULL;
  gsize index;

  if (self->pointing
      && picture_find_element (&self->picture, (self->pointer.x - origin.x) / self->zoom,
                               (self->pointer.y - origin.y) / self->zoom, &index))
    {
      g_autofree char *element = studio_view_name_element (STUDIO_VIEW (self), index);
      g_autofree char *value = array_format_element (self->picture.array, index);

      readout = g_strconcat (element, " = ", value, NULL);
    }
  else if (self->picture.array->shape.rank == 1)
    /* Translators: a flat buffer is shown as a picture of this width. */
    readout = g_strdup_printf (_ ("In rows of %zu"), self->picture.width);
  studio_view_set_readout (STUDIO_VIEW (self), readout ? readout : "");
}

/* Centres a picture that fits, and keeps a larger one's edges from coming into the view. */
static double
limit_centre (double centre, double half_view, gsize size)
{
  return 2 * half_view >= size ? size / 2.0 : CLAMP (centre, half_view, size - half_view);
}

static void
settle (StudioImageView *self)
{
  Point middle = get_middle (self);

  if (self->fitted)
    self->zoom = get_fitting_zoom (self);
  self->centre.x = limit_centre (self->centre.x, middle.x / self->zoom, self->picture.width);
  self->centre.y = limit_centre (self->centre.y, middle.y / self->zoom, self->picture.height);
}

static void
refresh (StudioImageView *self)
{
  settle (self);
  update_readout (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* What lies at @fixed in the view stays there. */
static void
zoom_about (StudioImageView *self, double zoom, Point fixed)
{
  Point middle = get_middle (self);
  double least = MIN (1, get_fitting_zoom (self));

  zoom = CLAMP (zoom, least, MAX_ZOOM);
  self->centre.x += (fixed.x - middle.x) * (1 / self->zoom - 1 / zoom);
  self->centre.y += (fixed.y - middle.y) * (1 / self->zoom - 1 / zoom);
  self->zoom = zoom;
  self->fitted = zoom == get_fitting_zoom (self);
  refresh (self);
}

static void
pan (StudioImageView *self, double dx, double dy)
{
  self->centre.x += dx / self->zoom;
  self->centre.y += dy / self->zoom;
  refresh (self);
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  StudioImageView *self = view;

  zoom_about (self, exp2 (floor (log2 (self->zoom)) + 1), get_middle (self));
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  StudioImageView *self = view;

  zoom_about (self, exp2 (ceil (log2 (self->zoom)) - 1), get_middle (self));
}

static void
zoom_original (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  zoom_about (view, 1, get_middle (view));
}

static void
zoom_fit (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  STUDIO_IMAGE_VIEW (view)->fitted = TRUE;
  refresh (view);
}

static void
pan_by_key (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  int right, down;

  g_variant_get (parameter, "(ii)", &right, &down);
  pan (view, right * KEY_PAN, down * KEY_PAN);
}

static const GActionEntry actions[] = {
  { "zoom-in", zoom_in },   { "zoom-out", zoom_out },      { "zoom-original", zoom_original },
  { "zoom-fit", zoom_fit }, { "pan", pan_by_key, "(ii)" },
};

static void
on_motion (StudioImageView *self, double x, double y)
{
  self->pointing = TRUE;
  self->pointer = (Point){ x, y };
  update_readout (self);
}

static void
on_leave (StudioImageView *self)
{
  self->pointing = FALSE;
  update_readout (self);
}

static gboolean
on_scroll (StudioImageView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double clicks = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? dy : dy / TOUCHPAD_STEP;

  zoom_about (self, self->zoom * pow (WHEEL_ZOOM, -clicks), self->pointing ? self->pointer : get_middle (self));
  return TRUE;
}

static void
on_drag_begin (StudioImageView *self)
{
  self->drag_offset = (Point){ 0, 0 };
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (StudioImageView *self, double dx, double dy)
{
  pan (self, self->drag_offset.x - dx, self->drag_offset.y - dy);
  self->drag_offset = (Point){ dx, dy };
}

static void
on_pinch_begin (StudioImageView *self)
{
  self->pinch_zoom = self->zoom;
}

static void
on_pinch (StudioImageView *self, double scale, GtkGesture *gesture)
{
  Point fixed;

  if (gtk_gesture_get_bounding_box_center (gesture, &fixed.x, &fixed.y))
    zoom_about (self, self->pinch_zoom * scale, fixed);
}

static void
studio_image_view_buffer_changed (StudioView *view)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view);
  const ResultBuffer *buffer = studio_view_get_buffer (view);
  Picture old = self->picture;

  picture_init (&self->picture, buffer->data, &buffer->statistics);
  if (old.width != self->picture.width || old.height != self->picture.height)
    self->fitted = TRUE;
  g_clear_object (&self->texture);
  refresh (self);
}

static void
studio_image_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  settle (STUDIO_IMAGE_VIEW (widget));
}

/* A chequerboard, to show through transparent pixels. */
static void
snapshot_checks (GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  const GdkRGBA dark = { 0.45, 0.45, 0.45, 1 }, light = { 0.6, 0.6, 0.6, 1 };
  graphene_rect_t tile = GRAPHENE_RECT_INIT (0, 0, 2 * CHECK_SIZE, 2 * CHECK_SIZE);

  gtk_snapshot_push_repeat (snapshot, area, &tile);
  gtk_snapshot_append_color (snapshot, &dark, &tile);
  gtk_snapshot_append_color (snapshot, &light, &GRAPHENE_RECT_INIT (0, 0, CHECK_SIZE, CHECK_SIZE));
  gtk_snapshot_append_color (snapshot, &light, &GRAPHENE_RECT_INIT (CHECK_SIZE, CHECK_SIZE, CHECK_SIZE, CHECK_SIZE));
  gtk_snapshot_pop (snapshot);
}

static GdkTexture *
get_texture (StudioImageView *self, const PictureRegion *region)
{
  const PictureRegion *old = &self->region;

  if (self->texture && region->left == old->left && region->top == old->top && region->step == old->step
      && region->width == old->width && region->height == old->height)
    return self->texture;

  g_autoptr (GBytes) pixels = picture_render (&self->picture, region);
  g_clear_object (&self->texture);
  self->region = *region;
  self->texture = gdk_memory_texture_new (region->width, region->height, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, pixels,
                                          region->width * sizeof (Pixel));
  return self->texture;
}

static void
studio_image_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  Point origin = get_origin (self);
  int left = MAX (0, origin.x), top = MAX (0, origin.y);
  int right = MIN (gtk_widget_get_width (widget), origin.x + MAX (1, round (self->picture.width * self->zoom)));
  int bottom = MIN (gtk_widget_get_height (widget), origin.y + MAX (1, round (self->picture.height * self->zoom)));

  if (right <= left || bottom <= top)
    return;

  graphene_rect_t area = GRAPHENE_RECT_INIT (left, top, right - left, bottom - top);
  PictureRegion region = {
    .left = (left - origin.x) / self->zoom,
    .top = (top - origin.y) / self->zoom,
    .step = 1 / (self->zoom * scale),
    .width = (right - left) * scale,
    .height = (bottom - top) * scale,
  };

  if (self->picture.n_channels == 4)
    snapshot_checks (snapshot, &area);
  gtk_snapshot_append_texture (snapshot, get_texture (self, &region), &area);
}

static void
studio_image_view_finalize (GObject *object)
{
  g_clear_object (&STUDIO_IMAGE_VIEW (object)->texture);
  G_OBJECT_CLASS (studio_image_view_parent_class)->finalize (object);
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

  for (guint i = 0; i < G_N_ELEMENTS (zoom_keys); i++)
    gtk_widget_class_add_binding_action (class, zoom_keys[i].key, 0, zoom_keys[i].action, NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_Left, 0, "view.pan", "(ii)", -1, 0);
  gtk_widget_class_add_binding_action (class, GDK_KEY_Right, 0, "view.pan", "(ii)", 1, 0);
  gtk_widget_class_add_binding_action (class, GDK_KEY_Up, 0, "view.pan", "(ii)", 0, -1);
  gtk_widget_class_add_binding_action (class, GDK_KEY_Down, 0, "view.pan", "(ii)", 0, 1);
}

static void
studio_image_view_class_init (StudioImageViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  StudioViewClass *view_class = STUDIO_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = studio_image_view_finalize;
  widget_class->size_allocate = studio_image_view_size_allocate;
  widget_class->snapshot = studio_image_view_snapshot;
  view_class->buffer_changed = studio_image_view_buffer_changed;
  view_class->actions = actions;
  view_class->n_actions = G_N_ELEMENTS (actions);
  view_class->controls_resource = "/org/opcl/Studio/viewer/image-controls.ui";

  gtk_widget_class_set_css_name (widget_class, "bufferimage");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/image-view.ui");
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
studio_image_view_init (StudioImageView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
}
