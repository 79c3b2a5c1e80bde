#include "app/run/spec-editor.h"

#include <glib/gi18n.h>

#include "app/widgets/size-text.h"

/* The kind, after any image's format; the shape; and the rest. */
#define PARTS "^((?:image:[^:]*:)?(zeros|fill|iota|random|expr)):([^:]*):?(.*)$"

struct _StudioSpecEditor
{
  GtkBox parent_instance;

  GtkEditable *size, *detail;
  GtkLabel *detail_label;

  GtkEntry *spec;
  char *kind;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (StudioSpecEditor, studio_spec_editor, GTK_TYPE_BOX)

enum
{
  PART_START = 1,
  PART_KIND,
  PART_SHAPE,
  PART_DETAIL,
};

static GStrv
split (const char *spec)
{
  g_autoptr (GRegex) regex = g_regex_new (PARTS, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, spec, 0, &match) ? g_match_info_fetch_all (match) : NULL;
}

char *
spec_editor_find_shape (const char *spec)
{
  g_auto (GStrv) parts = split (spec);
  return parts ? g_strdup (parts[PART_SHAPE]) : NULL;
}

static void
read_spec (StudioSpecEditor *self)
{
  g_auto (GStrv) parts = split (gtk_editable_get_text (GTK_EDITABLE (self->spec)));

  if (self->is_updating)
    return;
  if (parts == NULL)
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }

  const char *kind = parts[PART_KIND];
  const char *label = g_str_equal (kind, "expr")   ? _ ("Formula")
                      : g_str_equal (kind, "fill") ? _ ("Value")
                      : g_str_equal (kind, "iota") ? _ ("First Value")
                                                   : _ ("Seed");
  g_autofree char *size = size_text_from_shape (parts[PART_SHAPE]);

  g_free (self->kind);
  self->kind = g_strdup (parts[PART_START]);
  self->is_updating = TRUE;
  gtk_editable_set_text (self->size, size);
  gtk_editable_set_text (self->detail, parts[PART_DETAIL]);
  self->is_updating = FALSE;
  gtk_label_set_text (self->detail_label, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->detail), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_set_tooltip_text (
      GTK_WIDGET (self->detail),
      g_str_equal (kind, "expr") ? _ ("OpenCL C, where i counts the elements, x is the column and y the row") : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->detail), !g_str_equal (kind, "zeros"));
}

static void
write_spec (StudioSpecEditor *self)
{
  if (self->is_updating)
    return;

  const char *detail = gtk_editable_get_text (self->detail);
  g_autofree char *shape = size_text_to_shape (gtk_editable_get_text (self->size));
  g_autofree char *text = g_strjoin (":", self->kind, shape, *detail ? detail : NULL, NULL);

  self->is_updating = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->spec), text);
  self->is_updating = FALSE;
}

static void
on_activate (StudioSpecEditor *self)
{
  g_signal_emit_by_name (self->spec, "activate");
}

static void
on_close (StudioSpecEditor *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static gboolean
studio_spec_editor_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (STUDIO_SPEC_EDITOR (widget)->size));
}

static void
studio_spec_editor_finalize (GObject *object)
{
  g_free (STUDIO_SPEC_EDITOR (object)->kind);
  G_OBJECT_CLASS (studio_spec_editor_parent_class)->finalize (object);
}

static void
studio_spec_editor_class_init (StudioSpecEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_spec_editor_finalize;
  widget_class->grab_focus = studio_spec_editor_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/spec-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioSpecEditor, size);
  gtk_widget_class_bind_template_child (widget_class, StudioSpecEditor, detail);
  gtk_widget_class_bind_template_child (widget_class, StudioSpecEditor, detail_label);
  gtk_widget_class_bind_template_callback (widget_class, write_spec);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
}

static void
studio_spec_editor_init (StudioSpecEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
studio_spec_editor_new (GtkEntry *spec)
{
  StudioSpecEditor *self = g_object_new (STUDIO_TYPE_SPEC_EDITOR, NULL);

  self->spec = spec;
  g_signal_connect_object (spec, "changed", G_CALLBACK (read_spec), self, G_CONNECT_SWAPPED);
  read_spec (self);
  return GTK_WIDGET (self);
}
