/* Saves the outcomes of tests or of a grading: asks for a file, and writes it. */

#pragma once

#include <gtk/gtk.h>

/* Takes @text. The chooser lists the files with the extension of @suggestion. */
void save_as_start (GtkWidget *window, GFile *suggestion, char *text);
