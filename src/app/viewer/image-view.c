#include "app/viewer/image-view.h"

#include <glib/gi18n.h>

#include "app/charts/chart.h"
#include "app/viewer/image-options.h"
#include "app/viewer/viewer.h"
#include "array/envelope.h"

#define MIN_PICTURE_SIDE 64
#define MAX_ZOOM 128.0
#define CHECK_SIZE 8
#define MARGIN 12
#define KEY_HEIGHT 18
#define LEAST_CURSOR 7

struct _StudioImageView
{
  StudioCanvasView parent_instance;

  StudioImageOptions *options;
  GtkWidget *slice_bar;
  GtkAdjustment *slice;

  Array *array;
  Picture picture;
  Axis legend;
  Point room;      /* what the legend and the slice bar leave of the view */
  gboolean fitted; /* the zoom follows the view's size */
  double zoom;
  Point centre; /* the picture's point in the middle of the room */
  Point cursor; /* one of the picture's pixels */
  gboolean has_cursor;
  gboolean is_led; /* the cursor is that of another view */

  GdkTexture *texture;
  PictureRegion region; /* that the texture shows */
};

G_DEFINE_FINAL_TYPE (StudioImageView, studio_image_view, STUDIO_TYPE_CANVAS_VIEW)

gboolean
studio_image_view_suits (const Array *array)
{
  g_autoptr (Array) pixels = picture_gather_channels ((Array *) array);
  const Shape *shape = &pixels->shape;

  return shape->rank >= 2 && MIN (shape->sizes[shape->rank - 2], shape->sizes[shape->rank - 1]) >= MIN_PICTURE_SIDE
         && (!pixels->type->is_struct || picture_has_colors (pixels->type));
}

/* The statistics are of all components together, so one alone needs its own range. */
static gpointer
measure_component (Array *array, const Statistics *statistics, int component)
{
  if (component == ALL_COMPONENTS || array->type->n_components == 1)
    return NULL;

  g_autoptr (Envelope) envelope = envelope_new (array, component, 1);
  Extent extent = envelope_measure (envelope, component, 0, array->count);
  return g_memdup2 (&extent, sizeof extent);
}

static const char *
name_all (const ElementType *type)
{
  if (type->n_components == 1)
    return _ ("All");
  if (!picture_has_colors (type))
    return NULL;
  return type->n_components == 4 ? _ ("RGBA") : type->n_components == 3 ? _ ("RGB") : _ ("Red and Green");
}

static Point
get_middle (StudioImageView *self)
{
  return (Point){ self->room.x / 2, self->room.y / 2 };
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

/* Centres a picture that fits, and keeps a larger one's edges from coming into the view. */
static double
limit_centre (double centre, double half_view, gsize size)
{
  return 2 * half_view >= size ? size / 2.0 : CLAMP (centre, half_view, size - half_view);
}

static void
update_picture (StudioImageView *self)
{
  const Statistics *statistics = &studio_view_get_buffer (STUDIO_VIEW (self))->statistics;
  const Extent *extent = studio_canvas_view_get_analysis (STUDIO_CANVAS_VIEW (self));
  Picture *picture = &self->picture, old = *picture;

  picture_init (picture, self->array, studio_canvas_view_get_component (STUDIO_CANVAS_VIEW (self)));
  picture->slice = MIN ((gsize) gtk_adjustment_get_value (self->slice), picture->depth - 1);
  GtkWidget *viewer = gtk_widget_get_ancestor (GTK_WIDGET (self), STUDIO_TYPE_VIEWER);
  PictureRange usual = viewer ? studio_viewer_get_picture_range (STUDIO_VIEWER (viewer)) : PICTURE_BY_TYPE;
  studio_image_options_apply (self->options, picture, usual, extent ? extent->min : statistics->min,
                              extent ? extent->max : statistics->max);

  if (old.width != picture->width || old.height != picture->height)
    self->fitted = TRUE;
  if (old.slice != picture->slice || old.component != picture->component || old.n_channels != picture->n_channels
      || old.map != picture->map || old.low != picture->low || old.high != picture->high)
    g_clear_object (&self->texture);
}

static int
measure_slice_bar (StudioImageView *self, GtkOrientation orientation)
{
  int size;

  gtk_widget_measure (self->slice_bar, orientation, -1, &size, NULL, NULL, NULL);
  return size;
}

/* Bytes that are shown as the colours that they are need no scale. */
static gboolean
needs_legend (StudioImageView *self)
{
  const Picture *picture = &self->picture;
  return !studio_view_get_buffer (STUDIO_VIEW (self))->statistics.is_whole || picture->n_channels == 1
         || picture->low != 0 || picture->high != G_MAXUINT8;
}

static void
share_out_room (StudioImageView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const Statistics *statistics = &studio_view_get_buffer (STUDIO_VIEW (self))->statistics;
  int n_keys = (statistics->n_nan > 0) + (statistics->n_inf > 0);

  self->room.y = MAX (1, gtk_widget_get_height (widget) - measure_slice_bar (self, GTK_ORIENTATION_VERTICAL));
  self->legend = (Axis){ .start = MAX (MARGIN + 1, self->room.y - MARGIN - n_keys * KEY_HEIGHT),
                         .end = MARGIN,
                         .is_whole = statistics->is_whole };
  axis_cover (&self->legend, self->picture.low, self->picture.high, 0);
  double legend_width =
      needs_legend (self) ? MARGIN + CHART_BAR_WIDTH + chart_measure_numbers (widget, &self->legend) : 0;
  self->room.x = MAX (1, gtk_widget_get_width (widget) - legend_width);
}

static char *
describe_element (StudioImageView *self, gsize index)
{
  gsize n_gathered = studio_view_get_buffer (STUDIO_VIEW (self))->data->count / self->array->count;
  g_autofree char *element = studio_view_name_element (STUDIO_VIEW (self), index * n_gathered);

  if (n_gathered > 1)
    *strrchr (element, '[') = '\0';
  return studio_canvas_view_describe (STUDIO_CANVAS_VIEW (self), element, self->array, index);
}

static char *
studio_image_view_update_layout (StudioCanvasView *view)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view);
  const Point *pointer = studio_canvas_view_get_pointer (view);
  gsize index;

  update_picture (self);
  share_out_room (self);
  if (self->fitted)
    self->zoom = get_fitting_zoom (self);
  self->centre.x = limit_centre (self->centre.x, get_middle (self).x / self->zoom, self->picture.width);
  self->centre.y = limit_centre (self->centre.y, get_middle (self).y / self->zoom, self->picture.height);

  if (pointer)
    self->cursor = (Point){ floor ((pointer->x - get_origin (self).x) / self->zoom),
                            floor ((pointer->y - get_origin (self).y) / self->zoom) };
  self->is_led &= pointer == NULL;
  self->has_cursor = pointer ? pointer->x < self->room.x && pointer->y < self->room.y
                             : self->is_led || studio_canvas_view_follows_keys (view);
  if (self->has_cursor && picture_find_element (&self->picture, self->cursor.x, self->cursor.y, &index))
    return describe_element (self, index);

  /* Translators: a flat buffer is shown as a picture of this width. */
  return self->array->shape.rank == 1 ? g_strdup_printf (_ ("In rows of %zu"), self->picture.width) : NULL;
}

static void
studio_image_view_follow (StudioView *view, StudioView *other)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view), *leader = STUDIO_IMAGE_VIEW (other);

  if (self->picture.width != leader->picture.width || self->picture.height != leader->picture.height)
    return;
  self->fitted = leader->fitted;
  self->zoom = leader->zoom;
  self->centre = leader->centre;
  self->cursor = leader->cursor;
  self->is_led = leader->has_cursor;
  studio_canvas_view_refresh (STUDIO_CANVAS_VIEW (self));
}

/* While the whole picture shows, the experiment may want the move. @steering is in the view's pixels. */
static gboolean
steer (StudioImageView *self, Steering steering)
{
  GtkWidget *viewer = gtk_widget_get_ancestor (GTK_WIDGET (self), STUDIO_TYPE_VIEWER);
  double height = self->picture.height * self->zoom;
  gboolean is_taken = FALSE;

  steering = (Steering){ steering.right / height, steering.down / height, steering.factor, steering.x / height,
                         steering.y / height };
  if (viewer && self->fitted)
    g_signal_emit_by_name (viewer, "steer", &steering, &is_taken);
  return is_taken;
}

/* Keys and buttons go from one power of two to the next. */
static void
studio_image_view_zoom (StudioCanvasView *view, double factor, const Point *fixed)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view);
  Point middle = get_middle (self), origin = get_origin (self), still = fixed ? *fixed : middle;
  double zoom = fixed         ? self->zoom * factor
                : factor == 0 ? 1
                              : exp2 (factor > 1 ? floor (log2 (self->zoom)) : ceil (log2 (self->zoom))) * factor;

  if (fixed && steer (self, (Steering){ .factor = factor, still.x - middle.x, still.y - middle.y }))
    return;
  if (!fixed && studio_canvas_view_follows_keys (view))
    still = (Point){ origin.x + (self->cursor.x + 0.5) * self->zoom, origin.y + (self->cursor.y + 0.5) * self->zoom };

  zoom = CLAMP (zoom, MIN (1, get_fitting_zoom (self)), MAX_ZOOM);
  self->centre.x += (still.x - middle.x) * (1 / self->zoom - 1 / zoom);
  self->centre.y += (still.y - middle.y) * (1 / self->zoom - 1 / zoom);
  self->zoom = zoom;
  self->fitted = zoom == get_fitting_zoom (self);
}

static void
studio_image_view_fit (StudioCanvasView *view)
{
  STUDIO_IMAGE_VIEW (view)->fitted = TRUE;
}

static void
studio_image_view_pan (StudioCanvasView *view, double dx, double dy)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view);

  if (steer (self, (Steering){ dx, dy, 1 }))
    return;
  self->centre.x += dx / self->zoom;
  self->centre.y += dy / self->zoom;
}

static void
step_along (double *cursor, double *centre, double steps, double zoom, double room, gsize size)
{
  double reach = room / 2 / zoom;

  *cursor += steps * MAX (1, floor (1 / zoom));
  *cursor = CLAMP (*cursor, 0, size - 1);
  *centre = CLAMP (*centre, *cursor + 1 - reach, *cursor + reach);
}

static void
studio_image_view_step (StudioCanvasView *view, double right, double down)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view);

  if (!self->has_cursor)
    self->cursor = (Point){ floor (self->centre.x), floor (self->centre.y) };
  step_along (&self->cursor.x, &self->centre.x, right, self->zoom, self->room.x, self->picture.width);
  step_along (&self->cursor.y, &self->centre.y, down, self->zoom, self->room.y, self->picture.height);
}

static gboolean
turn_slice (GtkWidget *widget, GVariant *by, gpointer data)
{
  GtkAdjustment *slice = STUDIO_IMAGE_VIEW (widget)->slice;

  gtk_adjustment_set_value (slice, gtk_adjustment_get_value (slice) + g_variant_get_int32 (by));
  return TRUE;
}

static void
studio_image_view_buffer_changed (StudioView *view)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (view);

  g_clear_pointer (&self->array, array_unref);
  g_clear_object (&self->texture);
  self->array = picture_gather_channels (studio_view_get_buffer (view)->data);

  double last_slice = self->array->shape.rank == 3 ? self->array->shape.sizes[0] - 1 : 0;
  gtk_widget_set_visible (self->slice_bar, last_slice > 0);
  STUDIO_VIEW_CLASS (studio_image_view_parent_class)->buffer_changed (view);
  studio_image_options_set_difference (self->options, studio_view_shows_difference (view));
  gtk_adjustment_set_upper (self->slice, last_slice);
  gtk_adjustment_set_value (self->slice, gtk_adjustment_get_value (self->slice));
}

static void
studio_image_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (widget);
  int bar_height = measure_slice_bar (self, GTK_ORIENTATION_VERTICAL);
  GtkAllocation bar = { 0, height - bar_height, MAX (width, measure_slice_bar (self, GTK_ORIENTATION_HORIZONTAL)),
                        bar_height };

  GTK_WIDGET_CLASS (studio_image_view_parent_class)->size_allocate (widget, width, height, baseline);
  if (gtk_widget_get_visible (self->slice_bar))
    gtk_widget_size_allocate (self->slice_bar, &bar, -1);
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
snapshot_picture (StudioImageView *self, GtkSnapshot *snapshot)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  Point origin = get_origin (self);
  int left = MAX (0, origin.x), top = MAX (0, origin.y);
  int right = MIN (self->room.x, origin.x + MAX (1, round (self->picture.width * self->zoom)));
  int bottom = MIN (self->room.y, origin.y + MAX (1, round (self->picture.height * self->zoom)));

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

/* Black inside white, to show on any colour. */
static void
snapshot_cursor (StudioImageView *self, GtkSnapshot *snapshot)
{
  Point origin = get_origin (self);
  double side = MAX (LEAST_CURSOR, round (self->zoom));
  double x = round (origin.x + (self->cursor.x + 0.5) * self->zoom - side / 2);
  double y = round (origin.y + (self->cursor.y + 0.5) * self->zoom - side / 2);

  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, 0, self->room.x, self->room.y));
  for (int ring = 0; ring < 2; ring++)
    {
      GdkRGBA color = { ring, ring, ring, 1 };
      GskRoundedRect outline = { GRAPHENE_RECT_INIT (x - ring, y - ring, side + 2 * ring, side + 2 * ring) };

      gtk_snapshot_append_border (snapshot, &outline, (float[]){ 1, 1, 1, 1 },
                                  (GdkRGBA[]){ color, color, color, color });
    }
  gtk_snapshot_pop (snapshot);
}

static void
studio_image_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  StudioImageView *self = STUDIO_IMAGE_VIEW (widget);
  const Statistics *statistics = &studio_view_get_buffer (STUDIO_VIEW (self))->statistics;
  Chart chart = { widget, snapshot };
  double x = self->room.x + MARGIN, y = self->legend.start + KEY_HEIGHT;

  snapshot_picture (self, snapshot);
  if (self->is_led || studio_canvas_view_follows_keys (STUDIO_CANVAS_VIEW (self)))
    snapshot_cursor (self, snapshot);

  if (needs_legend (self))
    chart_draw_color_bar (&chart, self->picture.map, &self->legend, x);
  if (statistics->n_nan > 0)
    chart_draw_key (&chart, color_from_rgb (COLOR_OF_NAN), _ ("NaN"), x, y);
  if (statistics->n_inf > 0)
    chart_draw_key (&chart, color_from_rgb (COLOR_OF_INFINITY), "±∞", x, y + (statistics->n_nan > 0 ? KEY_HEIGHT : 0));
  gtk_widget_snapshot_child (widget, self->slice_bar, snapshot);
}

static void
studio_image_view_finalize (GObject *object)
{
  g_clear_object (&STUDIO_IMAGE_VIEW (object)->texture);
  g_clear_pointer (&STUDIO_IMAGE_VIEW (object)->array, array_unref);
  G_OBJECT_CLASS (studio_image_view_parent_class)->finalize (object);
}

static void
studio_image_view_class_init (StudioImageViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  StudioCanvasViewClass *canvas_class = STUDIO_CANVAS_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = studio_image_view_finalize;
  widget_class->size_allocate = studio_image_view_size_allocate;
  widget_class->snapshot = studio_image_view_snapshot;
  STUDIO_VIEW_CLASS (class)->buffer_changed = studio_image_view_buffer_changed;
  STUDIO_VIEW_CLASS (class)->follow = studio_image_view_follow;
  canvas_class->analyze = measure_component;
  canvas_class->free_analysis = g_free;
  canvas_class->name_all = name_all;
  canvas_class->update_layout = studio_image_view_update_layout;
  canvas_class->zoom = studio_image_view_zoom;
  canvas_class->fit = studio_image_view_fit;
  canvas_class->pan = studio_image_view_pan;
  canvas_class->step = studio_image_view_step;

  g_type_ensure (STUDIO_TYPE_IMAGE_OPTIONS);
  gtk_widget_class_set_css_name (widget_class, "bufferimage");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/image-view.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioImageView, options);
  gtk_widget_class_bind_template_child (widget_class, StudioImageView, slice_bar);
  gtk_widget_class_bind_template_child (widget_class, StudioImageView, slice);
  gtk_widget_class_bind_template_callback (widget_class, studio_canvas_view_refresh);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Page_Up, 0, turn_slice, "i", -1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Page_Down, 0, turn_slice, "i", 1);
}

static void
studio_image_view_init (StudioImageView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (self->slice_bar, "default");
  studio_canvas_view_add_control (STUDIO_CANVAS_VIEW (self), GTK_WIDGET (self->options),
                                  studio_image_options_get_chooser (self->options));
}
