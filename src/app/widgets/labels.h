/* Labels for sentences. The texts need not be valid UTF-8, and are not markup. */

#pragma once

#include <gtk/gtk.h>

GtkWidget *label_new_wrapped (const char *text, const char *css_class);

/* NULL hides the label. */
void label_show_text (GtkLabel *label, const char *text);
void label_show_error (GtkLabel *label, const GError *error);
