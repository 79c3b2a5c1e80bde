#include "app/viewer/slice-button.h"

#include <glib/gi18n.h>

#include "app/viewer/image-view.h"
#include "app/viewer/picture.h"
#include "app/widgets/size-text.h"

#include "app/widgets/labels.h"

struct _StudioSliceButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *label, *problem;
  GtkEntry *type, *offset, *shape;

  Array *whole;
  Slice slice;
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (StudioSliceButton, studio_slice_button, ADW_TYPE_BIN)

static guint changed_signal;

/* A picture's size is its width × height, and a table's its rows × columns. */
static char *
describe (const Array *array, gsize offset)
{
  g_autoptr (GString) text = g_string_new (array->type->name);

  if (studio_image_view_suits (array))
    {
      g_autoptr (Array) pixels = picture_gather_channels ((Array *) array);
      g_autofree char *size = size_text_describe (&pixels->shape);
      g_string_printf (text, "%s, %s", pixels->type->name, size);
    }
  else
    for (guint axis = 0; axis < array->shape.rank; axis++)
      g_string_append_printf (text, "%s%zu", axis > 0 ? " × " : ", ", array->shape.sizes[axis]);
  /* Translators: a type and a shape, such as "float, 4 × 4", and where in the buffer they start. */
  return offset > 0 ? g_strdup_printf (_ ("%s from byte %zu"), text->str, offset) : g_strdup (text->str);
}

static void
on_typed (StudioSliceButton *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Array) sliced = NULL;
  Slice slice;

  if (self->filling || !self->whole)
    return;

  if (slice_parse (gtk_editable_get_text (GTK_EDITABLE (self->type)),
                   gtk_editable_get_text (GTK_EDITABLE (self->offset)),
                   gtk_editable_get_text (GTK_EDITABLE (self->shape)), &slice, &error))
    sliced = array_slice (self->whole, &slice, &error);
  label_show_error (self->problem, error);
  if (sliced)
    {
      self->slice = slice;
      g_signal_emit (self, changed_signal, 0);
    }
}

static void
fill_fields (StudioSliceButton *self, const Slice *slice)
{
  g_autofree char *offset = g_strdup_printf ("%zu", slice->offset);
  g_autofree char *shape = shape_to_string (&slice->shape);

  self->filling = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->type), slice->type ? slice->type->name : "");
  gtk_editable_set_text (GTK_EDITABLE (self->offset), slice->offset > 0 ? offset : "");
  gtk_editable_set_text (GTK_EDITABLE (self->shape), shape + (*shape == '0'));
  self->filling = FALSE;
  on_typed (self);
}

static void
on_opened (StudioSliceButton *self)
{
  fill_fields (self, &self->slice);
}

static void
on_confirmed (StudioSliceButton *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self->problem)))
    gtk_menu_button_popdown (self->button);
}

static void
on_reset (StudioSliceButton *self)
{
  fill_fields (self, &(Slice){ 0 });
  on_confirmed (self);
}

void
studio_slice_button_set (StudioSliceButton *self, Array *whole, const Slice *slice)
{
  g_clear_pointer (&self->whole, array_unref);
  if (!whole)
    return;

  g_autoptr (Array) sliced = array_slice (whole, slice, NULL);
  g_autofree char *text = sliced ? describe (sliced, slice->offset) : describe (whole, 0);

  self->whole = array_ref (whole);
  self->slice = *slice;
  gtk_label_set_text (self->label, text);
  gtk_entry_set_placeholder_text (self->type, whole->type->name);
  (sliced && sliced != whole ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->label),
                                                                                        "accent");
}

const Slice *
studio_slice_button_get_slice (StudioSliceButton *self)
{
  return &self->slice;
}

static void
studio_slice_button_dispose (GObject *object)
{
  g_clear_pointer (&STUDIO_SLICE_BUTTON (object)->whole, array_unref);
  G_OBJECT_CLASS (studio_slice_button_parent_class)->dispose (object);
}

static void
studio_slice_button_class_init (StudioSliceButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = studio_slice_button_dispose;
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/slice-button.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioSliceButton, button);
  gtk_widget_class_bind_template_child (widget_class, StudioSliceButton, label);
  gtk_widget_class_bind_template_child (widget_class, StudioSliceButton, problem);
  gtk_widget_class_bind_template_child (widget_class, StudioSliceButton, type);
  gtk_widget_class_bind_template_child (widget_class, StudioSliceButton, offset);
  gtk_widget_class_bind_template_child (widget_class, StudioSliceButton, shape);
  gtk_widget_class_bind_template_callback (widget_class, on_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_confirmed);
  gtk_widget_class_bind_template_callback (widget_class, on_reset);
}

static void
studio_slice_button_init (StudioSliceButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
