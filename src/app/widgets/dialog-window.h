/* The base class of the small windows that the main one opens. It has a header bar with the title, and it closes on
 * Escape and with its parent. In a subclass's template, a child of the type "start", "title" or "end" goes in the
 * header bar, and the other children go below it, one under the other. */

#pragma once

#include <adwaita.h>

#define STUDIO_TYPE_DIALOG_WINDOW (studio_dialog_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (StudioDialogWindow, studio_dialog_window, STUDIO, DIALOG_WINDOW, AdwWindow)

struct _StudioDialogWindowClass
{
  AdwWindowClass parent_class;
};

/* @window is a StudioDialogWindow with no "title" child. */
void studio_dialog_window_set_subtitle (gpointer window, const char *subtitle);
