#include "app/widgets/labels.h"

GtkWidget *
label_new_wrapped (const char *text, const char *css_class)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, css_class);
  return label;
}

void
label_show_text (GtkLabel *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);

  gtk_label_set_text (label, valid);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

void
label_show_error (GtkLabel *label, const GError *error)
{
  label_show_text (label, error ? error->message : NULL);
}
