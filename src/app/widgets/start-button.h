/* A button that starts some work, and turns into Stop while that goes on. It keeps its size and the focus. */

#pragma once

#include <gtk/gtk.h>

#define STUDIO_TYPE_START_BUTTON (studio_start_button_get_type ())
G_DECLARE_FINAL_TYPE (StudioStartButton, studio_start_button, STUDIO, START_BUTTON, GtkButton)

/* The strings are static. The label may have a mnemonic. */
typedef struct
{
  const char *label, *action, *tooltip;
} ButtonFace;

void studio_start_button_set_up (StudioStartButton *self, ButtonFace start, ButtonFace stop);
void studio_start_button_set_stops (StudioStartButton *self, gboolean stops);
