#include "app/examples/gallery.h"

#include <glib/gi18n.h>

#include "app/examples/examples.h"
#include "app/widgets/labels.h"

#define CARDS_A_FRAME 4

static GtkWidget *
make_card (const Example *example)
{
  g_autofree char *resource = g_strdup_printf ("/org/opcl/Studio/examples/thumbnails/%s.png", example->name);
  g_autoptr (GdkTexture) thumbnail = gdk_texture_new_from_resource (resource);
  g_autoptr (GString) title = g_string_new (_ (example->title));
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "halign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkWidget *card = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", box, NULL);
  GtkWidget *picture = g_object_new (GTK_TYPE_PICTURE, "paintable", thumbnail, "can-shrink", FALSE, "overflow",
                                     GTK_OVERFLOW_HIDDEN, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *explanation = label_new_wrapped (_ (example->explanation), "caption");

  g_string_replace (title, "_", "", 0);
  /* The thumbnail sets the card's width. */
  gtk_label_set_max_width_chars (GTK_LABEL (explanation), 1);
  gtk_box_append (GTK_BOX (box), picture);
  gtk_box_append (GTK_BOX (box), label_new_wrapped (title->str, "heading"));
  gtk_box_append (GTK_BOX (box), explanation);
  gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL, title->str,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _ (example->explanation), -1);
  gtk_widget_set_name (card, example->name);
  return card;
}

static void
on_card_activated (GtkWidget *cards, GtkWidget *card)
{
  gtk_widget_activate_action (cards, "win.example", "s", gtk_widget_get_name (card));
}

static void
add_card (GtkWidget *cards, gpointer example)
{
  gtk_flow_box_append (GTK_FLOW_BOX (cards), make_card (example));
}

void
gallery_fill (GtkFlowBox *cards, FrameQueue *queue)
{
  for (const Example *const *group = example_groups; *group; group++)
    for (const Example *example = *group; example->name; example++)
      frame_queue_add (queue, cards, CARDS_A_FRAME, add_card, (gpointer) example, NULL);
  g_signal_connect (cards, "child-activated", G_CALLBACK (on_card_activated), NULL);
}
