/* The Problems page: errors, warnings and a check's findings. It comes to the front when a build that the user asked
 * for fails, and when a check finds something or leaves something out. */

#include <glib/gi18n.h>

#include "app/editor/marks.h"
#include "app/widgets/panel.h"
#include "app/widgets/rows.h"
#include "app/widgets/wrap-box.h"
#include "engine/explain/hints.h"

#define MAX_FOLDED_ROWS 20
#define FOLDED_INDENT 24
/* With less room than this beside its place, a message goes below it. */
#define LEAST_MESSAGE_CHARS 40

typedef struct
{
  const Diagnostic *diagnostic;
  GtkImage *icon;
} Row;

G_DECLARE_FINAL_TYPE (StudioProblemsPage, studio_problems_page, STUDIO, PROBLEMS_PAGE, StudioProjectView)

struct _StudioProblemsPage
{
  StudioProjectView parent_instance;

  GtkListBox *problems;
  GPtrArray *listed; /* the project's problems, which own what @rows points to */
  GArray *rows;      /* of Row */
};

G_DEFINE_FINAL_TYPE (StudioProblemsPage, studio_problems_page, STUDIO_TYPE_PROJECT_VIEW)

static guint
count_folded_rows (const Diagnostic *diagnostic)
{
  return diagnostic->folded ? MIN (diagnostic->folded->len, MAX_FOLDED_ROWS) : 0;
}

/* The rows that a row folds come straight after it. */
static void
set_unfolded (StudioProblemsPage *self, int position, gboolean is_unfolded)
{
  const Row *row = &g_array_index (self->rows, Row, position);

  for (int i = 1; i <= (int) count_folded_rows (row->diagnostic); i++)
    gtk_widget_set_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (self->problems, position + i)), is_unfolded);
  gtk_image_set_from_icon_name (row->icon, is_unfolded ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (gtk_list_box_get_row_at_index (self->problems, position)),
                               GTK_ACCESSIBLE_STATE_EXPANDED, is_unfolded, -1);
}

static void
on_row_activated (StudioProblemsPage *self, GtkListBoxRow *row)
{
  /* Opening a place may replace the list. */
  g_autoptr (GPtrArray) held = g_ptr_array_ref (self->listed);
  int position = gtk_list_box_row_get_index (row);
  const Diagnostic *diagnostic = g_array_index (self->rows, Row, position).diagnostic;

  if (diagnostic->folded)
    set_unfolded (self, position,
                  !gtk_widget_get_visible (GTK_WIDGET (gtk_list_box_get_row_at_index (self->problems, position + 1))));
  else if (diagnostic->path)
    g_signal_emit_by_name (studio_panel_of (self), "place-wanted", diagnostic);
  else if (diagnostic->severity == SEVERITY_ERROR)
    studio_panel_reveal (studio_panel_of (self), "log");
}

static void
add_row (StudioProblemsPage *self, const Diagnostic *diagnostic, int indent)
{
  const SeverityLook *look = &severity_looks[diagnostic->severity];
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 8, "margin-start", indent, NULL);
  GtkWidget *icon = gtk_image_new_from_icon_name (look->icon_name);
  gtk_widget_add_css_class (icon, look->css_class);
  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_box_append (box, icon);

  GtkWidget *words = g_object_new (STUDIO_TYPE_WRAP_BOX, "spacing", 8, "row-spacing", 0, "hexpand", TRUE, NULL);
  gtk_box_append (box, words);

  if (diagnostic->file && diagnostic->line > 0)
    {
      g_autofree char *name = g_filename_display_basename (diagnostic->file);
      g_autofree char *place = g_strdup_printf ("%s:%u:%u", name, diagnostic->line, MAX (diagnostic->column, 1));
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", place, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
      gtk_widget_add_css_class (label, "dim-label");
      gtk_widget_set_valign (label, GTK_ALIGN_START);
      gtk_widget_set_parent (label, words);
    }
  g_autofree char *text = hints_append (diagnostic);
  gtk_widget_set_parent (g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                       PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, "width-chars", LEAST_MESSAGE_CHARS, NULL),
                         words);

  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *description = diagnostic_to_string (diagnostic);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, description, -1);
  gtk_list_box_append (self->problems, row);
  g_array_append_vals (self->rows, &(Row){ diagnostic, GTK_IMAGE (icon) }, 1);
}

static void
add_rows (StudioProblemsPage *self, const Diagnostic *diagnostic)
{
  int position = (int) self->rows->len;

  add_row (self, diagnostic, 0);
  for (guint i = 0; i < count_folded_rows (diagnostic); i++)
    add_row (self, diagnostic->folded->pdata[i], FOLDED_INDENT);
  if (diagnostic->folded)
    set_unfolded (self, position, FALSE);
}

static void
show_problems (StudioProjectView *view, StudioProject *project)
{
  StudioProblemsPage *self = STUDIO_PROBLEMS_PAGE (view);
  GPtrArray *problems = project ? project->results->problems : NULL;
  guint count = 0;

  rows_clear (self->problems);
  g_array_set_size (self->rows, 0);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  self->listed = problems ? g_ptr_array_ref (problems) : NULL;
  for (guint i = 0; problems && i < problems->len; i++)
    {
      const Diagnostic *diagnostic = problems->pdata[i];
      count += diagnostic->severity != SEVERITY_NOTE;
      if (i < MAX_SHOWN_DIAGNOSTICS)
        add_rows (self, diagnostic);
    }

  g_autofree char *title = count ? g_strdup_printf (_ ("Problems (%u)"), count) : g_strdup (_ ("Problems"));
  studio_panel_set_title (studio_panel_of (self), "problems", title);
  studio_panel_set_filled (studio_panel_of (self), "problems", self->rows->len > 0);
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
  if (project && studio_results_have_findings (project->results))
    studio_panel_reveal (studio_panel_of (view), "problems");
}

static void
reveal_unchecked (StudioProjectView *view, StudioProject *project)
{
  if (project && project->results->check && project->results->check->unchecked->len > 0)
    studio_panel_reveal (studio_panel_of (view), "problems");
}

static void
studio_problems_page_finalize (GObject *object)
{
  StudioProblemsPage *self = STUDIO_PROBLEMS_PAGE (object);

  g_clear_pointer (&self->listed, g_ptr_array_unref);
  g_array_unref (self->rows);
  G_OBJECT_CLASS (studio_problems_page_parent_class)->finalize (object);
}

static void
studio_problems_page_class_init (StudioProblemsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_problems_page_finalize;
  studio_project_view_class_watch (klass, "problems", show_problems);
  studio_project_view_class_watch (klass, "build", reveal_failed_build);
  studio_project_view_class_watch (klass, "check", reveal_findings);
  studio_project_view_class_watch (klass, "check", reveal_unchecked);
  studio_project_view_class_watch (klass, "verdict", reveal_findings);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/problems-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioProblemsPage, problems);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
studio_problems_page_init (StudioProblemsPage *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
  rows_leave_on_tab (GTK_WIDGET (self->problems));
}
