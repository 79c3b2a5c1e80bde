#include "app/compare/expectation-bar.h"

#include <glib/gi18n.h>

#include "app/widgets/rows.h"

struct _StudioExpectationBar
{
  StudioProjectView parent_instance;

  GtkImage *icon;
  GtkLabel *message;
  GtkWidget *show_mismatch;
};

G_DEFINE_FINAL_TYPE (StudioExpectationBar, studio_expectation_bar, STUDIO_TYPE_PROJECT_VIEW)

const Finding *
expectation_find_mismatch (StudioProject *project)
{
  const Result *result = project ? project->results->good : NULL;

  for (guint i = 0; result && i < result->findings->len; i++)
    if (g_array_index (result->findings, Finding, i).kind == FINDING_MISMATCH)
      return &g_array_index (result->findings, Finding, i);
  return NULL;
}

static Result *
gather_expected (const Result *result)
{
  Result *expected = result_new ();

  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *judged = &g_array_index (result->buffers, ResultBuffer, i);
      if (judged->expected == NULL)
        continue;

      ResultBuffer buffer = { g_strdup (judged->name), array_ref ((Array *) judged->expected) };
      g_array_append_val (expected->buffers, buffer);
    }
  return expected;
}

void
expectation_show_mismatch (StudioProject *project)
{
  const Finding *mismatch = expectation_find_mismatch (project);
  Result *result = project->results->good;
  g_autoptr (Result) expected = gather_expected (result);

  g_signal_emit_by_name (
      project, "mismatch-wanted",
      &(Mismatch){
          result, expected, _ ("the expectation"), { _ ("Got"), _ ("Expected") }, mismatch->buffer, mismatch->index });
}

static void
update (StudioProjectView *view, StudioProject *project)
{
  StudioExpectationBar *self = STUDIO_EXPECTATION_BAR (view);
  const Result *result = project ? project->results->good : NULL;
  /* Once an edit has been previewed, or a run has failed, the verdict is no longer that of the experiment. */
  gboolean is_current = result && result == project->results->last;
  g_autoptr (Result) expected = is_current ? gather_expected (result) : NULL;
  guint count = expected ? expected->buffers->len : 0;

  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  if (count == 0)
    return;

  guint failed = 0;
  for (guint i = 0; i < result->findings->len; i++)
    failed += g_array_index (result->findings, Finding, i).kind == FINDING_MISMATCH;

  g_autofree char *guessed = plan_describe_guessed_sizes (result->plan);
  g_autofree char *text =
      failed > 0 ? g_strdup_printf (
          ngettext ("Failed: %u expectation of %u is not met.", "Failed: %u expectations of %u are not met.", failed),
          failed, count)
                 : g_strdup_printf (
                     ngettext ("Passed: %u expectation is met.", "Passed: all %u expectations are met.", count), count);
  g_autofree char *whole = g_strjoin (" ", text, guessed, NULL);
  gtk_label_set_text (self->message, whole);
  rows_set_mark (self->icon, failed > 0 ? MARK_FAILED : MARK_PASSED);
  gtk_widget_set_visible (self->show_mismatch, failed > 0);
}

static void
studio_expectation_bar_class_init (StudioExpectationBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  studio_project_view_class_watch (klass, "last", update);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/compare/expectation-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioExpectationBar, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectationBar, message);
  gtk_widget_class_bind_template_child (widget_class, StudioExpectationBar, show_mismatch);
}

static void
studio_expectation_bar_init (StudioExpectationBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
