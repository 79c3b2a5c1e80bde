/* Saves the outcomes of tests or of a grading: asks for a file, and writes it. */

#pragma once

#include <gtk/gtk.h>

/* Takes @text. The chooser lists the files with @extension. */
void save_as_start (GtkWidget *window, GFile *suggestion, const char *extension, char *text);
