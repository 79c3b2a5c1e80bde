/* The Problems page: errors, warnings and a check's findings. It comes to the front when a build that the user asked
 * for fails, and when a check finds something. */

#include <glib/gi18n.h>

#include "app/editor/marks.h"
#include "app/widgets/panel.h"
#include "app/widgets/rows.h"
#include "engine/explain/hints.h"

G_DECLARE_FINAL_TYPE (StudioProblemsPage, studio_problems_page, STUDIO, PROBLEMS_PAGE, StudioProjectView)

struct _StudioProblemsPage
{
  StudioProjectView parent_instance;

  GtkListBox *problems;
};

G_DEFINE_FINAL_TYPE (StudioProblemsPage, studio_problems_page, STUDIO_TYPE_PROJECT_VIEW)

static void
on_row_activated (StudioProblemsPage *self, GtkListBoxRow *row)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_ref (studio_project_view_get_project (self)->results->problems);
  const Diagnostic *diagnostic = listed->pdata[gtk_list_box_row_get_index (row)];
  if (diagnostic->path)
    g_signal_emit_by_name (studio_panel_of (self), "place-wanted", diagnostic);
  else
    studio_panel_reveal (studio_panel_of (self), "log");
}

static GtkWidget *
make_row (const Diagnostic *diagnostic)
{
  const SeverityLook *look = &severity_looks[diagnostic->severity];
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *icon = gtk_image_new_from_icon_name (look->icon_name);
  gtk_widget_add_css_class (icon, look->css_class);
  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_box_append (box, icon);

  if (diagnostic->file && diagnostic->line > 0)
    {
      g_autofree char *name = g_filename_display_basename (diagnostic->file);
      g_autofree char *place = g_strdup_printf ("%s:%u:%u", name, diagnostic->line, MAX (diagnostic->column, 1));
      GtkWidget *label = gtk_label_new (place);
      gtk_widget_add_css_class (label, "dim-label");
      gtk_widget_set_valign (label, GTK_ALIGN_START);
      gtk_box_append (box, label);
    }
  g_autofree char *text = hints_append (diagnostic);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL));

  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *description = diagnostic_to_string (diagnostic);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, description, -1);
  return row;
}

static void
show_problems (StudioProjectView *view, StudioProject *project)
{
  StudioProblemsPage *self = STUDIO_PROBLEMS_PAGE (view);
  GPtrArray *problems = project ? project->results->problems : NULL;
  guint count = 0;

  rows_clear (self->problems);
  for (guint i = 0; problems && i < problems->len; i++)
    {
      const Diagnostic *diagnostic = problems->pdata[i];
      count += diagnostic->severity != SEVERITY_NOTE;
      if (i < MAX_SHOWN_DIAGNOSTICS)
        gtk_list_box_append (self->problems, make_row (diagnostic));
    }

  g_autofree char *title = count ? g_strdup_printf (_ ("Problems (%u)"), count) : g_strdup (_ ("Problems"));
  studio_panel_set_title (studio_panel_of (self), "problems", title);
}

static void
reveal_failed_build (StudioProjectView *view, StudioProject *project)
{
  if (project && project->results->build && !project->results->build->ok && !studio_job_is_preview (project->job))
    studio_panel_reveal (studio_panel_of (view), "problems");
}

static void
reveal_findings (StudioProjectView *view, StudioProject *project)
{
  if (project && project->results->check && project->results->check->findings->len > 0)
    studio_panel_reveal (studio_panel_of (view), "problems");
}

static void
studio_problems_page_class_init (StudioProblemsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  studio_project_view_class_watch (klass, "problems", show_problems);
  studio_project_view_class_watch (klass, "build", reveal_failed_build);
  studio_project_view_class_watch (klass, "check", reveal_findings);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/problems-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioProblemsPage, problems);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
studio_problems_page_init (StudioProblemsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rows_leave_on_tab (GTK_WIDGET (self->problems));
}
