#include "app/machines/machine-form.h"

#include <glib/gi18n.h>

#include "app/machines/saved-machines.h"
#include "app/widgets/connection.h"

struct _StudioMachineForm
{
  AdwWindow parent_instance;

  GtkEditable *host, *via, *name, *program;
  GtkExpander *more;
  GtkButton *submit;
  GtkWidget *status, *spinner, *failure_icon, *give_up;
  GtkLabel *message;

  Engine *engine;
  GSettings *settings;
  Machine *machine;        /* the one that is edited, or the latest try at a new one */
  gboolean is_unconfirmed; /* it is new, and has not been reached yet */
  gboolean is_connecting;
};

G_DEFINE_FINAL_TYPE (StudioMachineForm, studio_machine_form, ADW_TYPE_WINDOW)

/* @text tells of progress while the form waits for a connection, and otherwise of a failure. NULL hides it. */
static void
show_status (StudioMachineForm *self, const char *text)
{
  GtkEditable *fields[] = { self->host, self->via, self->name, self->program };

  gtk_label_set_text (self->message, text ? text : "");
  gtk_widget_set_visible (self->status, text != NULL);
  gtk_widget_set_visible (self->spinner, self->is_connecting);
  gtk_widget_set_visible (self->failure_icon, !self->is_connecting);
  if (!self->is_connecting && gtk_window_get_focus (GTK_WINDOW (self)) == self->give_up)
    gtk_widget_grab_focus (GTK_WIDGET (self->host));
  gtk_widget_set_visible (self->give_up, self->is_connecting);
  gtk_widget_set_sensitive (GTK_WIDGET (self->submit), !self->is_connecting);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    gtk_editable_set_editable (fields[i], !self->is_connecting);
}

static void
follow_connection (StudioMachineForm *self)
{
  if (!self->is_connecting)
    return;

  MachineState state = machine_get_state (self->machine);
  g_autofree char *text = state == MACHINE_APART ? NULL : connection_describe (self->machine);

  self->is_connecting = state == MACHINE_CONNECTING;
  if (state != MACHINE_CONNECTED)
    {
      show_status (self, text);
      return;
    }
  self->is_unconfirmed = FALSE;
  saved_machines_choose (self->settings, self->machine);
  gtk_window_destroy (GTK_WINDOW (self));
}

static char *
read_field (GtkEditable *field)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (field)));
}

static void
on_submit (StudioMachineForm *self)
{
  g_autofree char *name = read_field (self->name), *host = read_field (self->host);
  g_autofree char *via = read_field (self->via), *program = read_field (self->program);
  g_autoptr (GError) error = NULL;
  g_autoptr (Route) route = route_new (name, host, via, program, &error);
  Machine *machine = route ? saved_machines_put (self->engine, self->settings, self->machine, route, &error) : NULL;

  if (machine == NULL)
    show_status (self, error->message);
  else if (!self->is_unconfirmed)
    gtk_window_destroy (GTK_WINDOW (self));
  else
    {
      g_autoptr (Machine) earlier = self->machine;

      self->machine = machine_ref (machine);
      self->is_connecting = TRUE;
      machine_look (machine, FALSE);
      if (gtk_window_get_focus (GTK_WINDOW (self)) == GTK_WIDGET (self->submit))
        gtk_widget_grab_focus (GTK_WIDGET (self->host));
      follow_connection (self);
    }
}

static void
on_give_up (StudioMachineForm *self)
{
  machine_leave (self->machine);
}

static gboolean
studio_machine_form_close_request (GtkWindow *window)
{
  StudioMachineForm *self = STUDIO_MACHINE_FORM (window);

  self->is_connecting = FALSE;
  if (self->is_unconfirmed && self->machine)
    saved_machines_remove (self->engine, self->settings, self->machine);
  return GDK_EVENT_PROPAGATE;
}

static void
studio_machine_form_dispose (GObject *object)
{
  StudioMachineForm *self = STUDIO_MACHINE_FORM (object);

  self->is_connecting = FALSE;
  g_clear_pointer (&self->machine, machine_unref);
  g_clear_object (&self->engine);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (studio_machine_form_parent_class)->dispose (object);
}

static void
studio_machine_form_class_init (StudioMachineFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_machine_form_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = studio_machine_form_close_request;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/machines/machine-form.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, host);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, via);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, name);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, program);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, more);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, submit);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, status);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, spinner);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, failure_icon);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, give_up);
  gtk_widget_class_bind_template_child (widget_class, StudioMachineForm, message);
  gtk_widget_class_bind_template_callback (widget_class, on_submit);
  gtk_widget_class_bind_template_callback (widget_class, on_give_up);
}

static void
studio_machine_form_init (StudioMachineForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* A name that was made from the host is left out, so that it follows the host. */
static void
fill_in (StudioMachineForm *self, const Route *route)
{
  g_autoptr (Route) unnamed = route_new (NULL, route->host, route->via, NULL, NULL);
  gboolean is_named = unnamed == NULL || !g_str_equal (unnamed->name, route->name);

  gtk_editable_set_text (self->host, route->host ? route->host : "");
  gtk_editable_set_text (self->via, route->via ? route->via : "");
  gtk_editable_set_text (self->name, is_named ? route->name : "");
  gtk_editable_set_text (self->program, route->program ? route->program : "");
  gtk_expander_set_expanded (self->more, is_named || route->program);
  gtk_window_set_title (GTK_WINDOW (self), _ ("Edit the Machine"));
  gtk_button_set_label (self->submit, _ ("_Save"));
}

void
studio_machine_form_present (GtkWindow *parent, Engine *engine, GSettings *settings, Machine *edited)
{
  StudioMachineForm *self = g_object_new (STUDIO_TYPE_MACHINE_FORM, "transient-for", parent, NULL);

  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  self->machine = edited ? machine_ref (edited) : NULL;
  self->is_unconfirmed = edited == NULL;
  if (edited)
    fill_in (self, machine_get_route (edited));
  g_signal_connect_object (engine, "changed", G_CALLBACK (follow_connection), self, G_CONNECT_SWAPPED);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->host));
  gtk_window_present (GTK_WINDOW (self));
}
