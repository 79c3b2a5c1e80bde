#include "app/run/live/slider-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/run/live/slider-params.h"
#include "app/widgets/labels.h"
#include "engine/experiment/slider.h"

#define KEY_STEP 0.01 /* of the slider's length */

struct _StudioSliderRow
{
  GtkBox parent_instance;

  GtkLabel *label, *complaint;
  GtkRange *scale;
  GtkEditable *value, *definition;
  GtkButton *play;
  GtkMenuButton *settings;

  StudioProject *project;
  char *name;
  Slider slider;
  gboolean is_updating, is_dragging, is_typing;

  guint tick;
  gint64 played_at; /* by the frame clock */
  double played;    /* the value before it is rounded to a step */
};

G_DEFINE_FINAL_TYPE (StudioSliderRow, studio_slider_row, GTK_TYPE_BOX)

static void
show_text (GtkEditable *entry, const char *text)
{
  if (!g_str_equal (gtk_editable_get_text (entry), text))
    gtk_editable_set_text (entry, text);
}

static void
set_key_steps (StudioSliderRow *self)
{
  double step = self->slider.is_log ? 0 : self->slider.step / (self->slider.max - self->slider.min);
  double stride = step > 0 ? step * MAX (1, round (KEY_STEP / step)) : KEY_STEP;
  gtk_range_set_increments (self->scale, stride, 10 * stride);
}

static void
update (StudioSliderRow *self)
{
  const Experiment *experiment = self->project->doc->experiment;
  const char *definition = experiment_get (experiment, slider_field (self->name));
  const char *text = experiment_get (experiment, param_field (self->name));
  double value;

  if (definition == NULL || !slider_parse (definition, &self->slider, NULL))
    return;

  self->is_updating = TRUE;
  if (!self->is_typing)
    show_text (self->value, text);
  if (!self->is_dragging && slider_params_read (experiment, self->name, &value))
    gtk_range_set_value (self->scale, slider_get_position (&self->slider, value));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
  set_key_steps (self);
  gtk_widget_set_visible (GTK_WIDGET (self->play), self->slider.speed > 0);
  self->is_updating = FALSE;
}

static void
move_to (StudioSliderRow *self, double value)
{
  g_autofree char *text = slider_format (&self->slider, value);

  self->played = value;
  if (!g_str_equal (text, gtk_editable_get_text (self->value)))
    studio_experiment_doc_set (self->project->doc, param_field (self->name), text, NULL);
}

static void
on_dragged (StudioSliderRow *self)
{
  if (self->is_updating)
    return;
  self->is_dragging = TRUE;
  move_to (self, slider_get_value (&self->slider, gtk_range_get_value (self->scale)));
  self->is_dragging = FALSE;
}

static void
on_typed (StudioSliderRow *self)
{
  if (self->is_updating)
    return;
  self->is_typing = TRUE;
  studio_experiment_doc_set (self->project->doc, param_field (self->name), gtk_editable_get_text (self->value), NULL);
  self->is_typing = FALSE;
  slider_params_read (self->project->doc->experiment, self->name, &self->played);
}

static void
on_activate (StudioSliderRow *self)
{
  studio_auto_run_run_now (self->project->auto_run);
}

/* A frame waits for the one before it, and play holds still while the run fails. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  StudioSliderRow *self = STUDIO_SLIDER_ROW (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  gboolean is_failing = self->project->results->last != self->project->results->good;

  if (self->played_at == 0 || is_failing)
    self->played_at = now;
  else if (self->project->job->state == JOB_IDLE)
    {
      move_to (self, slider_advance (&self->slider, self->played, (double) (now - self->played_at) / G_USEC_PER_SEC));
      self->played_at = now;
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
is_playing (StudioSliderRow *self)
{
  return g_strcmp0 (self->project->auto_run->playing, self->name) == 0;
}

static void
pause_play (StudioSliderRow *self)
{
  if (is_playing (self))
    studio_auto_run_set_playing (self->project->auto_run, NULL);
}

static void
name_widget (gpointer widget, char *name)
{
  gtk_widget_set_tooltip_text (widget, name);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_free (name);
}

static void
follow_play (StudioSliderRow *self)
{
  gboolean plays = is_playing (self);

  gtk_button_set_icon_name (self->play, plays ? "media-playback-pause-symbolic" : "media-playback-start-symbolic");
  name_widget (self->play, g_strdup_printf (plays ? _ ("Pause %s") : _ ("Play %s"), self->name));
  if (plays && self->tick == 0)
    {
      slider_params_read (self->project->doc->experiment, self->name, &self->played);
      self->played_at = 0;
      self->tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
    }
  else if (!plays && self->tick)
    {
      gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
      self->tick = 0;
    }
}

static void
on_play (StudioSliderRow *self)
{
  studio_auto_run_set_playing (self->project->auto_run, is_playing (self) ? NULL : self->name);
}

static void
on_settings_shown (StudioSliderRow *self)
{
  const char *text = experiment_get (self->project->doc->experiment, slider_field (self->name));

  self->is_updating = TRUE;
  show_text (self->definition, text);
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), FALSE);
  self->is_updating = FALSE;
}

static void
on_defined (StudioSliderRow *self)
{
  g_autoptr (GError) error = NULL;

  if (self->is_updating)
    return;
  pause_play (self);
  studio_experiment_doc_set (self->project->doc, slider_field (self->name), gtk_editable_get_text (self->definition),
                             &error);
  label_show_error (self->complaint, error);
}

static void
on_definition_entered (StudioSliderRow *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self->complaint)))
    gtk_menu_button_popdown (self->settings);
}

static void
on_remove (StudioSliderRow *row)
{
  g_autoptr (StudioSliderRow) self = g_object_ref (row);

  gtk_menu_button_popdown (self->settings);
  studio_experiment_doc_set (self->project->doc, slider_field (self->name), NULL, NULL);
}

static void
studio_slider_row_finalize (GObject *object)
{
  StudioSliderRow *self = STUDIO_SLIDER_ROW (object);

  g_object_unref (self->project);
  g_free (self->name);
  G_OBJECT_CLASS (studio_slider_row_parent_class)->finalize (object);
}

static void
studio_slider_row_class_init (StudioSliderRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_slider_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/live/slider-row.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, label);
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, complaint);
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, scale);
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, value);
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, definition);
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, play);
  gtk_widget_class_bind_template_child (widget_class, StudioSliderRow, settings);
  gtk_widget_class_bind_template_callback (widget_class, on_dragged);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_play);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_defined);
  gtk_widget_class_bind_template_callback (widget_class, on_definition_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
}

static void
studio_slider_row_init (StudioSliderRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
studio_slider_row_new (StudioProject *project, const char *name, GtkSizeGroup *labels)
{
  StudioSliderRow *self = g_object_new (STUDIO_TYPE_SLIDER_ROW, NULL);

  self->project = g_object_ref (project);
  self->name = g_strdup (name);
  gtk_label_set_text (self->label, name);
  gtk_size_group_add_widget (labels, GTK_WIDGET (self->label));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->value), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  name_widget (self->settings, g_strdup_printf (_ ("Range of %s"), name));
  g_signal_connect_object (project->doc, "notify::experiment", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (project->auto_run, "notify::playing", G_CALLBACK (follow_play), self, G_CONNECT_SWAPPED);
  update (self);
  follow_play (self);
  return GTK_WIDGET (self);
}
