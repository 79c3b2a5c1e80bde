#include "app/window/results-page.h"

#include "app/compare/expectation-bar.h"
#include "app/run/live/live-panel.h"
#include "app/run/live/steering.h"
#include "app/run/run-panel.h"
#include "app/run/status.h"
#include "app/widgets/panel.h"

struct _StudioResultsPage
{
  StudioProjectView parent_instance;

  StudioRunPanel *run_panel;
  StudioLivePanel *live_panel;
  StudioStatus *status;
  StudioViewer *viewer;
  GtkWidget *no_device;

  StudioProject *project;
  Machine *machine;
};

G_DEFINE_FINAL_TYPE (StudioResultsPage, studio_results_page, STUDIO_TYPE_PROJECT_VIEW)

static void
show_good_result (StudioResultsPage *self)
{
  studio_viewer_set_result (self->viewer, self->project ? self->project->results->good : NULL);
}

static void
expect_result (StudioResultsPage *self)
{
  studio_viewer_expect_result (self->viewer);
}

/* It may be in the result of a comparison, which stays until there is a new good result or another project. */
static void
show_mismatch (StudioResultsPage *self, const Mismatch *mismatch)
{
  studio_viewer_set_result (self->viewer, mismatch->result);
  studio_viewer_compare_with (self->viewer, mismatch->other, mismatch->other_name, mismatch->captions);
  studio_viewer_show_element (self->viewer, mismatch->buffer, mismatch->index);
  g_object_set (self->project, "hides-fields", TRUE, NULL);
  studio_panel_show (studio_panel_of (self), "results");
}

static void
on_project_changed (StudioResultsPage *self)
{
  StudioProject *project = studio_project_view_get_project (self);
  if (!studio_project_switch (&self->project, project, self))
    return;

  studio_run_panel_show (self->run_panel, project);
  studio_live_panel_show (self->live_panel, project);
  studio_status_show (self->status, project, self->machine);
  studio_viewer_set_result (self->viewer, NULL);
  if (project == NULL)
    return;

  show_good_result (self);
  g_signal_connect_swapped (project, "mismatch-wanted", G_CALLBACK (show_mismatch), self);
  g_signal_connect_swapped (project->results, "notify::good", G_CALLBACK (show_good_result), self);
  g_signal_connect_swapped (project->job, "notify::goal", G_CALLBACK (expect_result), self);
}

static gboolean
on_steer (StudioResultsPage *self, const Steering *steering)
{
  return self->project && self->project->auto_run->enabled && steering_apply (self->project->doc, steering);
}

void
studio_results_page_set_machine (StudioResultsPage *self, Machine *machine, gboolean lacks_device)
{
  g_autoptr (Machine) old = self->machine;

  self->machine = machine ? machine_ref (machine) : NULL;
  gtk_widget_set_visible (self->no_device, lacks_device);
  studio_status_show (self->status, self->project, machine);
}

StudioViewer *
studio_results_page_get_viewer (StudioResultsPage *self)
{
  return self->viewer;
}

static void
studio_results_page_dispose (GObject *object)
{
  StudioResultsPage *self = STUDIO_RESULTS_PAGE (object);

  g_signal_handlers_disconnect_by_func (self, on_project_changed, NULL);
  studio_project_switch (&self->project, NULL, self);
  g_clear_pointer (&self->machine, machine_unref);
  G_OBJECT_CLASS (studio_results_page_parent_class)->dispose (object);
}

static void
studio_results_page_class_init (StudioResultsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_results_page_dispose;
  g_type_ensure (STUDIO_TYPE_EXPECTATION_BAR);
  g_type_ensure (STUDIO_TYPE_LIVE_PANEL);
  g_type_ensure (STUDIO_TYPE_RUN_PANEL);
  g_type_ensure (STUDIO_TYPE_STATUS);
  g_type_ensure (STUDIO_TYPE_VIEWER);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/window/results-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioResultsPage, run_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioResultsPage, live_panel);
  gtk_widget_class_bind_template_child (widget_class, StudioResultsPage, status);
  gtk_widget_class_bind_template_child (widget_class, StudioResultsPage, viewer);
  gtk_widget_class_bind_template_child (widget_class, StudioResultsPage, no_device);
  gtk_widget_class_bind_template_callback (widget_class, on_steer);
}

static void
studio_results_page_init (StudioResultsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_status_add_controls (self->status, studio_live_panel_get_controls (self->live_panel));
  g_signal_connect (self, "notify::project", G_CALLBACK (on_project_changed), NULL);
}
