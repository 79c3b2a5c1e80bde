#include "app/machines/machines-window.h"

#include "app/machines/machine-form.h"
#include "app/machines/machine-row.h"

struct _StudioMachinesWindow
{
  StudioDialogWindow parent_instance;

  GtkListBox *list;
  GtkWidget *empty;

  Engine *engine;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (StudioMachinesWindow, studio_machines_window, STUDIO_TYPE_DIALOG_WINDOW)

static StudioMachinesWindow *current;

/* The rows that stay keep the focus. The engine only ever adds a machine at the end. */
static void
update (StudioMachinesWindow *self)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (self->engine);
  int kept = 0;

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, kept));)
    if (g_ptr_array_find (machines, studio_machine_row_get_machine (STUDIO_MACHINE_ROW (row)), NULL))
      kept++;
    else
      gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 1 + (guint) kept; i < machines->len; i++)
    gtk_list_box_append (self->list, studio_machine_row_new (self->engine, self->settings, machines->pdata[i]));
  gtk_widget_set_visible (self->empty, machines->len == 1);
}

static void
on_add (StudioMachinesWindow *self)
{
  studio_machine_form_present (gtk_window_get_transient_for (GTK_WINDOW (self)), self->engine, self->settings, NULL);
}

static void
studio_machines_window_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (STUDIO_MACHINES_WINDOW (widget)->engine, widget);
  current = NULL;
  GTK_WIDGET_CLASS (studio_machines_window_parent_class)->unrealize (widget);
}

static void
studio_machines_window_finalize (GObject *object)
{
  StudioMachinesWindow *self = STUDIO_MACHINES_WINDOW (object);

  g_object_unref (self->settings);
  g_object_unref (self->engine);
  G_OBJECT_CLASS (studio_machines_window_parent_class)->finalize (object);
}

static void
studio_machines_window_class_init (StudioMachinesWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_machines_window_finalize;
  widget_class->unrealize = studio_machines_window_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/machines/machines-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMachinesWindow, list);
  gtk_widget_class_bind_template_child (widget_class, StudioMachinesWindow, empty);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
}

static void
studio_machines_window_init (StudioMachinesWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_machines_window_present (GtkWindow *parent, Engine *engine, GSettings *settings)
{
  if (current == NULL)
    {
      current = g_object_new (STUDIO_TYPE_MACHINES_WINDOW, "transient-for", parent, NULL);
      current->engine = g_object_ref (engine);
      current->settings = g_object_ref (settings);
      g_signal_connect_swapped (engine, "changed", G_CALLBACK (update), current);
      update (current);
    }
  gtk_window_present (GTK_WINDOW (current));
}
