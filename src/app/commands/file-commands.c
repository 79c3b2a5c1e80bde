/* Opening and saving files, and moving among their tabs. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/editor/saving.h"
#include "app/widgets/dialogs.h"
#include "app/workspace/opening.h"

static void
open_new (StudioWindow *window)
{
  opening_open_new (studio_window_get_workspace (window));
}

static void
on_file_chosen (GObject *window, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  StudioWorkspace *workspace = studio_window_get_workspace (STUDIO_WINDOW (window));
  if (file && workspace)
    opening_open_file (workspace, file);
}

static void
choose_file (StudioWindow *window)
{
  dialog_choose_file_async (GTK_WIDGET (window), CHOOSE_DOCUMENT, NULL, on_file_chosen, NULL);
}

static void
save (StudioWindow *window)
{
  saving_save_async (GTK_WIDGET (window), studio_editor_get_document (studio_window_get_editor (window)), FALSE, NULL,
                     NULL);
}

static void
save_as (StudioWindow *window)
{
  saving_save_async (GTK_WIDGET (window), studio_editor_get_document (studio_window_get_editor (window)), TRUE, NULL,
                     NULL);
}

static void
close_tab (StudioWindow *window)
{
  studio_editor_close (studio_window_get_editor (window));
}

static void
on_example (GSimpleAction *action, GVariant *name, gpointer window)
{
  opening_open_example (studio_window_get_workspace (window), g_variant_get_string (name, NULL));
}

static void
on_open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));
  opening_open_file (studio_window_get_workspace (window), file);
}

static gboolean
on_drop (StudioWindow *window, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  for (GSList *link = g_value_get_boxed (value); link; link = link->next)
    g_ptr_array_add (files, link->data);
  opening_open_files (studio_window_get_workspace (window), (GFile **) files->pdata, files->len);
  return TRUE;
}

static void
accept_files (StudioWindow *window, GtkWidget *widget, GtkPropagationPhase phase)
{
  GtkEventController *target = GTK_EVENT_CONTROLLER (gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));

  gtk_event_controller_set_propagation_phase (target, phase);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (widget, target);
}

static void
toggle_start_page (StudioWindow *window)
{
  if (!studio_window_leave_start_page (window))
    studio_window_show_start_page (window);
}

static gboolean
on_escape (GtkWidget *window, GVariant *arguments, gpointer unused)
{
  return studio_window_leave_start_page (STUDIO_WINDOW (window));
}

static void
set_up (StudioWindow *window, GMenu *section)
{
  static const GActionEntry actions[] = { { "example", on_example, "s" }, { "open-uri", on_open_uri, "s" } };
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_callback_action_new (on_escape, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  /* A panel may take a file first; but the text must not, or it would insert the file's name. */
  accept_files (window, GTK_WIDGET (window), GTK_PHASE_BUBBLE);
  accept_files (window, GTK_WIDGET (studio_window_get_editor (window)), GTK_PHASE_CAPTURE);
}

static const Command files[] = {
  { "win.new", N_ ("New Kernel"), { "<Control>n", "<Control>t" }, MENU_NONE, open_new },
  { "win.open", N_ ("Open…"), { "<Control>o" }, MENU_NONE, choose_file },
  { "win.start-page", N_ ("Start _Page"), { "<Alt>Home", "<Alt>e" }, MENU_MAIN, toggle_start_page },
  { "win.save", N_ ("_Save"), { "<Control>s" }, MENU_MAIN, save, &if_document },
  { "win.save-as", N_ ("Save _As…"), { "<Control><Shift>s" }, MENU_MAIN, save_as, &if_document },
  { NULL },
};

static const Command tabs[] = {
  { "win.close-tab", N_ ("Close Tab"), { "<Control>w" }, MENU_NONE, close_tab, &if_document },
  { NULL, N_ ("Next Tab"), { "<Control>Page_Down" } },
  { NULL, N_ ("Previous Tab"), { "<Control>Page_Up" } },
  { NULL, N_ ("First Tab, Second Tab and So On"), { "<Alt>1", "<Alt>2" } },
  { NULL, N_ ("Move Tab Right"), { "<Control><Shift>Page_Down" } },
  { NULL, N_ ("Move Tab Left"), { "<Control><Shift>Page_Up" } },
  { NULL },
};

const CommandGroup file_commands = { N_ ("Files"), files, set_up };
const CommandGroup tab_commands = { N_ ("Tabs"), tabs };
