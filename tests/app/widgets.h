/* Drives a real window from inside its own process: real keys and clicks go in, and the text on screen comes out. */

#pragma once

#include <adwaita.h>

/* Runs the main loop until @condition holds, and fails the test if it does not come to. */
#define WAIT_UNTIL(condition)                                                                                          \
  for (gint64 started = g_get_monotonic_time (); !(condition);)                                                        \
  wait_briefly (started, #condition)

void wait_briefly (gint64 started, const char *condition);

/* Presents @window and gives it the keyboard. */
void show_window (GtkWindow *window);

/* Lets the window of @widget lay itself out and draw. */
void wait_for_frame (GtkWidget *widget);

/* The first widget of @type on screen under @root, or NULL. */
gpointer find_widget (gpointer root, GType type);

/* A label on screen that matches @pattern, in which * is any text; or NULL. */
GtkWidget *find_label (gpointer root, const char *pattern);
GtkWidget *wait_for_label (gpointer root, const char *pattern);

/* Runs xdotool with these arguments. */
void send_input (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Moves the pointer to a place in @widget, in pixels from its middle. */
void point_at (GtkWidget *widget, int dx, int dy);
void click (GtkWidget *widget);
