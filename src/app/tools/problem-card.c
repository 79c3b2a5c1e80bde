#include "app/tools/problem-card.h"

#define CONFIRMATION_MS 2000

struct _StudioProblemCard
{
  AdwBin parent_instance;

  GtkLabel *message, *fix, *command;
  GtkWidget *command_row;
  GtkButton *copy;
  guint confirmation_timer;
};

G_DEFINE_FINAL_TYPE (StudioProblemCard, studio_problem_card, ADW_TYPE_BIN)

static void
end_confirmation (gpointer data)
{
  StudioProblemCard *self = data;

  self->confirmation_timer = 0;
  gtk_button_set_icon_name (self->copy, "edit-copy-symbolic");
}

static void
on_copy (StudioProblemCard *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), gtk_label_get_text (self->command));
  gtk_button_set_icon_name (self->copy, "object-select-symbolic");
  g_clear_handle_id (&self->confirmation_timer, g_source_remove);
  self->confirmation_timer = g_timeout_add_once (CONFIRMATION_MS, end_confirmation, self);
}

static void
studio_problem_card_dispose (GObject *object)
{
  g_clear_handle_id (&STUDIO_PROBLEM_CARD (object)->confirmation_timer, g_source_remove);
  G_OBJECT_CLASS (studio_problem_card_parent_class)->dispose (object);
}

static void
studio_problem_card_class_init (StudioProblemCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_problem_card_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/problem-card.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioProblemCard, message);
  gtk_widget_class_bind_template_child (widget_class, StudioProblemCard, fix);
  gtk_widget_class_bind_template_child (widget_class, StudioProblemCard, command_row);
  gtk_widget_class_bind_template_child (widget_class, StudioProblemCard, command);
  gtk_widget_class_bind_template_child (widget_class, StudioProblemCard, copy);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
}

static void
studio_problem_card_init (StudioProblemCard *self)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  gtk_widget_init_template (GTK_WIDGET (self));

  /* A hyphen at a line's end would read as part of the command. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_label_set_attributes (self->command, attributes);
}

GtkWidget *
studio_problem_card_new (const SetupProblem *problem)
{
  StudioProblemCard *self = g_object_new (STUDIO_TYPE_PROBLEM_CARD, NULL);

  gtk_label_set_text (self->message, problem->message);
  gtk_label_set_text (self->fix, problem->fix);
  gtk_label_set_text (self->command, problem->command ? problem->command : "");
  gtk_widget_set_visible (self->command_row, problem->command != NULL);
  return GTK_WIDGET (self);
}
