#include "app/viewer/buffer-strip.h"

#include "app/viewer/picture.h"
#include "engine/result/pictures.h"

#define WIDTH 54
#define HEIGHT 36

struct _StudioBufferStrip
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (StudioBufferStrip, studio_buffer_strip, GTK_TYPE_BOX)

/* It reads as few elements of a large buffer as of a small one. */
static GdkTexture *
make_thumbnail (const ResultBuffer *buffer, PictureRange range)
{
  g_autoptr (Array) array = picture_gather_channels (buffer->data);
  Picture picture;

  picture_init (&picture, array, array->type->n_components == 1 || picture_has_colors (array->type) ? -1 : 0);
  picture.map = array->shape.rank > 1 ? COLOR_MAP_GREY : COLOR_MAP_VIRIDIS;
  picture_choose_range (&picture, range, buffer->statistics.min, buffer->statistics.max);

  double step = MAX ((double) picture.width / WIDTH, (double) picture.height / HEIGHT);
  PictureRegion region = { 0, 0, step, MAX (1, picture.width / step), MAX (1, picture.height / step) };
  g_autoptr (GBytes) pixels = picture_render (&picture, &region);

  return gdk_memory_texture_new (region.width, region.height, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, pixels,
                                 region.width * sizeof (Pixel));
}

static void
on_clicked (StudioBufferStrip *self, GtkWidget *button)
{
  guint position = 0;

  while ((button = gtk_widget_get_prev_sibling (button)))
    position++;
  g_signal_emit_by_name (self, "picked", position);
}

static GtkWidget *
add_button (StudioBufferStrip *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_box_append (box, g_object_new (GTK_TYPE_PICTURE, "width-request", WIDTH, "height-request", HEIGHT,
                                     "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                     12, "css-classes", (const char *[]){ "caption", NULL }, NULL));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
  gtk_box_append (GTK_BOX (self), button);
  return button;
}

/* The buttons stay, so that one keeps the focus from run to run. */
void
studio_buffer_strip_set_result (StudioBufferStrip *self, const Result *result)
{
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self));

  for (guint i = 0; result && i < result->buffers->len; i++, button = gtk_widget_get_next_sibling (button))
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      g_autoptr (GdkTexture) thumbnail = make_thumbnail (buffer, result_get_picture_range (result));

      button = button ?: add_button (self);
      GtkWidget *box = gtk_button_get_child (GTK_BUTTON (button));
      gtk_picture_set_paintable (GTK_PICTURE (gtk_widget_get_first_child (box)), GDK_PAINTABLE (thumbnail));
      if (g_str_equal (gtk_widget_get_name (button), buffer->name))
        continue;
      gtk_widget_set_name (button, buffer->name);
      g_object_set (gtk_widget_get_last_child (box), "label", buffer->name, "width-chars",
                    (int) MIN (g_utf8_strlen (buffer->name, -1), 12), NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, buffer->name, -1);
    }
  while (button)
    {
      GtkWidget *next = gtk_widget_get_next_sibling (button);
      gtk_box_remove (GTK_BOX (self), button);
      button = next;
    }
}

void
studio_buffer_strip_mark (StudioBufferStrip *self, const char *const *names)
{
  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self)); button;
       button = gtk_widget_get_next_sibling (button))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), g_strv_contains (names, gtk_widget_get_name (button)));
}

static void
studio_buffer_strip_class_init (StudioBufferStripClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  g_signal_new ("picked", STUDIO_TYPE_BUFFER_STRIP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
}

static void
studio_buffer_strip_init (StudioBufferStrip *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}
