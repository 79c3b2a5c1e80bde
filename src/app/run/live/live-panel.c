#include "app/run/live/live-panel.h"

#include <glib/gi18n.h>

#include "app/run/live/slider-params.h"
#include "app/run/live/slider-row.h"
#include "app/widgets/wrap-box.h"
#include "engine/experiment/slider.h"

/* Any more would crowd the viewer out, so they scroll. */
#define MAX_UNSCROLLED 6

struct _StudioLivePanel
{
  AdwBin parent_instance;

  GtkWidget *rows, *controls, *fields_button, *scroller;
  GtkViewport *viewport;
  GtkSizeGroup *labels;
  GtkCheckButton *auto_check;
  GtkMenuButton *add;

  StudioProject *project;
  GBindingGroup *auto_run, *fields;
  GStrv names; /* of the rows */
};

G_DEFINE_FINAL_TYPE (StudioLivePanel, studio_live_panel, ADW_TYPE_BIN)

static void
remove_rows (StudioLivePanel *self)
{
  g_clear_pointer (&self->names, g_strfreev);
  for (GtkWidget *row; (row = gtk_widget_get_first_child (self->rows));)
    gtk_widget_unparent (row);
  gtk_viewport_set_child (self->viewport, NULL);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
update_rows (StudioLivePanel *self)
{
  g_auto (GStrv) names = experiment_list_names (self->project->doc->experiment, GROUP_SLIDERS);
  if (self->names && g_strv_equal ((const char *const *) names, (const char *const *) self->names))
    return;

  remove_rows (self);
  for (char **name = names; *name; name++)
    gtk_widget_set_parent (studio_slider_row_new (self->project, *name, self->labels), self->rows);
  if (g_strv_length (names) > MAX_UNSCROLLED)
    gtk_viewport_set_child (self->viewport, self->rows);
  adw_bin_set_child (ADW_BIN (self), gtk_widget_get_parent (self->rows) ? self->scroller : self->rows);
  gtk_widget_set_visible (GTK_WIDGET (self), names[0] != NULL);
  self->names = g_steal_pointer (&names);

  StudioAutoRun *auto_run = self->project->auto_run;
  if (auto_run->playing && !g_strv_contains ((const char *const *) self->names, auto_run->playing))
    studio_auto_run_set_playing (auto_run, NULL);
}

static void
add_slider (GSimpleAction *action, GVariant *name, gpointer data)
{
  StudioLivePanel *self = data;
  slider_params_add (self->project, g_variant_get_string (name, NULL));
}

static void
fill_menu (GtkMenuButton *button, gpointer data)
{
  StudioLivePanel *self = data;
  GMenu *menu = G_MENU (gtk_menu_button_get_menu_model (button));
  g_auto (GStrv) names = slider_params_list_candidates (self->project);

  g_menu_remove_all (menu);
  for (char **name = names; *name; name++)
    {
      g_autoptr (GString) label = g_string_new (*name);
      g_string_replace (label, "_", "__", 0);
      g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "live.add", "s", *name);
      g_menu_append_item (menu, item);
    }
  if (names[0] == NULL)
    g_menu_append (menu, _ ("No scalar or param is left to slide"), "live.none");
}

static void
studio_live_panel_dispose (GObject *object)
{
  StudioLivePanel *self = STUDIO_LIVE_PANEL (object);

  g_clear_object (&self->auto_run);
  g_clear_object (&self->fields);
  g_clear_pointer (&self->names, g_strfreev);
  studio_project_switch (&self->project, NULL, self);
  G_OBJECT_CLASS (studio_live_panel_parent_class)->dispose (object);
}

static void
studio_live_panel_class_init (StudioLivePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_live_panel_dispose;
  g_type_ensure (STUDIO_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/live/live-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, rows);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, controls);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, labels);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, auto_check);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, add);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, viewport);
  gtk_widget_class_bind_template_child (widget_class, StudioLivePanel, fields_button);
}

static void
studio_live_panel_init (StudioLivePanel *self)
{
  static const GActionEntry entries[] = { { "add", add_slider, "s" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (self->controls, "live", G_ACTION_GROUP (actions));
  gtk_menu_button_set_menu_model (self->add, G_MENU_MODEL (menu));
  gtk_menu_button_set_create_popup_func (self->add, fill_menu, self, NULL);
  self->auto_run = g_binding_group_new ();
  g_binding_group_bind (self->auto_run, "enabled", self->auto_check, "active", G_BINDING_BIDIRECTIONAL);
  self->fields = g_binding_group_new ();
  g_binding_group_bind (self->fields, "hides-fields", self->fields_button, "active",
                        G_BINDING_BIDIRECTIONAL | G_BINDING_INVERT_BOOLEAN);
}

GtkWidget *
studio_live_panel_get_controls (StudioLivePanel *self)
{
  return self->controls;
}

void
studio_live_panel_show (StudioLivePanel *self, StudioProject *project)
{
  if (project == self->project)
    return;

  if (self->project)
    studio_auto_run_stop (self->project->auto_run);
  remove_rows (self);
  studio_project_switch (&self->project, project, self);
  g_binding_group_set_source (self->auto_run, project ? project->auto_run : NULL);
  g_binding_group_set_source (self->fields, project);
  gtk_widget_set_visible (self->controls, project != NULL);
  if (project)
    {
      g_signal_connect_swapped (project->doc, "notify::experiment", G_CALLBACK (update_rows), self);
      update_rows (self);
    }
}
