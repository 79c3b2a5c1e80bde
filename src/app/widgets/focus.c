#include "app/widgets/focus.h"

static void
clear_below (GtkWidget *widget)
{
  for (GtkWidget *child; (child = gtk_widget_get_focus_child (widget)); widget = child)
    gtk_widget_set_focus_child (widget, NULL);
}

static void
on_focus_moved (GtkWindow *window)
{
  for (GtkWidget *kept = gtk_window_get_focus (window), *parent; kept && (parent = gtk_widget_get_parent (kept));
       kept = parent)
    for (GtkWidget *child = gtk_widget_get_first_child (parent); child; child = gtk_widget_get_next_sibling (child))
      if (child != kept)
        clear_below (child);
}

void
focus_clear_stale_children (GtkWindow *window)
{
  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
}
