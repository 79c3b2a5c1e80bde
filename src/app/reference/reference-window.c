#include "app/reference/reference-window.h"

#include <glib/gi18n.h>

#include "app/reference/reference-text.h"
#include "app/widgets/markdown.h"

#define TEXT_WIDTH 720
#define TEXT_MARGIN 18

static const char *const language_names[] = {
  "C", "C++", "Python (PyOpenCL)", "Java (JOCL)", "Java (JavaCL)", "Java (Aparapi)", "C# (OpenCL.Net)", NULL
};
static const char *const language_pages[] = { "c", "cpp", "pyopencl", "jocl", "javacl", "aparapi", "csharp" };

struct _StudioReferenceWindow
{
  StudioDialogWindow parent_instance;

  GtkDropDown *left_language, *right_language;
  GtkScrolledWindow *left, *right, *versions, *cuda, *exercises;
  GtkLabel *device;
};

G_DEFINE_FINAL_TYPE (StudioReferenceWindow, studio_reference_window, STUDIO_TYPE_DIALOG_WINDOW)

static void
show_page (GtkScrolledWindow *place, const char *name, const Device *device)
{
  g_autofree char *text = reference_read_page (name, device);
  GtkWidget *page = studio_markdown_new ();
  studio_markdown_set_text (page, text);
  gtk_scrolled_window_set_child (place, g_object_new (ADW_TYPE_CLAMP, "child", page, "maximum-size", TEXT_WIDTH,
                                                      "margin-start", TEXT_MARGIN, "margin-end", TEXT_MARGIN,
                                                      "margin-top", TEXT_MARGIN, "margin-bottom", TEXT_MARGIN, NULL));
}

static void
on_language_chosen (GtkDropDown *chooser, GParamSpec *property, GtkScrolledWindow *place)
{
  show_page (place, language_pages[gtk_drop_down_get_selected (chooser)], NULL);
}

static void
set_up_side (GtkDropDown *chooser, GtkScrolledWindow *place, guint language)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (language_names);
  gtk_drop_down_set_model (chooser, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (chooser, language);
  on_language_chosen (chooser, NULL, place);
  g_signal_connect_object (chooser, "notify::selected", G_CALLBACK (on_language_chosen), place, 0);
}

void
studio_reference_window_set_device (StudioReferenceWindow *self, const Device *device)
{
  g_autofree char *text =
      device ? g_strdup_printf (_ ("The chosen device is %s."), device->title) : g_strdup (_ ("No device is chosen."));
  if (g_str_equal (text, gtk_label_get_text (self->device)))
    return;
  gtk_label_set_text (self->device, text);
  show_page (self->versions, "versions", device);
}

static void
studio_reference_window_class_init (StudioReferenceWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/reference/reference-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, left_language);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, right_language);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, left);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, right);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, versions);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, cuda);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, exercises);
  gtk_widget_class_bind_template_child (widget_class, StudioReferenceWindow, device);
}

static void
studio_reference_window_init (StudioReferenceWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  set_up_side (self->left_language, self->left, 0);
  set_up_side (self->right_language, self->right, 2);
  show_page (self->cuda, "cuda", NULL);
  show_page (self->exercises, "exercises", NULL);
}

StudioReferenceWindow *
studio_reference_window_new (GtkWindow *parent)
{
  return g_object_new (STUDIO_TYPE_REFERENCE_WINDOW, "transient-for", parent, NULL);
}
