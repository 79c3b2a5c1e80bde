#include "app/window/window.h"

#include <glib/gi18n.h>

#include "app/compare/expectation-bar.h"
#include "app/editor/live/typing-help.h"
#include "app/editor/recent.h"
#include "app/editor/saving.h"
#include "app/examples/examples.h"
#include "app/machines/device-chooser.h"
#include "app/machines/machine-bar.h"
#include "app/run/live/live-panel.h"
#include "app/run/run-panel.h"
#include "app/run/status.h"
#include "app/tools/tools-window.h"
#include "app/widgets/connection.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/divider.h"
#include "app/widgets/focus.h"
#include "app/window/pages.h"
#include "app/workspace/opening.h"

/* Of the editor's height. A finding takes several lines. */
#define FINDINGS_SHARE 0.45

struct _StudioWindow
{
  AdwApplicationWindow parent_instance;

  AdwSplitButton *open;
  GtkMenuButton *examples, *menu_button;
  GMenu *main_menu, *tools_menu;
  GtkPaned *columns, *rows;
  Divider *rows_divider;
  StudioDeviceChooser *devices;
  StudioMachineBar *machine_bar;
  StudioEditor *editor;
  StudioLearnView *learn_view;
  GtkButton *learn_button;
  StudioPanel *bottom_panel;
  StudioRunPanel *run_panel;
  StudioLivePanel *live_panel;
  StudioStatus *status;
  StudioViewer *viewer;
  GtkWidget *no_device, *fields;

  Engine *engine;
  GSettings *settings;
  StudioWorkspace *workspace;
  StudioLinter *linter;
  StudioProject *project; /* the workspace's current one */
  GtkWindow *tools;       /* weak */
  gboolean closing;
};

G_DEFINE_FINAL_TYPE (StudioWindow, studio_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (StudioWindow *self, StudioDocument *document)
{
  g_autofree char *name = document ? studio_document_get_name (document) : NULL;
  g_autofree char *title = name ? g_strdup_printf (_ ("%s – OPCL Studio"), name) : g_strdup (_ ("OPCL Studio"));
  gtk_window_set_title (GTK_WINDOW (self), title);
}

/* The viewer may show the result of a comparison, which stays until there is a new good result or another project. */
static void
show_good_result (StudioWindow *self)
{
  studio_viewer_set_result (self->viewer, self->project ? self->project->results->good : NULL);
}

static void
make_room_for_findings (StudioWindow *self)
{
  gboolean has_findings = self->project && studio_results_have_findings (self->project->results);
  divider_make_room (self->rows_divider, has_findings ? FINDINGS_SHARE : 0);
}

static void
expect_result (StudioWindow *self)
{
  studio_viewer_expect_result (self->viewer);
}

static void
show_project (StudioWindow *self, StudioProject *project)
{
  studio_linter_set_project (self->linter, project, self->workspace->source);
  g_object_notify (G_OBJECT (self), "project");
  studio_run_panel_show (self->run_panel, project);
  studio_live_panel_show (self->live_panel, project);
  studio_status_show (self->status, project, studio_window_get_machine (self));
  make_room_for_findings (self);
  show_good_result (self);
  if (project == NULL)
    return;

  g_signal_connect_swapped (project->results, "notify::check", G_CALLBACK (make_room_for_findings), self);
  g_signal_connect_swapped (project->results, "notify::verdict", G_CALLBACK (make_room_for_findings), self);
  g_signal_connect_swapped (project->results, "notify::good", G_CALLBACK (show_good_result), self);
  g_signal_connect_swapped (project->job, "notify::goal", G_CALLBACK (expect_result), self);
}

static void
on_tabs_changed (StudioWindow *self)
{
  StudioDocument *document = studio_editor_get_document (self->editor);

  if (studio_project_switch (&self->project, studio_workspace_get_project (self->workspace), self))
    show_project (self, self->project);
  update_title (self, document);
  if (document)
    dialog_start_beside (document->path);
}

static void
on_device_changed (StudioWindow *self)
{
  const Device *device = studio_device_chooser_get_device (self->devices);
  gboolean is_looking = studio_device_chooser_is_looking (self->devices);
  Machine *machine = studio_window_get_machine (self);
  gboolean is_up = connection_is_up (machine);

  gtk_widget_set_visible (self->no_device, device == NULL && !is_looking && is_up);
  studio_machine_bar_show (self->machine_bar, machine);
  studio_linter_set_device (self->linter, device);
  studio_workspace_set_device (self->workspace, studio_window_get_device_query (self),
                               !is_up       ? DEVICE_UNCONNECTED
                               : is_looking ? DEVICE_AWAITED
                                            : DEVICE_READY);
  studio_status_show (self->status, studio_workspace_get_project (self->workspace), machine);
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
  g_type_ensure (STUDIO_TYPE_EXPECTATION_BAR);
  g_type_ensure (STUDIO_TYPE_LEARN_VIEW);
  g_type_ensure (STUDIO_TYPE_LIVE_PANEL);
  g_type_ensure (STUDIO_TYPE_MACHINE_BAR);
  g_type_ensure (STUDIO_TYPE_PANEL);
  g_type_ensure (STUDIO_TYPE_RUN_PANEL);
  g_type_ensure (STUDIO_TYPE_STATUS);
  g_type_ensure (STUDIO_TYPE_VIEWER);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, open);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, examples);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, main_menu);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, tools_menu);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, columns);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, rows);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, devices);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, machine_bar);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, learn_view);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, learn_button);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, bottom_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, run_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, live_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, status);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, viewer);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, no_device);
  gtk_widget_class_bind_template_child (widget_class, StudioWindow, fields);
  gtk_widget_class_bind_template_callback (widget_class, on_device_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_problem_activated);
}

static void
studio_window_init (StudioWindow *self)
{
  g_autoptr (GMenuModel) examples = examples_make_menu ();

  gtk_widget_init_template (GTK_WIDGET (self));
  pages_fill (self->bottom_panel, PANEL_BOTTOM);
  focus_clear_stale_children (GTK_WINDOW (self));
  studio_status_add_controls (self->status, studio_live_panel_get_controls (self->live_panel));
  g_autoptr (GAction) hide_fields = g_object_new (G_TYPE_PROPERTY_ACTION, "name", "hide-fields", "object", self->fields,
                                                  "property-name", "visible", "invert-boolean", TRUE, NULL);
  g_action_map_add_action (G_ACTION_MAP (self), hide_fields);
  gtk_menu_button_set_menu_model (self->examples, examples);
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
  divider_remember (self->columns, settings, "editor-width");
  self->rows_divider = divider_remember (self->rows, settings, "editor-height");
  self->linter = studio_linter_new (self->editor);
  g_signal_connect_object (self->linter, "place-wanted", G_CALLBACK (on_problem_activated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "view-added", G_CALLBACK (typing_help_attach), self->linter,
                           G_CONNECT_SWAPPED);
  self->workspace = studio_workspace_new (self->editor, engine, settings);
  studio_learn_view_set_up (self->learn_view, self->learn_button, self->workspace, engine, settings);
  adw_split_button_set_menu_model (self->open, recent);
  g_signal_connect_object (self->workspace, "notify::project", G_CALLBACK (on_tabs_changed), self, G_CONNECT_SWAPPED);
  studio_device_chooser_set_up (self->devices, engine, settings);
  g_settings_bind (settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
  show_project (self, NULL);
  on_tabs_changed (self);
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
  return self->viewer;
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
