#include "app/run/step-cards.h"

#include <glib/gi18n.h>

#include "app/widgets/wrap-box.h"
#include "engine/experiment/pipeline.h"

struct _StudioStepCards
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (StudioStepCards, studio_step_cards, ADW_TYPE_BIN)

static void
on_clicked (StudioStepCards *self, GtkWidget *card)
{
  g_autofree char *step = g_strdup (gtk_widget_get_name (card));
  g_signal_emit_by_name (self, "picked", step);
}

static GtkWidget *
add_card (StudioStepCards *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkWidget *card = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, NULL);

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 30, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "width-chars", 7, "xalign", 1.0, "css-classes",
                                     (const char *[]){ "caption", "numeric", NULL }, NULL));
  g_signal_connect_swapped (card, "clicked", G_CALLBACK (on_clicked), self);
  gtk_widget_set_parent (card, adw_bin_get_child (ADW_BIN (self)));
  return card;
}

/* NULL where the step did not run. */
static char *
describe_time (const Result *result, const char *step)
{
  for (guint i = 0; result && i < result->step_ms->len; i++)
    if (g_str_equal (g_array_index (result->plan->steps, PlanStep, i).name, step))
      {
        double ms = g_array_index (result->step_ms, double, i);
        return g_strdup_printf (_ ("%.*f ms"), ms < 1 ? 3 : 1, ms);
      }
  return NULL;
}

/* The cards stay, so that one keeps the focus from run to run. */
void
studio_step_cards_show (StudioStepCards *self, StudioProject *project, const char *chosen)
{
  g_auto (GStrv) steps = steps_list (project->doc->experiment);
  GtkWidget *card = gtk_widget_get_first_child (adw_bin_get_child (ADW_BIN (self)));

  for (char **step = steps; *step; step++, card = gtk_widget_get_next_sibling (card))
    {
      g_autofree char *loop = pipeline_find_loop (project->doc->experiment, *step);
      g_autofree char *title = g_strconcat (loop ? "↻ " : "", *step, NULL),
                      *time = describe_time (project->results->good, *step);
      g_autofree char *tip =
          loop ? g_strdup_printf (_ ("In the loop “%s”. The time is that of all passes."), loop) : NULL;

      card = card ?: add_card (self);
      GtkWidget *box = gtk_button_get_child (GTK_BUTTON (card));
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (box)), title);
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), time ?: "");
      gtk_widget_set_visible (gtk_widget_get_last_child (box), time != NULL);
      gtk_widget_set_name (card, *step);
      gtk_widget_set_tooltip_text (card, tip);
      gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL, *step, -1);
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (card), g_strcmp0 (*step, chosen) == 0);
    }
  while (card)
    {
      GtkWidget *next = gtk_widget_get_next_sibling (card);
      gtk_widget_unparent (card);
      card = next;
    }
}

static void
studio_step_cards_class_init (StudioStepCardsClass *klass)
{
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  g_signal_new ("picked", STUDIO_TYPE_STEP_CARDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
studio_step_cards_init (StudioStepCards *self)
{
  adw_bin_set_child (ADW_BIN (self), g_object_new (STUDIO_TYPE_WRAP_BOX, "spacing", 4, "row-spacing", 4, NULL));
}
