/* The reference. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/reference/reference-window.h"

static void
follow_device (StudioReferenceWindow *reference)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (reference));
  if (window && studio_window_get_workspace (STUDIO_WINDOW (window)))
    studio_reference_window_set_device (reference, studio_window_get_device (STUDIO_WINDOW (window)));
}

static void
show_reference (StudioWindow *window)
{
  static StudioReferenceWindow *reference; /* weak */

  if (reference == NULL)
    {
      g_set_weak_pointer (&reference, studio_reference_window_new (GTK_WINDOW (window)));
      g_signal_connect_object (studio_window_get_workspace (window), "notify::device", G_CALLBACK (follow_device),
                               reference, G_CONNECT_SWAPPED);
    }
  follow_device (reference);
  gtk_window_present (GTK_WINDOW (reference));
}

static const Command commands[] = {
  { "win.reference", N_ ("OpenCL _Reference"), { "F1" }, MENU_TOOLS, show_reference },
  { NULL },
};

const CommandGroup reference_commands = { N_ ("General"), commands };
