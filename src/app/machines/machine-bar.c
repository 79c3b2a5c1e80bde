#include "app/machines/machine-bar.h"

#include <glib/gi18n.h>

#include "app/widgets/connection.h"

struct _StudioMachineBar
{
  GtkBox parent_instance;

  GtkWidget *spinner;
  GtkLabel *message;
  GtkButton *button;

  Machine *machine;
  char *dismissed;
};

G_DEFINE_FINAL_TYPE (StudioMachineBar, studio_machine_bar, GTK_TYPE_BOX)

static void
update (StudioMachineBar *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_up = connection_is_up (self->machine);
  MachineState state = machine_get_state (self->machine);
  g_autofree char *remark = machine_get_name (self->machine) ? machine_dup_status (self->machine) : NULL;
  g_autofree char *text = connection_describe (self->machine);

  gtk_widget_set_visible (widget, !is_up || (remark && g_strcmp0 (text, self->dismissed) != 0));
  gtk_widget_set_visible (self->spinner, state == MACHINE_CONNECTING);
  gtk_label_set_text (self->message, text);
  gtk_button_set_label (self->button, is_up ? _ ("Dismiss") : connection_get_switch_label (self->machine));
  if (state == MACHINE_FAILED)
    gtk_widget_add_css_class (widget, "failed");
  else
    gtk_widget_remove_css_class (widget, "failed");
}

static void
on_clicked (StudioMachineBar *self)
{
  if (connection_is_up (self->machine))
    {
      g_free (self->dismissed);
      self->dismissed = connection_describe (self->machine);
    }
  else
    connection_switch (self->machine);
  update (self);
}

void
studio_machine_bar_show (StudioMachineBar *self, Machine *machine)
{
  g_autoptr (Machine) old = self->machine;

  self->machine = machine_ref (machine);
  update (self);
}

static void
studio_machine_bar_finalize (GObject *object)
{
  StudioMachineBar *self = STUDIO_MACHINE_BAR (object);

  g_clear_pointer (&self->machine, machine_unref);
  g_free (self->dismissed);
  G_OBJECT_CLASS (studio_machine_bar_parent_class)->finalize (object);
}

static void
studio_machine_bar_class_init (StudioMachineBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_machine_bar_finalize;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/machines/machine-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMachineBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineBar, message);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineBar, button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
studio_machine_bar_init (StudioMachineBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
