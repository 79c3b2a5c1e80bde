#include "app/widgets/start-button.h"

struct _StudioStartButton
{
  GtkButton parent_instance;

  ButtonFace faces[2];
  GtkLabel *labels[2];
};

G_DEFINE_FINAL_TYPE (StudioStartButton, studio_start_button, GTK_TYPE_BUTTON)

void
studio_start_button_set_stops (StudioStartButton *self, gboolean stops)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkLabel *label = self->labels[stops];

  gtk_stack_set_visible_child (GTK_STACK (gtk_button_get_child (GTK_BUTTON (self))),
                               gtk_widget_get_parent (GTK_WIDGET (label)));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), self->faces[stops].action);
  gtk_widget_set_tooltip_text (widget, self->faces[stops].tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, gtk_label_get_text (label), -1);
  gtk_widget_remove_css_class (widget, stops ? "suggested-action" : "destructive-action");
  gtk_widget_add_css_class (widget, stops ? "destructive-action" : "suggested-action");
}

void
studio_start_button_set_up (StudioStartButton *self, ButtonFace start, ButtonFace stop)
{
  static const char *const icons[] = { "media-playback-start-symbolic", "media-playback-stop-symbolic" };
  GtkWidget *stack = gtk_stack_new ();

  self->faces[0] = start;
  self->faces[1] = stop;
  for (guint i = 0; i < G_N_ELEMENTS (icons); i++)
    {
      GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);

      self->labels[i] = GTK_LABEL (gtk_label_new_with_mnemonic (self->faces[i].label));
      gtk_box_append (box, gtk_image_new_from_icon_name (icons[i]));
      gtk_box_append (box, GTK_WIDGET (self->labels[i]));
      gtk_stack_add_child (GTK_STACK (stack), GTK_WIDGET (box));
    }
  gtk_button_set_child (GTK_BUTTON (self), stack);
  studio_start_button_set_stops (self, FALSE);
}

static void
studio_start_button_class_init (StudioStartButtonClass *klass)
{
}

static void
studio_start_button_init (StudioStartButton *self)
{
  gtk_widget_set_focus_on_click (GTK_WIDGET (self), FALSE);
}
