/* The main window: it puts the panels together. commands_install() gives it its actions. The property "project" is the
 * project of the tab in front, or NULL. What the getters return belongs to the window. */

#pragma once

#include "app/learn/learn-view.h"
#include "app/viewer/viewer.h"
#include "app/workspace/workspace.h"

#define STUDIO_TYPE_WINDOW (studio_window_get_type ())
G_DECLARE_FINAL_TYPE (StudioWindow, studio_window, STUDIO, WINDOW, AdwApplicationWindow)

StudioWindow *studio_window_new (GtkApplication *application, Engine *engine, GSettings *settings);
void studio_window_use_device (StudioWindow *self, const char *device_id);

/* The start page covers the editor until a tab is shown. Leaving it returns FALSE unless it gives way to a tab. */
void studio_window_show_start_page (StudioWindow *self);
gboolean studio_window_leave_start_page (StudioWindow *self);

/* Brings one of the pages beside the editor to the front, and returns it. window/pages.c has the ids. */
GtkWidget *studio_window_show_page (StudioWindow *self, const char *id);

/* While there is work that the user may want to end, Run turns into Stop. */
void studio_window_set_working (StudioWindow *self, gboolean is_working);

StudioWorkspace *studio_window_get_workspace (StudioWindow *self);
StudioEditor *studio_window_get_editor (StudioWindow *self);
StudioViewer *studio_window_get_viewer (StudioWindow *self);
StudioLearnView *studio_window_get_learn_view (StudioWindow *self);
GMenu *studio_window_get_main_menu (StudioWindow *self);
GMenu *studio_window_get_tools_menu (StudioWindow *self);
Engine *studio_window_get_engine (StudioWindow *self);
GSettings *studio_window_get_settings (StudioWindow *self);

/* The chosen device, or NULL. */
const Device *studio_window_get_device (StudioWindow *self);

/* The chosen machine, and the device for a request, also while that machine is not connected. */
Machine *studio_window_get_machine (StudioWindow *self);
const char *studio_window_get_device_query (StudioWindow *self);

/* The Tools window, which is made on first use. */
GtkWindow *studio_window_get_tools (StudioWindow *self);
