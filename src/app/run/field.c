#include "app/run/field.h"

struct _StudioField
{
  GtkBox parent_instance;

  GtkLabel *label, *detail;
  GtkEntry *entry;

  StudioProject *project;
  char *group, *key;
  gboolean required;
};

G_DEFINE_FINAL_TYPE (StudioField, studio_field, GTK_TYPE_BOX)

static void
on_changed (StudioField *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autoptr (GError) error = NULL;

  studio_project_set (self->project, self->group, self->key, *text || self->required ? text : NULL, &error);
  gtk_entry_set_icon_from_icon_name (self->entry, GTK_ENTRY_ICON_SECONDARY, error ? "dialog-error-symbolic" : NULL);
  if (error)
    gtk_entry_set_icon_tooltip_text (self->entry, GTK_ENTRY_ICON_SECONDARY, error->message);
}

static void
on_activate (StudioField *self)
{
  studio_project_submit (self->project, GOAL_RUN);
}

static void
studio_field_finalize (GObject *object)
{
  StudioField *self = STUDIO_FIELD (object);

  g_object_unref (self->project);
  g_free (self->group);
  g_free (self->key);
  G_OBJECT_CLASS (studio_field_parent_class)->finalize (object);
}

static void
studio_field_class_init (StudioFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_field_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/field.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioField, label);
  gtk_widget_class_bind_template_child (widget_class, StudioField, detail);
  gtk_widget_class_bind_template_child (widget_class, StudioField, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
studio_field_init (StudioField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

StudioField *
studio_field_new (StudioProject *project, const FieldInfo *info)
{
  StudioField *self = g_object_new (STUDIO_TYPE_FIELD, NULL);
  g_autofree char *value = experiment_get (studio_project_get_experiment (project), info->group, info->key);

  self->project = g_object_ref (project);
  self->group = g_strdup (info->group);
  self->key = g_strdup (info->key);
  self->required = info->required;
  gtk_label_set_text (self->label, info->label);
  gtk_label_set_text (self->detail, info->detail ? info->detail : "");
  gtk_widget_set_visible (GTK_WIDGET (self->detail), info->detail != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, info->label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, gtk_label_get_text (self->detail), -1);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), value ? value : "");
  gtk_editable_set_max_width_chars (GTK_EDITABLE (self->entry), CLAMP (value ? strlen (value) : 0, 5, 20));
  studio_field_set_placeholder (self, info->placeholder);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
  return self;
}

gboolean
studio_field_matches (StudioField *self, const FieldInfo *info)
{
  return g_str_equal (self->group, info->group) && g_str_equal (self->key, info->key)
         && g_str_equal (gtk_label_get_text (self->detail), info->detail ? info->detail : "");
}

void
studio_field_set_placeholder (StudioField *self, const char *placeholder)
{
  gtk_entry_set_placeholder_text (self->entry, placeholder ? placeholder : "");
}

void
studio_field_align (StudioField *self, GtkSizeGroup *labels, GtkSizeGroup *details)
{
  gtk_size_group_add_widget (labels, GTK_WIDGET (self->label));
  if (details)
    gtk_size_group_add_widget (details, GTK_WIDGET (self->detail));
}

GtkEntry *
studio_field_get_entry (StudioField *self)
{
  return self->entry;
}

void
studio_field_add_control (StudioField *self, GtkWidget *control)
{
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->entry))), control);
}
