#include "app/learn/range-panel.h"

#include "app/learn/range-diagram.h"

struct _StudioRangePanel
{
  AdwBin parent_instance;

  StudioRangeDiagram *diagram;
  GtkDropDown *steps;

  StudioProject *project; /* weak */
  Plan *plan;
};

G_DEFINE_FINAL_TYPE (StudioRangePanel, studio_range_panel, ADW_TYPE_BIN)

static void
show_step (StudioRangePanel *self)
{
  guint place = gtk_drop_down_get_selected (self->steps);
  gboolean exists = self->plan && place < self->plan->steps->len;

  studio_range_diagram_show (self->diagram, exists ? &g_array_index (self->plan->steps, PlanStep, place) : NULL);
}

static void
list_steps (StudioRangePanel *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint count = self->plan ? self->plan->steps->len : 0, chosen = gtk_drop_down_get_selected (self->steps);

  for (guint i = 0; i < count; i++)
    gtk_string_list_append (names, g_array_index (self->plan->steps, PlanStep, i).name);
  gtk_drop_down_set_model (self->steps, G_LIST_MODEL (names));
  if (chosen < count)
    gtk_drop_down_set_selected (self->steps, chosen);
  gtk_widget_set_visible (GTK_WIDGET (self->steps), count > 1);
}

void
studio_range_panel_show (StudioRangePanel *self, StudioProject *project)
{
  Result *result = project ? project->results->last : NULL;
  Plan *plan = result && result->plan && result->plan->steps->len > 0 ? result->plan : NULL;

  if (g_set_weak_pointer (&self->project, project) || project == NULL || (plan && plan != self->plan))
    {
      g_autoptr (Plan) previous = self->plan;
      self->plan = plan ? plan_ref (plan) : NULL;
      list_steps (self);
      show_step (self);
    }
}

static void
studio_range_panel_dispose (GObject *object)
{
  StudioRangePanel *self = STUDIO_RANGE_PANEL (object);

  if (self->steps)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->steps), self);
  g_clear_weak_pointer (&self->project);
  g_clear_pointer (&self->plan, plan_unref);
  G_OBJECT_CLASS (studio_range_panel_parent_class)->dispose (object);
}

static void
studio_range_panel_class_init (StudioRangePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_range_panel_dispose;
  g_type_ensure (STUDIO_TYPE_RANGE_DIAGRAM);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/learn/range-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioRangePanel, diagram);
  gtk_widget_class_bind_template_child (widget_class, StudioRangePanel, steps);
  gtk_widget_class_bind_template_callback (widget_class, show_step);
  gtk_widget_class_bind_template_callback (widget_class, gtk_label_set_text);
}

static void
studio_range_panel_init (StudioRangePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
