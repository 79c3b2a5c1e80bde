#include "app/window/window.h"

#include <glib/gi18n.h>

#include "app/editor/live/typing-help.h"
#include "app/editor/recent.h"
#include "app/editor/saving.h"
#include "app/examples/examples.h"
#include "app/machines/device-chooser.h"
#include "app/machines/machine-bar.h"
#include "app/start/start-page.h"
#include "app/tools/tools-window.h"
#include "app/widgets/connection.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/divider.h"
#include "app/widgets/focus.h"
#include "app/widgets/split.h"
#include "app/widgets/start-button.h"
#include "app/widgets/steady-bin.h"
#include "app/window/pages.h"
#include "app/window/results-page.h"
#include "app/workspace/opening.h"

/* Of the editor's height. A finding takes several lines. */
#define FINDINGS_SHARE 0.45
/* Run turns into Stop only after this, so that it does not flicker, and a second click on a quick kernel runs it again.
 */
#define STOP_DELAY_MS 300

struct _StudioWindow
{
  AdwApplicationWindow parent_instance;

  AdwSplitButton *open;
  GtkMenuButton *new_button, *menu_button;
  AdwWindowTitle *heading;
  StudioStartButton *run_button;
  GtkStack *screens;
  GtkWidget *workbench, *start_page; /* the last is made when it is first shown */
  GMenu *main_menu, *tools_menu;
  GtkPaned *course_columns, *columns, *rows;
  Divider *rows_divider;
  StudioDeviceChooser *devices;
  StudioMachineBar *machine_bar;
  StudioEditor *editor;
  StudioLearnView *learn_view;
  StudioPanel *bottom_panel, *side_panel;
  StudioResultsPage *results_page;

  Engine *engine;
  GSettings *settings;
  StudioWorkspace *workspace;
  StudioLinter *linter;
  StudioProject *project; /* the workspace's current one */
  GtkWindow *tools;       /* weak */
  guint stop_timer;
  gboolean closing, offers_stop;
};

G_DEFINE_FINAL_TYPE (StudioWindow, studio_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (StudioWindow *self, StudioDocument *document)
{
  g_autofree char *name = document ? studio_document_get_name (document) : NULL;
  g_autofree char *title = name ? g_strdup_printf (_ ("%s – OPCL Studio"), name) : g_strdup (_ ("OPCL Studio"));
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->heading, name ?: title);
}

void
studio_window_show_start_page (StudioWindow *self)
{
  if (self->start_page == NULL)
    {
      self->start_page = studio_start_page_new (self->engine, self->settings);
      gtk_stack_add_child (self->screens, self->start_page);
    }
  gtk_stack_set_visible_child (self->screens, self->start_page);
  gtk_widget_child_focus (self->start_page, GTK_DIR_TAB_FORWARD);
  update_title (self, NULL);
}

gboolean
studio_window_leave_start_page (StudioWindow *self)
{
  StudioDocument *document = studio_editor_get_document (self->editor);
  gboolean leaves = document && gtk_stack_get_visible_child (self->screens) != self->workbench;

  if (leaves)
    {
      gtk_stack_set_visible_child (self->screens, self->workbench);
      gtk_widget_grab_focus (GTK_WIDGET (studio_editor_get_view (self->editor)));
      update_title (self, document);
    }
  return leaves;
}

GtkWidget *
studio_window_show_page (StudioWindow *self, const char *id)
{
  studio_window_leave_start_page (self);
  return studio_panel_show (self->side_panel, id);
}

static void
on_folded (StudioWindow *self)
{
  gboolean is_folded;

  g_object_get (self->bottom_panel, "folded", &is_folded, NULL);
  divider_set_folded (self->rows_divider, is_folded);
}

/* In a narrow window the title makes way for the device's name, and the course takes no more room than it needs. */
static void
on_stacked (StudioWindow *self)
{
  gboolean is_stacked = gtk_orientable_get_orientation (GTK_ORIENTABLE (self->columns)) == GTK_ORIENTATION_VERTICAL;

  gtk_widget_set_visible (GTK_WIDGET (self->heading), !is_stacked);
  if (is_stacked && gtk_widget_get_visible (GTK_WIDGET (self->learn_view)))
    gtk_paned_set_position (self->course_columns, 0);
}

static void
offer_stop (gpointer data)
{
  StudioWindow *self = data;

  self->stop_timer = 0;
  self->offers_stop = TRUE;
  studio_start_button_set_stops (self->run_button, TRUE);
}

void
studio_window_set_working (StudioWindow *self, gboolean is_working)
{
  if (is_working && !self->offers_stop && self->stop_timer == 0)
    self->stop_timer = g_timeout_add_once (STOP_DELAY_MS, offer_stop, self);
  if (is_working)
    return;

  g_clear_handle_id (&self->stop_timer, g_source_remove);
  if (self->offers_stop)
    studio_start_button_set_stops (self->run_button, FALSE);
  self->offers_stop = FALSE;
}

/* GtkSourceView closes the list when the focus leaves the text, but many buttons and pictures do not take the focus. */
static void
hide_completion (GtkGesture *click, int n_press, double x, double y, StudioWindow *self)
{
  GtkSourceView *view = studio_editor_get_view (self->editor);
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (click));

  if (view && gdk_event_get_surface (event) == gtk_native_get_surface (GTK_NATIVE (self)))
    gtk_source_completion_hide (gtk_source_view_get_completion (view));
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_DENIED);
}

static void
make_room_for_findings (StudioWindow *self)
{
  gboolean has_findings = self->project && studio_results_have_findings (self->project->results);
  divider_make_room (self->rows_divider, has_findings ? FINDINGS_SHARE : 0);
}

static void
show_project (StudioWindow *self, StudioProject *project)
{
  studio_linter_set_project (self->linter, project, self->workspace->source);
  g_object_notify (G_OBJECT (self), "project");
  make_room_for_findings (self);
  if (project == NULL)
    return;

  g_signal_connect_swapped (project->results, "notify::check", G_CALLBACK (make_room_for_findings), self);
  g_signal_connect_swapped (project->results, "notify::verdict", G_CALLBACK (make_room_for_findings), self);
}

static void
on_tabs_changed (StudioWindow *self)
{
  StudioDocument *document = studio_editor_get_document (self->editor);

  if (studio_project_switch (&self->project, studio_workspace_get_project (self->workspace), self))
    show_project (self, self->project);
  update_title (self, document);
  if (document == NULL)
    {
      studio_window_show_start_page (self);
      return;
    }
  studio_window_leave_start_page (self);
  dialog_start_beside (document->path);
}

static void
on_device_changed (StudioWindow *self)
{
  const Device *device = studio_device_chooser_get_device (self->devices);
  gboolean is_looking = studio_device_chooser_is_looking (self->devices);
  Machine *machine = studio_window_get_machine (self);
  gboolean is_up = connection_is_up (machine);

  studio_results_page_set_machine (self->results_page, machine, device == NULL && !is_looking && is_up);
  studio_machine_bar_show (self->machine_bar, machine);
  studio_linter_set_device (self->linter, device);
  studio_workspace_set_device (self->workspace, studio_window_get_device_query (self),
                               !is_up       ? DEVICE_UNCONNECTED
                               : is_looking ? DEVICE_AWAITED
                                            : DEVICE_READY);
}

static void
on_problem_activated (StudioWindow *self, const Diagnostic *diagnostic)
{
  opening_open_place (self->workspace, diagnostic);
}

static gboolean
refocus (gpointer data)
{
  StudioWindow *self = data;
  if (self->workspace == NULL)
    return G_SOURCE_REMOVE;

  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (self));
  GtkSourceView *view = studio_editor_get_view (self->editor);
  if (focus == NULL || gtk_widget_is_ancestor (focus, GTK_WIDGET (self->menu_button)))
    gtk_widget_grab_focus (view ? GTK_WIDGET (view) : GTK_WIDGET (self->menu_button));
  return G_SOURCE_REMOVE;
}

/* After a choice in a submenu, GTK leaves the focus in the hidden menu, where no key works. */
static void
on_menu_closed (StudioWindow *self)
{
  g_idle_add_full (G_PRIORITY_HIGH, refocus, g_object_ref (self), g_object_unref);
}

static void
on_quit_confirmed (GObject *editor, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioWindow) self = data;

  self->closing = FALSE;
  if (!saving_finish (result))
    return;
  if (self->tools)
    gtk_window_destroy (self->tools);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
studio_window_close_request (GtkWindow *window)
{
  StudioWindow *self = STUDIO_WINDOW (window);

  if (!self->closing)
    {
      self->closing = TRUE;
      studio_editor_confirm_quit_async (self->editor, on_quit_confirmed, g_object_ref (self));
    }
  return GDK_EVENT_STOP;
}

static void
studio_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, STUDIO_WINDOW (object)->project);
}

static void
studio_window_dispose (GObject *object)
{
  StudioWindow *self = STUDIO_WINDOW (object);

  studio_project_switch (&self->project, NULL, self);
  /* A file that is still being opened holds the workspace, and must find it shut. */
  if (self->workspace)
    g_object_run_dispose (G_OBJECT (self->workspace));
  g_clear_object (&self->workspace);
  if (self->linter)
    g_object_run_dispose (G_OBJECT (self->linter));
  g_clear_object (&self->linter);
  g_clear_handle_id (&self->stop_timer, g_source_remove);
  g_clear_object (&self->engine);
  g_clear_object (&self->settings);
  g_clear_weak_pointer (&self->tools);
  G_OBJECT_CLASS (studio_window_parent_class)->dispose (object);
}

static void
studio_window_class_init (StudioWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_window_dispose;
  G_OBJECT_CLASS (klass)->get_property = studio_window_get_property;
  GTK_WINDOW_CLASS (klass)->close_request = studio_window_close_request;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_object ("project", NULL, NULL, STUDIO_TYPE_PROJECT, G_PARAM_READABLE));
  g_type_ensure (STUDIO_TYPE_DEVICE_CHOOSER);
  g_type_ensure (STUDIO_TYPE_EDITOR);
  g_type_ensure (STUDIO_TYPE_LEARN_VIEW);
  g_type_ensure (STUDIO_TYPE_MACHINE_BAR);
  g_type_ensure (STUDIO_TYPE_PANEL);
  g_type_ensure (STUDIO_TYPE_SPLIT);
  g_type_ensure (STUDIO_TYPE_STEADY_BIN);
  g_type_ensure (STUDIO_TYPE_START_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, open);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, new_button);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, tools_menu);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, columns);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, course_columns);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, rows);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, devices);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, machine_bar);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, learn_view);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, bottom_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, side_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, screens);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, workbench);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
  gtk_widget_class_bind_template_callback (widget_class, on_stacked);
  gtk_widget_class_bind_template_callback (widget_class, on_device_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_problem_activated);
}

static void
studio_window_init (StudioWindow *self)
{
  g_autoptr (GMenuModel) examples = examples_make_menu ();
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  pages_fill (self->bottom_panel, "bottom");
  pages_fill (self->side_panel, "side");
  self->results_page = STUDIO_RESULTS_PAGE (studio_panel_show (self->side_panel, "results"));
  studio_start_button_set_up (
      self->run_button, (ButtonFace){ _ ("_Run"), "win.run", _ ("Build and Run (F5)") },
      (ButtonFace){ _ ("_Stop"), "win.stop", _ ("Stop the Build, the Run or the Check (Shift+F5)") });
  focus_clear_stale_children (GTK_WINDOW (self));
  gtk_menu_button_set_menu_model (self->new_button, examples);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (hide_completion), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  g_signal_connect_object (gtk_menu_button_get_popover (self->menu_button), "closed", G_CALLBACK (on_menu_closed), self,
                           G_CONNECT_SWAPPED);

  /* GTK 4.8 fails an assertion as it selects a label's text if nothing had the focus, as after the last tab closes. */
  g_object_set (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-label-select-on-focus", FALSE, NULL);

  /* AdwSplitButton leaves its arrow without an accessible name. */
  GtkWidget *arrow = gtk_widget_get_first_child (gtk_widget_get_last_child (GTK_WIDGET (self->open)));
  gtk_accessible_update_property (GTK_ACCESSIBLE (arrow), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Recent Files"), -1);
}

StudioWindow *
studio_window_new (GtkApplication *application, Engine *engine, GSettings *settings)
{
  StudioWindow *self = g_object_new (STUDIO_TYPE_WINDOW, "application", application, NULL);
  g_autoptr (GMenuModel) recent = recent_make_menu (self->editor, settings, G_ACTION_MAP (self));

  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  divider_remember (self->columns, settings, "editor-width", "editor-stacked");
  self->rows_divider = divider_remember (self->rows, settings, NULL, "editor-height");
  studio_panel_make_foldable (self->bottom_panel);
  self->linter = studio_linter_new (self->editor);
  g_signal_connect_object (self->linter, "place-wanted", G_CALLBACK (on_problem_activated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "view-added", G_CALLBACK (typing_help_attach), self->linter,
                           G_CONNECT_SWAPPED);
  self->workspace = studio_workspace_new (self->editor, engine, settings);
  studio_learn_view_set_up (self->learn_view, self->workspace, engine, settings);
  adw_split_button_set_menu_model (self->open, recent);
  g_signal_connect_object (self->workspace, "notify::project", G_CALLBACK (on_tabs_changed), self, G_CONNECT_SWAPPED);
  studio_device_chooser_set_up (self->devices, engine, settings);
  g_settings_bind (settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
  show_project (self, NULL);
  update_title (self, NULL);
  return self;
}

void
studio_window_use_device (StudioWindow *self, const char *device_id)
{
  studio_device_chooser_choose (self->devices, device_id);
}

StudioWorkspace *
studio_window_get_workspace (StudioWindow *self)
{
  return self->workspace;
}

StudioEditor *
studio_window_get_editor (StudioWindow *self)
{
  return self->editor;
}

StudioViewer *
studio_window_get_viewer (StudioWindow *self)
{
  return studio_results_page_get_viewer (self->results_page);
}

StudioLearnView *
studio_window_get_learn_view (StudioWindow *self)
{
  return self->learn_view;
}

GMenu *
studio_window_get_main_menu (StudioWindow *self)
{
  return self->main_menu;
}

GMenu *
studio_window_get_tools_menu (StudioWindow *self)
{
  return self->tools_menu;
}

Engine *
studio_window_get_engine (StudioWindow *self)
{
  return self->engine;
}

GSettings *
studio_window_get_settings (StudioWindow *self)
{
  return self->settings;
}

const Device *
studio_window_get_device (StudioWindow *self)
{
  return studio_device_chooser_get_device (self->devices);
}

const char *
studio_window_get_device_query (StudioWindow *self)
{
  return studio_device_chooser_get_query (self->devices);
}

Machine *
studio_window_get_machine (StudioWindow *self)
{
  return studio_device_chooser_get_machine (self->devices);
}

GtkWindow *
studio_window_get_tools (StudioWindow *self)
{
  if (self->tools == NULL)
    g_set_weak_pointer (&self->tools,
                        studio_tools_window_new (gtk_window_get_application (GTK_WINDOW (self)), self->engine));
  return self->tools;
}
