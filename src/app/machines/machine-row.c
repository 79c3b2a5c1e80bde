#include "app/machines/machine-row.h"

#include <glib/gi18n.h>

#include "app/machines/machine-form.h"
#include "app/machines/saved-machines.h"
#include "app/widgets/connection.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/rows.h"

struct _StudioMachineRow
{
  AdwActionRow parent_instance;

  GtkImage *icon;
  GtkButton *switch_button;

  Engine *engine;
  GSettings *settings;
  Machine *machine;
};

G_DEFINE_FINAL_TYPE (StudioMachineRow, studio_machine_row, ADW_TYPE_ACTION_ROW)

static void
update (StudioMachineRow *self)
{
  const Route *route = machine_get_route (self->machine);
  MachineState state = machine_get_state (self->machine);
  g_autofree char *way =
      g_strjoin (" · ", route->host ? route->host : route->via, route->host ? route->via : NULL, NULL);
  g_autofree char *status = connection_describe (self->machine);
  g_autofree char *lines = g_str_equal (way, route->name) ? g_strdup (status) : g_strjoin ("\n", way, status, NULL);
  g_autofree char *markup = rows_escape (lines);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), markup);
  rows_set_mark (self->icon, state == MACHINE_CONNECTED ? MARK_PASSED
                             : state == MACHINE_FAILED  ? MARK_FAILED
                                                        : MARK_NEUTRAL);
  gtk_button_set_label (self->switch_button, connection_get_switch_label (self->machine));
}

static void
on_switch (StudioMachineRow *self)
{
  connection_switch (self->machine);
}

static void
on_edit (StudioMachineRow *self)
{
  studio_machine_form_present (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->engine, self->settings,
                               self->machine);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioMachineRow) self = data;

  if (dialog_ask_finish (result) == ANSWER_DESTROY)
    saved_machines_remove (self->engine, self->settings, self->machine);
}

static void
on_remove (StudioMachineRow *self)
{
  g_autofree char *body = g_strdup_printf (_ ("What runs on %s is stopped, and the way to it is forgotten."),
                                           machine_get_name (self->machine));

  dialog_ask_async (GTK_WIDGET (self), _ ("Remove the Machine?"), body, _ ("_Remove"), NULL, on_answered,
                    g_object_ref (self));
}

static void
studio_machine_row_finalize (GObject *object)
{
  StudioMachineRow *self = STUDIO_MACHINE_ROW (object);

  machine_unref (self->machine);
  g_object_unref (self->settings);
  g_object_unref (self->engine);
  G_OBJECT_CLASS (studio_machine_row_parent_class)->finalize (object);
}

static void
studio_machine_row_class_init (StudioMachineRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_machine_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/machines/machine-row.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMachineRow, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineRow, switch_button);
  gtk_widget_class_bind_template_callback (widget_class, on_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_edit);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
}

static void
studio_machine_row_init (StudioMachineRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
studio_machine_row_new (Engine *engine, GSettings *settings, Machine *machine)
{
  g_autofree char *title = rows_escape (machine_get_name (machine));
  StudioMachineRow *self = g_object_new (STUDIO_TYPE_MACHINE_ROW, "title", title, NULL);

  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  self->machine = machine_ref (machine);
  g_signal_connect_object (engine, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

Machine *
studio_machine_row_get_machine (StudioMachineRow *self)
{
  return self->machine;
}
