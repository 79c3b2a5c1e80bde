#include "app/run/name-prompt.h"

struct _StudioNamePrompt
{
  GtkBox parent_instance;

  GtkLabel *question, *reason;
  GtkEditable *entry;
};

G_DEFINE_FINAL_TYPE (StudioNamePrompt, studio_name_prompt, GTK_TYPE_BOX)

static guint answered_signal;

static void
on_answer (StudioNamePrompt *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  g_signal_emit (self, answered_signal, 0, name);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  studio_name_prompt_dismiss (STUDIO_NAME_PROMPT (widget));
  return TRUE;
}

static void
studio_name_prompt_class_init (StudioNamePromptClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  answered_signal = g_signal_new ("answered", STUDIO_TYPE_NAME_PROMPT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/name-prompt.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioNamePrompt, question);
  gtk_widget_class_bind_template_child (widget_class, StudioNamePrompt, reason);
  gtk_widget_class_bind_template_child (widget_class, StudioNamePrompt, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_answer);
  gtk_widget_class_bind_template_callback (widget_class, studio_name_prompt_dismiss);
}

static void
studio_name_prompt_init (StudioNamePrompt *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_name_prompt_ask (StudioNamePrompt *self, const char *question, const char *name)
{
  gtk_label_set_text (self->question, question);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, question, -1);
  gtk_editable_set_text (self->entry, name);
  gtk_widget_set_visible (GTK_WIDGET (self->reason), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
studio_name_prompt_refuse (StudioNamePrompt *self, const char *reason)
{
  gtk_label_set_text (self->reason, reason);
  gtk_widget_set_visible (GTK_WIDGET (self->reason), TRUE);
}

void
studio_name_prompt_dismiss (StudioNamePrompt *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  if (gtk_widget_get_focus_child (widget))
    gtk_widget_child_focus (gtk_widget_get_next_sibling (widget), GTK_DIR_TAB_FORWARD);
  gtk_widget_set_visible (widget, FALSE);
}
